"""What a defender may add to a defense: a retreat, a drop, extra effort or acrobatics."""

from mantlet.engine.ledger import Ledger, Line
from mantlet.gurps.attack.declare import Blow
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.hindrances import skill_lines
from mantlet.gurps.model import DefenseOption, Fighter
from mantlet.gurps.postures import POSTURE_TABLE, posture_of
from mantlet.gurps.rules import Rules

ACROBATIC_BONUS = 2


def why_not(option: DefenseOption, fighter: Fighter, blow: Blow, rules: Rules) -> str:
    """Why the fighter cannot take this option against this blow, or nothing if they can."""
    status, posture = fighter.status, posture_of(fighter, rules)
    if option == "feverish":
        return "" if fighter.full_fp else "there are no FP to spend"
    if option == "acrobatic":
        if fighter.acrobatics is None:
            return "no Acrobatics skill is given"
        return "it has been tried this turn" if status.tumbled else ""
    if blow.melee != (option == "retreat"):
        return "only against melee" if option == "retreat" else "only against a ranged attack"
    if status.dazed:
        return "not while stunned" if status.stunned else "not while recovering from stun"
    if held := STOCK.having(status.conditions, "no-retreat"):
        return f"not while {held.name}"
    if option == "drop":
        return f"already {posture}" if posture in ("lying", "crawling") else ""
    if status.post:
        return "not from a shield wall"
    if not POSTURE_TABLE[posture].can_retreat:
        return f"not while {posture}"
    if status.maneuver == "move-and-attack":
        return "not after a Move and Attack"
    return "" if status.retreated is None else "this turn's retreat was from another foe"


def retreat_line(fighter: Fighter, blow: Blow, rules: Rules, bonus: int) -> tuple[Line, bool]:
    """The retreat's line, and whether it is made now. One already made lasts unasked (B377)."""
    if blow.melee and fighter.status.retreated == blow.foe:
        return Line("retreat", bonus, "made earlier from this foe"), False
    if not blow.attack.retreat:
        return Line("retreat", 0), False
    off = why_not("retreat", fighter, blow, rules)
    return Line("retreat", bonus, off=off), not off


def option_lines(
    fighter: Fighter, blow: Blow, rules: Rules, dodges: bool
) -> tuple[Ledger, tuple[DefenseOption, ...], Ledger]:
    """The other options' lines for one defense, those that count, and any Acrobatics roll."""
    attack = blow.attack
    taken: tuple[tuple[DefenseOption, bool, int], ...] = (
        ("feverish", attack.feverish, 2),
        ("drop", attack.drop and dodges, 3),
        ("acrobatic", attack.acrobatic and dodges, ACROBATIC_BONUS),
    )
    lines = {
        option: Line(option, bonus, off=why_not(option, fighter, blow, rules))
        for option, is_taken, bonus in taken
        if is_taken
    }
    counted = tuple(option for option, line in lines.items() if not line.off)
    if "acrobatic" not in counted:
        return tuple(lines.values()), counted, ()
    del lines["acrobatic"]  # its amount waits for the roll
    roll = Line("acrobatics", fighter.acrobatics or 0), *skill_lines(fighter)
    return tuple(lines.values()), counted, roll
