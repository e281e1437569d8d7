"""One old-school fighter's card."""

from msgspec.structs import astuple, replace

from mantlet.engine.dice import Dice
from mantlet.engine.ledger import total
from mantlet.narration.figures import to_hit
from mantlet.narration.osr.names import (
    faces,
    frailty_notes,
    marks,
    reduction_name,
    saves_line,
    shown_ac,
)
from mantlet.narration.osr.sentences import rule_line
from mantlet.narration.words import left_of
from mantlet.osr.attack.declare import Blow, declare, second_die
from mantlet.osr.attack.defenses import frailty
from mantlet.osr.attack.exchange import Exchange, Frailty, StopRoll
from mantlet.osr.attack.odds import confront
from mantlet.osr.conditions import STOCK
from mantlet.osr.limits import renewed
from mantlet.osr.model import UNNAMED, Attack, Direction, Fighter, Kind, Status, Way
from mantlet.osr.rules import Rules
from mantlet.readers.osr_fighters import has_two_handed_weapon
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


def _between_rounds(fighter: Fighter, rules: Rules) -> Fighter:
    """The fighter with all that lasts, at the start of a round in which they stand and fight."""
    status = renewed(fighter.status, "round", rules)
    conditions = STOCK.without(STOCK.without(status.conditions, "unaware"), "runs")
    return replace(fighter, status=replace(status, conditions=conditions, owes_attack=False))


def _blows(fighter: Fighter, way: Way, rules: Rules) -> list[str]:
    """Each blow of this way to attack, as it is declared once nothing forbids it."""
    if not way.routine:
        return []
    conditions = rules.base.stock.without(fighter.status.conditions, "no-attacks")
    able = replace(
        fighter, status=Status(conditions=conditions, shield_lost=fighter.status.shield_lost)
    )
    told = []
    for number, blow in enumerate(declare(able, Attack(weapon=way.name), rules)[1]):
        by_hp = any(swing.by_hp for swing in way.routine[number : number + 1])
        damage = "its hit points" if by_hp else str(blow.damage.plus(total(blow.damage_lines)))
        bonus = f"{'THAC0 ' if rules.descending else ''}{to_hit(total(blow.lines), rules)}"
        does = "a touch" if blow.is_touch else damage
        told.append(f"{bonus} for {does}" if blow.rolls_to_hit else does)
    return told


def _way(way: Way, blows: list[str]) -> str:
    name = "" if way.name == UNNAMED else f"{way.name} "
    kind = "" if way.kind == "melee" else f" ({way.kind})"
    return f"{name}{', '.join(blows) or '(dice to be given)'}{kind}"


def card(fighter: Fighter, rules: Rules) -> tuple[list[Element], OsrCard]:
    """The fighter's attacks, and AC and shield rolls against each kind of attack that differs."""
    steady, shields, status = _between_rounds(fighter, rules), fighter.shields_held, fighter.status
    exchanges = {name: _facing(steady, threat, rules) for name, threat in _THREATS.items()}
    every = {name: _row(exchange) for name, exchange in exchanges.items()}
    rows: list[list[Cell]] = [
        [name, *row] for name, row in every.items() if row != every.get(_SAME_AS.get(name, ""))
    ]
    ways = {way: _blows(steady, way, rules) for way in fighter.every_way}
    attacks = [_way(way, blows) for way, blows in ways.items() if blows or way.name != UNNAMED]
    lasts = max((frailty(each, rules) for each in shields), key=astuple, default=Frailty())
    facts = [" and ".join(map(str, shields)).capitalize() or "No shield"]
    facts += [
        f"The shield meets {part.uses_per_round[shield.rank]} a round"
        for part in rules.parts
        for shield in sorted(shields, key=lambda each: each.rank)[-1:]
        if part.uses_per_round
    ]
    facts += [
        f"It meets {rules.most_attackers(part)} in melee"
        for part in rules.parts
        if part.surrounded and shields
    ]
    facts += [f"Saves {saves_line(fighter)}"] if fighter.saves else []
    facts += frailty_notes(lasts)
    if second := second_die(steady, "melee", rules):
        facts.append(f"Roll {second} beside melee damage, and do the higher")
    facts += ["Strikes last"] if fighter.slow else []
    hp = left_of(fighter.full_hp, status.injury) if status.injury else fighter.hp
    blocks: list[Element] = [
        Text(". ".join(facts) + "."),
        *([Bullets(attacks, lead="Attacks:")] if attacks else []),
        Grid(["Against", "AC", "A hit is stopped by"], rows),
        Boxes(f"Hit points {hp}", fighter.most_hp, status.injury),
    ]
    if lasts.hp:
        lost = status.shield_damage
        blocks.append(Boxes(f"Shield {left_of(lasts.hp, lost)}", lasts.hp, lost))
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
        "attacks": ways[fighter.every_way[0]],
        "ways": {way.name: blows for way, blows in ways.items() if blows},
        "marks": marks(fighter, has_two_handed_weapon(fighter, rules.base)),
        "foundry": f"{foundry.label(fighter.name)}: AC {every['Melee'][0]} {rolls}".strip(),
    }
    return blocks, data
