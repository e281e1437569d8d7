"""Each game's `register.toml`: its rules and rulings, and what a switch says as it is set."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from mantlet.engine.ledger import RegisterEntry
from mantlet.engine.remarks import Remark
from mantlet.engine.steps import Ruling, Step, told
from mantlet.gurps import conditions as gurps_conditions
from mantlet.gurps import rules as gurps
from mantlet.gurps.traits import TRAITS
from mantlet.osr import conditions as osr_conditions
from mantlet.osr import rules as osr

AnyRulings = gurps.Rulings | osr.Rulings

_PACKAGE = Path(__file__).parent.parent
DEFAULT_RULINGS: dict[str, AnyRulings] = {"gurps": gurps.Rulings(), "osr": osr.Rulings()}


class _Wording(Struct, frozen=True):
    """The words of an entry. A switch has no `text`, and `says` a sentence for each value."""

    text: str = ""
    says: dict[str, str] = {}
    advice: str = ""


@cache
def _tables(game: str) -> dict[str, dict[str, object]]:
    import tomllib

    document = tomllib.loads((_PACKAGE / game / "register.toml").read_text(encoding="utf-8"))
    return {table["id"]: table for table in document["entries"]}


def _wording(game: str, rule_id: str) -> _Wording:
    return convert(_tables(game).get(rule_id, {}), _Wording)


@cache
def register(game: str) -> dict[str, RegisterEntry]:
    """The rules and rulings of `gurps` or `osr`, by id, as the manual has them.

    A switch's text gives its default, and then how to change it.
    """
    entries = {}
    for default in as_set(_tables(game), DEFAULT_RULINGS[game]):
        whole = Remark(explanation(default, game), _wording(game, default.id).advice)
        table = _tables(game)[default.id] | {"text": str(whole)}
        entries[default.id] = convert(table, RegisterEntry)
    if game == "gurps":
        for trait in TRAITS.values():
            entries[trait.id] = RegisterEntry(trait.id, "book", trait.text, trait.name, trait.page)
    for each in (gurps_conditions if game == "gurps" else osr_conditions).STOCK.by_id.values():
        entries[each.id] = RegisterEntry(each.id, "book", each.text, each.name, each.source)
    return entries


def as_set(ids: Iterable[str], rulings: AnyRulings) -> tuple[Ruling, ...]:
    """These rulings, once each, with the value of any that is a switch."""
    values = to_builtins(rulings)
    return tuple(Ruling(each, values.get(each)) for each in dict.fromkeys(ids))


def explanation(ruling: Ruling, game: str) -> str:
    """What a ruling says at its value, with no advice. It is empty if the register lacks it.

    >>> explanation(Ruling("desperate-parry-db", True), "gurps")
    'A desperate parry, armed or not, adds DB.'
    """
    wording = _wording(game, ruling.id)
    sentence = wording.says.get(_spelled(ruling)) or wording.says.get("other", wording.text)
    return sentence.format(value=ruling.value)


def changes(ids: Iterable[str], rulings: AnyRulings) -> dict[Ruling, str]:
    """Those of these rulings that are not at their defaults, each with what it now says."""
    game = "gurps" if isinstance(rulings, gurps.Rulings) else "osr"
    defaults = to_builtins(DEFAULT_RULINGS[game])
    return {
        each: explanation(each, game)
        for each in as_set(ids, rulings)
        if each.value != defaults.get(each.id)
    }


def rulings_step(ids: Iterable[str], rulings: AnyRulings) -> list[Step]:
    """A step that names the rulings that bore on a result, if any did.

    Its text spells out each switch that was changed, since the manual gives only the default.
    """
    borne = as_set(ids, rulings)
    if not borne:
        return []
    changed = changes((each.id for each in borne), rulings)
    names = (f"{each.id}={_spelled(each)}" if each in changed else each.id for each in borne)
    text = " ".join([f"Rulings that bore on this: {', '.join(names)}.", *changed.values()])
    return [replace(told("rulings", text, aside=True), rulings=borne)]


def _spelled(ruling: Ruling) -> str:
    return str(ruling.value).lower()
