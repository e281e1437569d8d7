"""What was read about a fighter and is not played, so that a result can say so."""

from typing import Literal, Protocol

from msgspec import Struct

Bearing = Literal["attacking", "defending", "always", "over-a-fight"]


class Unplayed(Struct, frozen=True, omit_defaults=True):
    """A trait or attack that no rule here plays, and when it could change a result.

    With a `weapon`, it bears on attacks with that one alone, and with `damage` on that type alone.
    """

    what: str
    when: Bearing = "always"
    weapon: str | None = None
    damage: str | None = None


class _Fighter(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def unplayed(self) -> tuple[Unplayed, ...]: ...


class LeftOut(Struct, frozen=True):
    """What could change a result, for one fighter, and is not in it."""

    who: str
    what: tuple[str, ...]


def left_out(
    fighter: _Fighter,
    role: Bearing | None = None,
    weapon: str | None = None,
    damage: str | None = None,
) -> tuple[LeftOut, ...]:
    """What bears on the fighter in this role, or with none on a whole fight; if anything does."""
    bearing = tuple(
        each.what
        for each in fighter.unplayed
        if role is None or each.when in (role, "always")
        if role is None or each.weapon in (None, weapon)
        if each.damage in (None, damage)
    )
    return (LeftOut(fighter.name, bearing),) if bearing else ()


def left_out_of_attack(
    attacker: _Fighter, defender: _Fighter, weapon: str | None = None, damage: str | None = None
) -> tuple[LeftOut, ...]:
    """What could change one attack."""
    return left_out(attacker, "attacking", weapon) + left_out(defender, "defending", damage=damage)
