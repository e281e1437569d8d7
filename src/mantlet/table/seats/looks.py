"""How fighters look to someone who knows none of their figures."""

from typing import Literal

from msgspec import Struct

from mantlet.table.draft import Draft, Drafting, F
from mantlet.table.games.protocol import Gauge
from mantlet.table.state import Combatant, Fight

Health = Literal["unhurt", "wounded", "badly wounded", "down"]
ShieldLook = Literal["whole", "dented", "ruined"]


class Look(Struct, frozen=True):
    """A fighter's health and shield in a word each, and the `marks` that show."""

    health: Health
    shield: ShieldLook | None
    marks: list[str]


def looks(fight: Fight) -> list[Look]:
    """Everyone, in turn order."""
    return Drafting(fight).run(_looks)


def _looks(draft: Draft[F]) -> list[Look]:
    return [
        Look(
            _health(draft, each),
            _shield(draft.game.gear(each.fighter)[0]),
            draft.game.outward_marks(each.fighter),
        )
        for each in draft.roster.values()
    ]


def _health(draft: Draft[F], combatant: Combatant[F]) -> Health:
    left, full = combatant.fighter.hp_left, combatant.fighter.full_hp
    if not draft.is_up(combatant):
        return "down"
    return "unhurt" if left >= full else "wounded" if 3 * left >= full else "badly wounded"


def _shield(shield: Gauge | None) -> ShieldLook | None:
    if shield is None:
        return None
    if shield.state in ("disabled", "destroyed"):
        return "ruined"
    return "whole" if shield.hp == shield.full else "dented"
