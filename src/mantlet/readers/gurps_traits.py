"""A GURPS fighter's traits, from their checked key."""

from collections.abc import Iterator, Mapping

from mantlet.engine.remarks import Remark, unknown_id
from mantlet.errors import InputError, blame
from mantlet.gurps.damage_dice import DAMAGE_TYPES, SPELLED_OUT
from mantlet.gurps.traits import TRAITS, Held, Trait, Traits
from mantlet.readers.checking import slug

Given = bool | int | dict[str, int]

# These have keys of their own, and are taken here too.
KEYED = ("combat-reflexes", "shield-wall-training")


def by_id(given: Mapping[str, Given] | list[str]) -> dict[str, Given]:
    """The table with each id in one spelling. A list means that each is held."""
    table = dict.fromkeys(given, True) if isinstance(given, list) else given
    for key in table:
        if slug(key) not in (*TRAITS, *KEYED):
            raise unknown_id("trait", key, (*TRAITS, *KEYED), key[:60])
    return {slug(key): value for key, value in table.items()}


def build_traits(table: Mapping[str, Given]) -> Traits:
    """The traits that are held, in the order in which they are declared."""
    traits: list[Held] = []
    for trait in TRAITS.values():
        if given := table.get(trait.id):
            with blame(trait.id):
                traits += _held(trait, given)
    for one, other in (("fit", "very-fit"), ("high-pain-threshold", "low-pain-threshold")):
        if table.get(one) and table.get(other):
            both = f"nobody has both {TRAITS[one].name} and {TRAITS[other].name}. Keep one."
            raise InputError(Remark(both, f"Their ids are {one} and {other}."))
    return tuple(traits)


def cause_of(text: str) -> str:
    """What a vulnerability is to, in one spelling."""
    return text if text in DAMAGE_TYPES else SPELLED_OUT.get(slug(text), slug(text))


def _held(trait: Trait, given: Given) -> Iterator[Held]:
    if trait.takes == "cause":
        if not isinstance(given, dict):
            raise InputError(
                Remark("give a multiplier for each cause.", "Write { cr = 2, silver = 4 }.")
            )
        levels = {cause_of(cause): level for cause, level in given.items()}
        yield from (Held(trait.id, level, cause) for cause, level in levels.items() if level > 1)
    elif isinstance(given, dict) or (trait.takes == "nothing" and given != 1):
        raise InputError("give true or false." if trait.takes == "nothing" else "give its level.")
    elif given is True and "divides-injury" in trait.qualities:
        raise InputError("give the divisor, such as 2.")
    else:
        yield Held(trait.id, int(given))


def traits_table(traits: Traits) -> dict[str, Given]:
    """Traits as the key gives them."""
    table: dict[str, Given] = {}
    for held in traits:
        takes = TRAITS[held.id].takes
        if takes == "cause":
            table[held.id] = {each.cause: each.level for each in traits if each.id == held.id}
        else:
            table[held.id] = held.level if takes == "level" else True
    return table
