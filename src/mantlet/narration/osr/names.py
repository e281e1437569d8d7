"""What old-school numbers and conditions are called."""

from collections.abc import Sequence

from msgspec.structs import replace

from mantlet.engine.ledger import Ledger, RegisterEntry, total
from mantlet.engine.powers import uses_left
from mantlet.engine.steps import Reason, Step, told
from mantlet.narration.effects import condition_marks, outward_conditions
from mantlet.narration.register import register
from mantlet.narration.words import BOTH_HANDS_AND_SHIELD, plural, reasons, with_bonuses
from mantlet.osr.attack.declare import Blow
from mantlet.osr.attack.exchange import BARRIER, Exchange, Frailty, Reduction, StopRoll
from mantlet.osr.conditions import STOCK
from mantlet.osr.games import BaseGame
from mantlet.osr.model import SAVE_BY_LETTER, UNNAMED, Fighter, Material, SaveKind
from mantlet.osr.rules import Rules

_DIRECTIONS = {"front": "", "flank": " on the unshielded flank", "rear": " from behind"}


def entries(rules: Rules) -> dict[str, RegisterEntry]:
    """The register, with the shield rules in play."""
    own = {p.id: RegisterEntry(p.id, "house", p.text, p.name, p.source) for p in rules.parts}
    return {**own, **register("osr")}


def why(ledger: Ledger, rules: Rules) -> tuple[Reason, ...]:
    """An old-school ledger in words."""
    return reasons(ledger, entries(rules))


def why_ac(exchange: Exchange) -> tuple[Reason, ...]:
    """The lines that sum to the AC. With descending AC, bonuses are negative."""
    rules = exchange.rules
    armor, *bonuses = why(exchange.ac_lines, rules)
    sign = -1 if rules.descending else 1
    return (
        replace(armor, amount=rules.shown_ac(armor.amount)),
        *(replace(bonus, amount=sign * bonus.amount) for bonus in bonuses),
    )


def shown_ac(exchange: Exchange) -> str:
    """The AC with any dice that add to it, such as `14 + 1d6`."""
    sign = "-" if exchange.rules.descending else "+"
    rolled = "".join(f" {sign} {dice}" for _, dice in exchange.ac_dice)
    return f"{exchange.rules.shown_ac(total(exchange.ac_lines))}{rolled}"


def declaration(exchange: Exchange) -> str:
    """Who attacks whom, and how."""
    blow = exchange.blow
    how = blow.kind if blow.weapon in ("", UNNAMED) else f"{blow.weapon}, {blow.kind}"
    return f"{blow.by} attacks {exchange.defender}{_DIRECTIONS[blow.attack.direction]} ({how})."


def weapons_that_hurt(least: Material | None) -> str:
    """What hurts one who is proof against plain weapons."""
    return "magic" if least == "magic" else "silver or magic"


def why_no_roll(exchange: Exchange) -> list[Step]:
    """Why a blow hits with no roll, kills outright or does nothing, if any of that is so."""
    who = exchange.defender
    weapons = weapons_that_hurt(exchange.harmless)
    facts = {
        f"{who} is helpless, and is hit with no roll.": exchange.sure_hit,
        f"{who} is asleep, so a blade kills outright.": exchange.slays and not exchange.harmless,
    }
    steps = [told("contact", text, who) for text, holds in facts.items() if holds]
    proof = f"{who} is hurt only by {weapons}, so this can do no damage."
    return [*steps, told("contact", proof, who, outward="")] if exchange.harmless else steps


def damage_name(blow: Blow, rules: Rules) -> str:
    """A blow's dice, with what Strength has added to them and what is added after."""
    dice = f"{blow.damage}, with {blow.strength:+} for Strength" if blow.strength else blow.damage
    doubled = ", doubled by the backstab" if blow.attack.backstab else ""
    dice = f"the higher of {dice} and {blow.second_die}" if blow.second_die else dice
    return with_bonuses(dice, why(blow.damage_lines, rules)) + doubled


def save_name(kind: SaveKind) -> str:
    """What a saving throw is against."""
    return "death or poison" if kind == "death" else kind


def save_outwardly(who: str, saved: bool) -> str:
    """How a saving throw went, without its figures."""
    return f"{who} {'saves' if saved else 'fails to save'}."


def saves_line(fighter: Fighter) -> str:
    """A fighter's saves as a stat block has them: `15`, or `D12 W13 P14 B15 S16`."""
    if not fighter.saves:
        return "" if fighter.save is None else str(fighter.save)
    saves = ((letter, fighter.save_against(kind)) for letter, kind in SAVE_BY_LETTER.items())
    return " ".join(f"{letter}{save}" for letter, save in saves if save is not None)


def why_idle(exchange: Exchange) -> list[Step]:
    """A step that says why the shield is no help or cannot stop a hit, if that is so."""
    what = "cannot stop a hit" if exchange.keeps_ac else "does not help"
    text = f"The shield {what}: {exchange.idle}."
    return [told("defense", text, exchange.defender)] if exchange.idle else []


def stop_name(stop: StopRoll, rules: Rules) -> str:
    """What a stopping roll is made against, such as `Block Value, medium shield`."""
    label = entries(rules)[stop.rule].label
    return label if stop.rule == BARRIER else f"{label}, {stop.by}"


def faces(run: Sequence[int]) -> str:
    """A run of a die's faces, as `3` or `1-3`."""
    return "nothing" if not run else str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}"


def reduction_name(reduction: Reduction) -> str:
    """What a shield's dice do to damage, in a few words."""
    what = f"{reduction.dice} over the damage" if reduction.whole else f"{reduction.dice} off"
    if reduction.breaks_on and reduction.dice.pools:
        what += f" (breaks on {faces(range(1, reduction.breaks_on + 1))})"
    return what


def frailty_notes(frailty: Frailty) -> list[str]:
    """The shield's limits, in hits, hit points and damage, a sentence each."""
    limits = {
        f"The shield lasts for {plural(frailty.hits, 'hit')}": frailty.hits,
        f"The shield has {frailty.hp} hp": frailty.hp,
        f"The shield breaks in meeting more than {frailty.most_damage} damage": frailty.most_damage,
    }
    return [text for text, limit in limits.items() if limit]


def why_save(exchange: Exchange) -> tuple[Reason, ...]:
    """The lines that sum to the target of the save against an attack."""
    return why_saved(exchange.save, why(exchange.save_lines, exchange.rules), exchange.rules.base)


def why_saved(save: int | None, bonuses: Sequence[Reason], game: BaseGame) -> tuple[Reason, ...]:
    """The lines that sum to a save's target, or none if it has no modifier."""
    if save is None or not bonuses:
        return ()
    sign = 1 if game.saves_roll_under else -1
    return (
        Reason("save", "save", save, ""),
        *(replace(bonus, amount=sign * bonus.amount) for bonus in bonuses),
    )


def marks(fighter: Fighter, is_two_handed: bool) -> list[str]:
    """A fighter's condition, barrier and limited attacks, for the Table and for paper."""
    hidden, used = fighter.barrier_now, fighter.status.used
    limited = (way for way in fighter.ways if way.uses is not None and fighter.hp_left > 0)
    has_shield = fighter.shields_held and fighter.hp_left > 0
    return [
        *condition(fighter),
        *([BOTH_HANDS_AND_SHIELD] if has_shield and is_two_handed else []),
        *([f"barrier {hidden}%"] if hidden else []),
        *(f"{way.name}: {uses_left(used, way.name, way.uses)} left" for way in limited),
    ]


def outward_marks(fighter: Fighter) -> list[str]:
    """What an onlooker can see of a fighter."""
    return ["out"] if fighter.hp_left <= 0 else outward_conditions(fighter.status.conditions, STOCK)


def condition(fighter: Fighter) -> list[str]:
    """What ails or marks a fighter now, a word or two each."""
    status = fighter.status
    if fighter.hp_left <= 0:
        return ["out"]
    marks = {
        **dict.fromkeys(condition_marks(status.conditions, STOCK), True),
        "shield destroyed": status.shield_lost,
        f"shield used x{status.uses}": bool(status.uses),
        f"shield tried on {plural(status.hits, 'hit')} this round": bool(status.hits),
        f"shield has taken {plural(status.shield_hits, 'hit')}": bool(status.shield_hits),
        f"shield's die {plural(status.shield_shrunk, 'size')} smaller": bool(status.shield_shrunk),
        f"shield splintered x{status.sacrifices}": bool(status.sacrifices),
        f"{plural(status.cancels, 'hit')} cancelled": bool(status.cancels),
        f"shield tried x{status.hits_this_fight} this fight": bool(status.hits_this_fight),
        f"shield tried x{status.hits_today} today": bool(status.hits_today),
        "owes an attack": status.owes_attack,
    }
    return [mark for mark, applies in marks.items() if applies]
