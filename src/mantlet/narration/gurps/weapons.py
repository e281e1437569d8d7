"""A weapon's figures, as the columns of the book's tables have them."""

from mantlet.gurps.model import Weapon


def parry_text(weapon: Weapon) -> str:
    """The Parry column, such as `0U`, `-1` or `no`."""
    if weapon.parry is None:
        return "no"
    return f"{weapon.parry}{'U' * weapon.unbalanced}{'F' * weapon.fencing}"


def reach_text(weapon: Weapon) -> str:
    """The longest reach in yards, or `C`."""
    return str(weapon.reach or "C")


def range_text(weapon: Weapon) -> str:
    """The Range column, such as `150/200`, or nothing if it is not known."""
    return "/".join(f"{yards:g}" for yards in (weapon.half_range, weapon.max_range) if yards)
