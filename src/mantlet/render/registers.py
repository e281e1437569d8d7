"""Each game's rules and rulings, and the switches among them."""

from msgspec import Struct, to_builtins

from mantlet.engine.ledger import RegisterEntry
from mantlet.gurps.rules import Rulings as GurpsRulings
from mantlet.narration.register import register
from mantlet.osr.rules import Rulings as OsrRulings
from mantlet.readers.shield_rules import built_in_rules

GAME_NAMES = {"gurps": "GURPS", "osr": "Old-school"}
_SWITCHES: dict[str, Struct] = {"gurps": GurpsRulings(), "osr": OsrRulings()}
Switch = bool | int | str


def entries_of(game: str) -> list[RegisterEntry]:
    """Every rule and ruling of `gurps` or `osr`."""
    shield_rules = [
        RegisterEntry(
            rule.id, "house", rule.text, rule.name, rule.source,
            f"odds ogre-at-the-gate --rules {rule.id}",
        )
        for rule in (built_in_rules().values() if game == "osr" else ())
    ]  # fmt: skip
    return [*shield_rules, *register(game).values()]


def switches_of(game: str) -> dict[str, Switch]:
    """The rulings that can be changed, with their defaults."""
    return dict(to_builtins(_SWITCHES[game]))
