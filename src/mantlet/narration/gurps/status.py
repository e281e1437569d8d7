"""How a GURPS fighter stands, in words."""

from mantlet.engine.conditions import MODIFIER, Condition
from mantlet.gurps.conditions import STOCK, Ailment
from mantlet.gurps.model import Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import wield
from mantlet.gurps.status import ALL_OUT_ATTACKS
from mantlet.narration.effects import condition_name, outward_conditions
from mantlet.narration.gurps.names import part_name
from mantlet.narration.words import BOTH_HANDS_AND_SHIELD, plural


def marks(fighter: Fighter, rules: Rules) -> list[str]:
    """A fighter's condition, and how their shield serves them, for the Table and for paper."""
    if fighter.status.out:
        return condition(fighter)
    held, idle = wield(fighter, rules), why_shield_is_idle(fighter, rules)
    shield = {
        "full cover": held.full_cover,
        BOTH_HANDS_AND_SHIELD: fighter.in_both_hands and not held.useless,
        f"shield out of use: {idle}": idle,
    }
    return condition(fighter) + [mark for mark, applies in shield.items() if applies]


def outward_marks(fighter: Fighter) -> list[str]:
    """What an onlooker can see of a fighter."""
    status = fighter.status
    if status.out:
        return condition(fighter)
    marks = {
        "stunned": status.stunned,
        status.posture: status.posture != "standing",
        **dict.fromkeys(outward_conditions(status.conditions, STOCK), True),
        **{f"{part_name(part)} crippled": True for part in status.crippled},
        "All-Out Attack": status.maneuver in ALL_OUT_ATTACKS,
        "All-Out Defense": status.maneuver in ("all-out-defense", "all-out-defense-double"),
        "concentrating": bool(status.casting),
    }
    return [mark for mark, applies in marks.items() if applies]


def why_shield_is_idle(fighter: Fighter, rules: Rules) -> str:
    """Why a shield that is sound, and on the arm, does nothing; or else nothing."""
    is_ready = fighter.shield and fighter.status.shield.state == "ready"
    return wield(fighter, rules).useless if is_ready else ""


def condition(fighter: Fighter) -> list[str]:
    """What ails or marks a fighter now, a word or two each."""
    status = fighter.status
    if status.out:
        return [part_name(status.out)]
    shock, study = max(status.shock, status.late_shock), status.study
    increased = f" ({status.increased})" if status.increased else ""
    marks = {
        "stunned": status.stunned,
        status.posture: status.posture != "standing",
        f"shock -{shock}": bool(shock),
        **{_mark(each): True for each in status.conditions if each.id != MODIFIER},
        "reeling": fighter.reeling,
        "very tired": fighter.very_tired,
        **{f"{part_name(part)} crippled": True for part in status.crippled},
        f"shield {status.shield.state}": bool(fighter.shield) and status.shield.state != "ready",
        **{f"{item} {wear.state}": wear.state != "ready" for item, wear in status.weapons},
        f"Blocks used: {1 + status.more_blocks}"
        if status.more_blocks
        else "Block used": status.blocked,
        f"Dodges used: {status.dodges}": bool(status.dodges),
        f"parries used: {len(status.parried)}": bool(status.parried),
        "retreated": bool(status.retreated),
        f"{status.swung} cannot parry": bool(status.swung),
        "All-Out Attack": status.maneuver in ALL_OUT_ATTACKS,
        f"All-Out Defense{increased}": status.maneuver == "all-out-defense",
        "All-Out Defense (Double)": status.maneuver == "all-out-defense-double",
        "Rapid Strike, one to go": status.rapid == 1,
        "Dual-Weapon Attack, one to go": bool(status.paired and not status.paired.finished),
        "Move and Attack": status.maneuver == "move-and-attack",
        "waiting": status.maneuver == "wait",
        "Acrobatic Dodge used": status.tumbled,
        "Luck used": fighter.luck_left is False,
    }
    if casting := status.casting:
        marks[f"concentrating on {casting.name}, {casting.turns} of {casting.time}"] = True
    if missile := status.missile:
        marks[f"holds {missile.name} ({missile.damage})"] = True
    if study:
        marks[f"{study.how.title()} {study.turns} on {study.foe}"] = True
    return [mark for mark, applies in marks.items() if applies]


def _mark(condition: Condition) -> str:
    if not STOCK.having((condition,), "ailment"):
        return condition_name(condition, STOCK)
    declared, ailment = STOCK.by_id[condition.id], Ailment.of(condition)
    if ailment.part:
        left = f", {plural(ailment.turns, 'turn')}" if ailment.turns else ""
        return f"{part_name(ailment.part)} {declared.name}{left}"
    penalty = declared.bonuses.defense
    return f"{declared.name} {penalty:+}" if penalty else declared.name
