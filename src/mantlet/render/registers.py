"""Each game's rules and rulings, and the switches among them."""

from msgspec import Struct, to_builtins

from mantlet.engine.ledger import RegisterEntry
from mantlet.gurps.rules import Rulings as GurpsRulings
from mantlet.narration.register import register
from mantlet.osr.rules import Rulings as OsrRulings
from mantlet.readers.house_rules import rule_format

GAME_NAMES = {"gurps": "GURPS", "osr": "Old-school"}
_SWITCHES: dict[str, Struct] = {"gurps": GurpsRulings(), "osr": OsrRulings()}
_SHOWN_BY = {
    "gurps": "odds sword-and-board --rules shield-damage,desperate,{}",
    "osr": "odds ogre-at-the-gate --rules {}",
}
Switch = bool | int | str


def entries_of(game: str) -> list[RegisterEntry]:
    """Every rule and ruling of `gurps` or `osr`."""
    bundled = [
        RegisterEntry(
            rule.id, "house", rule.text, rule.name, rule.source, _SHOWN_BY[game].format(rule.id)
        )
        for rule in rule_format(game).built_in.values()
    ]
    registered = [*register(game).values()]
    return [*bundled, *registered] if game == "osr" else [*registered, *bundled]


def switches_of(game: str) -> dict[str, Switch]:
    """The rulings that can be changed, with their defaults."""
    return dict(to_builtins(_SWITCHES[game]))
