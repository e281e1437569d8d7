"""One old-school fighter's card."""

from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.engine.ledger import total
from mantlet.narration.osr.names import faces, frailty_notes, reduction_name, saves_line, shown_ac
from mantlet.narration.osr.sentences import rule_line
from mantlet.osr.attack.declare import Blow, bonus_lines, damage_bonus, routine_of, second_die
from mantlet.osr.attack.exchange import Exchange, StopRoll
from mantlet.osr.attack.odds import confront
from mantlet.osr.conditions import STOCK
from mantlet.osr.model import Attack, Direction, Fighter, Kind, Status
from mantlet.osr.rules import Rules
from mantlet.render import foundry
from mantlet.render.document import Boxes, Bullets, Cell, Element, Grid, Text
from mantlet.render.replies.cards import OsrCard

# What a fighter may be attacked by: its kind, how much larger it is, and where it comes from.
_THREATS: dict[str, tuple[Kind, int, Direction]] = {
    "Melee": ("melee", 0, "front"),
    "Missile": ("missile", 0, "front"),
    "Foe 1 size larger": ("melee", 1, "front"),
    "Foe 2 sizes larger": ("melee", 2, "front"),
    "Boulder": ("boulder", 2, "front"),
    "Breath or blast": ("magic", 0, "front"),
    "Open flank": ("melee", 0, "flank"),
    "From behind": ("melee", 0, "rear"),
}
# A row is left out where it is the same as the row named here.
_SAME_AS = {
    "Foe 1 size larger": "Melee",
    "Foe 2 sizes larger": "Foe 1 size larger",
    "Open flank": "Melee",
    "Boulder": "Missile",
}


def rules_blocks(rules: Rules) -> list[Element]:
    """The rules in play, in a few lines."""
    style = "descending, so a bonus lowers it" if rules.descending else "ascending"
    lines = [f"{part.name}: {rule_line(part, rules.rulings)}" for part in rules.parts]
    lines.append(
        f"{rules.base.name}. AC is {style}, and holds the shield. Surprise or flight: no shield."
    )
    return [Bullets(lines, tone="aside")]


def _facing(fighter: Fighter, threat: tuple[Kind, int, Direction], rules: Rules) -> Exchange:
    kind, larger_by, direction = threat
    size = fighter.size + fighter.strong + larger_by
    return confront(
        fighter, Blow("", Dice.of(1, 6), (), kind, size, Attack(kind, direction)), rules
    )


def _row(exchange: Exchange) -> list[str]:
    rules = exchange.rules
    rolls = [
        f"{faces(stop.stops)} on d{stop.die}"
        + (f" (breaks on {faces(stop.breaks)})" if stop.breaks else "")
        for stop in exchange.stops
    ]
    if block := exchange.block:
        rolls.append(
            f"block: d20 at {rules.base.needs(block.bonus, block.ac)}+, under the attack die"
        )
    rolls += map(reduction_name, exchange.reductions)
    if exchange.sacrifice and not exchange.sacrifice.to_destroy:
        rolls.append("cancel it")
    elif exchange.sacrifice:
        holds = faces(range(1, exchange.survives_on + 1))
        rolls.append("splinter it" + (f" (holds on {holds} on d6)" if exchange.survives_on else ""))
    save = f"save {exchange.save_target}"
    if exchange.save_target is None:
        save = f"save at {bonus:+}" if (bonus := total(exchange.save_lines)) else "usual save"
    return [
        shown_ac(exchange) if exchange.blow.rolls_to_hit else save,
        ", or ".join(rolls) or "-",
    ]


def _needs(stop: StopRoll) -> str:
    return f"{stop.stops.start} or over" if stop.high else f"{stop.at_or_under} or under"


def card(fighter: Fighter, rules: Rules) -> tuple[list[Element], OsrCard]:
    """The fighter's AC and shield rolls against each kind of attack that differs."""
    # A card is for the fighter who is using their shield.
    conditions = STOCK.without(STOCK.without(fighter.status.conditions, "unaware"), "runs")
    fresh = replace(fighter, status=Status(conditions=conditions))
    to_hit = total(rules.base.stock.lines(conditions, "attack"))
    to_damage = total(STOCK.lines(conditions, "damage"))
    exchanges = {name: _facing(fresh, threat, rules) for name, threat in _THREATS.items()}
    every = {name: _row(exchange) for name, exchange in exchanges.items()}
    rows: list[list[Cell]] = [
        [name, *row] for name, row in every.items() if row != every.get(_SAME_AS.get(name, ""))
    ]
    routine = routine_of(fresh, fresh.kind, rules) if fresh.routine else ()
    bonuses = [total(bonus_lines(fresh, swing, rules)) + to_hit for swing in routine]
    shown = [f"THAC0 {rules.base.pivot - b}" if rules.descending else f"{b:+}" for b in bonuses]
    damages = [swing.damage.plus(damage_bonus(fresh, rules.base) + to_damage) for swing in routine]
    attacks = [f"{each} for {damage}" for each, damage in zip(shown, damages, strict=True)]
    facts = [" and ".join(map(str, fighter.shields)).capitalize() or "No shield"]
    facts += [f"Attacks: {', '.join(attacks)}"] if attacks else []
    facts += [
        f"The shield meets {part.uses_per_round[shield.rank]} a round"
        for part in rules.parts
        for shield in sorted(fighter.shields, key=lambda each: each.rank)[-1:]
        if part.uses_per_round
    ]
    facts += [
        f"It meets {rules.most_attackers(part)} in melee"
        for part in rules.parts
        if part.surrounded and fighter.shields
    ]
    facts += [f"Saves {saves_line(fighter)}"] if fighter.saves else []
    facts += frailty_notes(exchanges["Melee"].frailty)
    if second := second_die(fresh, fresh.kind, rules):
        facts.append(f"Roll {second} beside the damage, and do the higher")
    facts += ["Strikes last"] if fighter.slow else []
    blocks: list[Element] = [
        Text(". ".join(facts) + "."),
        Grid(["Against", "AC", "A hit is stopped by"], rows),
        Boxes(f"Hit points {fighter.hp}", fighter.most_hp, fighter.status.injury),
    ]
    if hp := exchanges["Melee"].frailty.hp:
        lost = hp if fighter.status.shield_lost else fighter.status.shield_damage
        blocks.append(Boxes(f"Shield {hp}", hp, lost))
    dice = {
        f"{name}, stopped on {_needs(stop)}": f"1d{stop.die}"
        for name in ("Melee", "Missile")
        for stop in exchanges[name].stops
    } | {f"AC from {rule}": str(extra) for rule, extra in exchanges["Melee"].ac_dice}
    dice |= {
        f"Shield, {reduction_name(each)}": str(each.dice)
        for each in exchanges["Melee"].reductions
        if each.dice.pools
    }
    if (target := exchanges["Breath or blast"].save_target) is not None:
        dice[f"Save against {target}"] = "1d20"
    rolls = " ".join(foundry.dice_roll(name, roll) for name, roll in dice.items())
    data: OsrCard = {
        "against": {name: {"ac": ac, "stopped_by": stops} for name, (ac, stops) in every.items()},
        "attacks": attacks,
        "foundry": f"{foundry.label(fighter.name)}: AC {every['Melee'][0]} {rolls}".strip(),
    }
    return blocks, data
