"""Example fighters, who stand in for a side only while the user has put nobody on it."""

from functools import cache
from statistics import fmean
from typing import Any, Literal

from msgspec.structs import replace

from mantlet.lab.casts import SIDES, Cast, Member, cast_of
from mantlet.lab.compare.bouts import TYPICAL
from mantlet.readers.scenarios import open_example
from mantlet.scenario import game_of

Ask = Literal["duel", "party", "rule", "find", "worth"]
BY_LEVEL: tuple[Ask, ...] = ("rule", "find")
EXAMPLES: dict[Ask, dict[str, str]] = {  # each question's games, with the example in each
    "rule": {"osr": TYPICAL},
    "find": {"osr": TYPICAL},
    "duel": {"osr": "fighter-and-orc", "gurps": "sword-and-board"},
    "party": {"osr": "goblin-mob", "gurps": "bridge-skirmish"},
    "worth": {"gurps": "sword-and-board"},
}
_ONCE_TYPICAL = {"Gnolls", "Bugbears"}


def _as_example(cast: Cast) -> Cast:
    """The cast, with everyone in it marked as an example."""
    us, them = (tuple(replace(e, is_example=True) for e in cast.side(side)) for side in SIDES)
    return replace(cast, us=us, them=them)


def with_example(cast: Cast, example: Cast) -> Cast:
    """The cast with this example on each side that has none of the user's own."""
    example = _as_example(example)
    if not cast.has_own:
        return example
    if not cast.own("us"):
        cast = replace(cast.with_side("us", example.us), by_level=example.by_level)
    return cast if cast.own("them") else cast.with_side("them", example.them)


def with_typical_marked(cast: Cast) -> Cast:
    """The cast, with the typical fighters and foes in it marked as examples."""
    typical = {each.name for _, each in _example_for("rule", "ose").in_order()}

    def marked(member: Member) -> Member:
        has_a_level = "meets" in member.keys or "level" in member.keys
        return replace(member, is_example=has_a_level and member.name in typical | _ONCE_TYPICAL)

    return replace(cast, us=tuple(map(marked, cast.us)), them=tuple(map(marked, cast.them)))


@cache
def _example_for(ask: Ask, system: str) -> Cast:
    name = EXAMPLES[ask][game_of(system)]
    return _as_example(cast_of(open_example(name).changed({"system": system}).build()))


def with_stand_ins(cast: Cast, ask: Ask) -> Cast:
    """The cast with an example on each empty side. An example's rules do not come with it."""
    example = _example_for(ask, cast.system)
    if ask not in BY_LEVEL:
        us = cast.own("us") if cast.by_level else cast.us
        them = tuple(each for each in cast.them if not each.is_for_a_level)
        cast = replace(cast, us=us, them=them, by_level=False)
    if not cast.us:
        cast = replace(cast.with_side("us", example.us), by_level=example.by_level)
    if cast.leads is None:  # a party has one order in every question, and so the same dice
        is_party = ask != "duel" and not cast.by_level and cast.size("us") > 1
        cast = replace(
            cast, leads=(_example_for("party", cast.system) if is_party else example).leads
        )
    cast = cast.with_side("them", cast.them or example.them)
    if not cast.by_level and any(each.is_for_a_level for each in cast.them):
        cast = cast.with_side("them", _foes_to_suit(cast, _example_for("rule", cast.system)))
    return cast


def _foes_to_suit(cast: Cast, typical: Cast) -> list[Member]:
    """The foes of the typical fighter who is nearest to ours in hit points.

    Each kind is a match for one fighter, so a party meets as many kinds as it has members.
    """
    ours, heroes = _our_fighters(cast), _our_fighters(typical)
    hp = fmean(each.hp.mean for each in ours)
    level = min(heroes, key=lambda hero: abs(hero.hp.mean - hp)).level
    foes = [
        replace(each, keys={key: value for key, value in each.keys.items() if key != "meets"})
        for each in cast.them
        if not each.is_for_a_level or str(each.keys["meets"]) == str(level)
    ]
    size = cast.size("us")
    return (foes[:size] if size > 1 else foes) or list(cast.them[:1])


def _our_fighters(cast: Cast) -> list[Any]:
    return cast.fighters("us", replace(cast, them=()).scenario())
