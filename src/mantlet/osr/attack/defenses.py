"""A blow meets a defender: the AC, the save and the shield's rolls, before any die is rolled."""

from collections.abc import Iterator

from msgspec.structs import replace

from mantlet.engine.conditions import MODIFIER, own_lines
from mantlet.engine.dice import Dice
from mantlet.engine.ledger import Ledger, Line, gm_lines, nonzero, rulings_if, total
from mantlet.osr.attack.declare import Blow, armed_for, bonus_lines, routine_of
from mantlet.osr.attack.exchange import (
    BARRIER,
    ActiveBlock,
    Exchange,
    Frailty,
    Reduction,
    Sacrifice,
    StopRoll,
)
from mantlet.osr.conditions import STOCK
from mantlet.osr.effects import rider_on
from mantlet.osr.limits import hit_limits
from mantlet.osr.model import KINDS, Attack, Fighter, Shield, Swing
from mantlet.osr.parts import BY_RULING, DIE_STEPS, ShieldRule, Stop, dice_for
from mantlet.osr.rules import Rules


def ways_to_meet(defender: Fighter, blow: Blow, rules: Rules) -> Iterator[Exchange]:
    """Each way that the defender could meet a blow: with either shield, or behind a barrier."""
    bare, barrier = _without_shield(defender, blow, rules), _barrier(defender, blow)
    shields = dict.fromkeys(sorted(defender.shields_held, key=lambda s: (-s.rank, -s.plus)))
    for exchange in [_with_shield(bare, defender, shield) for shield in shields] or [bare]:
        has_own_roll = bool(exchange.stops or exchange.block)
        if barrier and has_own_roll:
            exchange = replace(exchange, rulings=(*exchange.rulings, "barrier-stacks"))
        if barrier and (rules.rulings.barrier_stacks or not has_own_roll):
            block = exchange.block_on_offer if rules.rulings.barrier_stacks else None
            yield replace(exchange, stops=(barrier, *exchange.stops), block_on_offer=block)
            continue
        yield exchange
        if barrier:
            yield replace(exchange, stops=(barrier,), block_on_offer=None)


def _without_shield(defender: Fighter, blow: Blow, rules: Rules) -> Exchange:
    attack, conditions = blow.attack, defender.status.conditions
    modifiers = gm_lines(attack.modifiers, "defense")
    helps = modifiers + rules.base.stock.lines(conditions, "defense")
    # Against what makes no attack roll, a referee's modifier to defense is one to the save.
    modifiers += own_lines(tuple(each for each in conditions if each.id == MODIFIER), "defense")
    saves = blow.kind == "magic" and attack.save != "none"
    sure_hit = blow.kind == "melee" and defender.status.has("hit-in-melee")
    could_slay = sure_hit and rules.base.blade_kills_sleeper and defender.status.has("sleeps")
    harmless = None if blow.harms(defender.hurt_only_by) else defender.hurt_only_by
    on_hit = None if harmless else blow.on_hit
    from_behind = attack.direction == "rear" and not attack.backstab
    return Exchange(
        blow=blow,
        rules=rules,
        attack_lines=blow.lines
        + nonzero(
            Line("from-behind", rules.base.rear_bonus if from_behind else 0),
            *(Line(e.id, e.to_be_hit, "the target") for e in STOCK.among(conditions)),
        ),
        ac_lines=(Line("armor", defender.ac), *helps),
        save=defender.save_against(blow.save_as) if saves else None,
        save_lines=(() if blow.rolls_to_hit else modifiers) + STOCK.lines(conditions, "save"),
        defender=defender.name,
        sure_hit=sure_hit,
        rulings=rulings_if(
            {
                "helpless-hit": sure_hit,
                "blade-kills-sleeper": could_slay,
                "formation": defender.status.post,
                "higher-damage": blow.second_die,
            }
        ),
        slays=could_slay and blow.blade and rules.rulings.blade_kills_sleeper,
        harmless=harmless,
        rider=rider_on(defender, on_hit, blow.by, rules.system) if on_hit else None,
    )


def _barrier(defender: Fighter, blow: Blow) -> StopRoll | None:
    hidden = defender.barrier_now
    percent = hidden // 2 if blow.kind == "melee" else hidden
    if percent and blow.attack.direction == "front" and blow.attack.blockable:
        return StopRoll(BARRIER, BARRIER, 100, percent)
    return None


def _with_shield(bare: Exchange, defender: Fighter, shield: Shield) -> Exchange:
    blow, rules = bare.blow, bare.rules
    edge = blow.size - defender.size - defender.strong
    idle, ruling = _why_idle(defender, shield, blow, edge, rules)
    save_lines = nonzero(
        *(Line(part.id, part.save[shield.rank], str(shield), idle) for part in rules.parts)
    )
    exchange = replace(
        bare,
        ac_lines=bare.ac_lines + _ac_lines(defender, shield, blow, rules, idle),
        save_lines=bare.save_lines + save_lines,
    )
    if idle:
        return replace(exchange, idle=idle, rulings=(*bare.rulings, *filter(None, [ruling])))

    exchange = _after_a_hit(exchange, defender, shield, edge)
    rolled = ((part.id, part.ac_for(shield, blow.kind)) for part in rules.parts)
    borne = {
        "two-shields": len(defender.shields_held) > 1,
        "relative-size": bool(defender.size or defender.strong) and rules.minds_size,
        "buckler-d2": shield.size == "buckler" and "random-ac" in rules.on,
        "giants-boulder": bool(exchange.stops) and blow.kind == "boulder" and edge >= 2,
        "magic-die": blow.kind in ("boulder", "magic")
        and not blow.attack.block_die
        and any(part.stop and part.stop.referee_die for part in rules.parts),
    }
    return replace(
        exchange,
        ac_dice=tuple((rule, dice) for rule, dice in rolled if dice.pools and blow.rolls_to_hit),
        counts_a_use=bool(blow.rolls_to_hit or exchange.stops or exchange.reductions)
        and any(part.uses_per_round for part in rules.parts),
        sacrifice=_sacrifice(defender, shield, rules),
        rulings=exchange.rulings + rulings_if(borne),
    )


def _sacrifice(defender: Fighter, shield: Shield, rules: Rules) -> Sacrifice | None:
    """What costs the shield nothing is used first."""
    rank, parts = shield.rank, rules.parts
    if defender.status.cancels < sum(part.cancels[rank] for part in parts if part.cancels):
        return Sacrifice(to_destroy=0)
    allowing = [
        part for part in parts if part.sacrifice and rank >= Shield(part.sacrifice_from).rank
    ]
    if not allowing:
        return None
    chances = [part.survives_on[rank] for part in allowing if part.survives_on]
    return Sacrifice(
        max(part.sacrifices[rank] if part.sacrifices else 1 for part in allowing),
        max(0, max(chances) + shield.plus) if chances else 0,
    )


def _ac_lines(defender: Fighter, shield: Shield, blow: Blow, rules: Rules, idle: str) -> Ledger:
    is_beside = defender.beside_shield or defender.status.post is not None
    lines, alone = [], "" if is_beside else "no shield is marked as beside it"
    for part in rules.parts:
        if not (dice := part.ac_for(shield, blow.kind)).pools:
            lines.append(Line(part.id, dice.value(0), str(shield), idle))
        if part.per_levels:
            level = f"level {defender.level}"
            lines.append(Line(part.id, defender.level // part.per_levels, level, idle))
        beside = part.beside_shield[shield.rank]
        lines.append(Line(part.id, beside, "beside another shield", idle or alone))
    return nonzero(*lines, Line("magic-shield", shield.plus, off=idle))


def _after_a_hit(exchange: Exchange, defender: Fighter, shield: Shield, edge: int) -> Exchange:
    """The exchange with all that the shield can do once the attack has hit."""
    blow, rules = exchange.blow, exchange.rules
    limits = hit_limits(shield, rules)
    for period, counter, most in limits:
        if getattr(defender.status, counter) >= most:
            when = "today" if period == "day" else f"this {period}"
            return replace(exchange, idle=f"it has had its tries {when}", keeps_ac=True)
    stops: list[StopRoll] = []
    idle = ""
    for rule, stop in ((part.id, part.stop) for part in rules.parts if part.stop):
        if reason := _why_no_roll(stop, defender, blow, edge):
            idle = reason
        else:
            stops += _stop_rolls(rule, stop, exchange, defender, shield, edge)
    reductions = [
        each for part in rules.parts for each in _reductions(part, defender, shield, blow)
    ]
    block = _block(defender, blow, rules)
    return replace(
        exchange,
        stops=tuple(stops),
        block_on_offer=block,
        reductions=tuple(reductions),
        frailty=frailty(shield, rules),
        hit_counters=tuple(dict.fromkeys(each.counter for each in limits)),
        idle=idle,
        keeps_ac=bool(idle),
    )


def frailty(shield: Shield, rules: Rules) -> Frailty:
    """What this shield can take before it is destroyed."""
    return Frailty(
        min((part.lasts for part in rules.parts if part.lasts), default=0),
        min((part.hp[shield.rank] for part in rules.parts if part.hp), default=0),
        min((part.breaks_over[shield.rank] for part in rules.parts if part.breaks_over), default=0),
    )


def _why_idle(
    defender: Fighter, shield: Shield, blow: Blow, edge: int, rules: Rules
) -> tuple[str, str]:
    """Why the shield does nothing against this blow, and the ruling that says so."""
    attack, status, melee = blow.attack, defender.status, blow.kind == "melee"
    if not attack.blockable:
        return "no shield can meet this attack", ""
    if fled := STOCK.having(status.conditions, "runs"):
        return f"the bearer is {fled.name}", "no-shield-behind"
    if unaware := STOCK.having(status.conditions, "unaware"):
        return f"the bearer is {unaware.name}", "unaware"
    if not all(attack.direction in part.faces for part in rules.parts if not part.extra):
        ruling = "no-shield-behind" if attack.direction == "rear" else ""
        return f"the attack is from the {attack.direction}", ruling
    for part in rules.parts:
        if attack.direction != "rear" and attack.direction not in part.faces:
            return f"the attack is from the {attack.direction}", ""
        if melee and 0 < rules.too_big(part) <= edge:
            return "the attacker is too big", "too-big" if part.useless_at_edge == BY_RULING else ""
        if melee and 0 < rules.most_attackers(part) < attack.nth_attacker:
            return "the bearer is surrounded", "surrounded" if part.surrounded == BY_RULING else ""
        if part.uses_per_round and status.uses >= part.uses_per_round[shield.rank]:
            return "its uses this round are spent", ""
    return "", ""


def _why_no_roll(stop: Stop, defender: Fighter, blow: Blow, edge: int) -> str:
    if blow.kind == "melee" and stop.useless_at_edge is not None and edge >= stop.useless_at_edge:
        return "the attacker is too big to block"
    lacks_save = stop.save and defender.save_against(blow.save_as) is None
    return "no save is given for the bearer" if lacks_save else ""


def _stop_rolls(
    rule: str, stop: Stop, exchange: Exchange, defender: Fighter, shield: Shield, edge: int
) -> Iterator[StopRoll]:
    blow, game, worst = exchange.blow, exchange.rules.base, stop.breaks_on or 0
    save = defender.save_against(blow.save_as)
    for each in defender.shields_held if stop.each_shield else (shield,):
        if stop.save and save is not None:
            bonus = total(exchange.save_lines) if blow.kind == "magic" else 0
            faces = game.saving_faces(game.save_target(save, bonus))
            yield StopRoll(
                rule, str(each), 20, len(faces),
                is_save=True, high=not game.saves_roll_under, breaks=tuple(game.worst_saves(worst)),
            )  # fmt: skip
        elif (die := _stop_die(stop, blow, edge, exchange.rules)) and (
            value := stop.at_or_under[KINDS.index(blow.kind)][each.rank]
        ):
            breaks = tuple(range(1, worst + 1))
            yield StopRoll(rule, str(each), die, value, stop.attacker_rolls, breaks=breaks)


def _stop_die(stop: Stop, blow: Blow, edge: int, rules: Rules) -> int:
    if not (die := stop.die[KINDS.index(blow.kind)]):
        return 0
    if stop.referee_die and blow.attack.block_die:
        return blow.attack.block_die
    if stop.referee_die and blow.kind in ("boulder", "magic"):
        return rules.rulings.magic_die
    return stop.big_die if stop.big_die and edge >= 1 else die


def _reductions(
    part: ShieldRule, defender: Fighter, shield: Shield, blow: Blow
) -> Iterator[Reduction]:
    breaks_on = part.breaks_on or 0
    if (dice := dice_for(part.soak, shield, blow.kind)) != Dice():
        yield Reduction(part.id, dice, whole=True, breaks_on=breaks_on)
    if (dice := dice_for(part.reduce, shield, blow.kind)) != Dice():
        now = shrunk(dice, defender.status.shield_shrunk) if part.shrinks else dice
        yield Reduction(part.id, now, False, part.shrinks and shrunk(now, 1) != now, breaks_on)


def shrunk(dice: Dice, steps: int) -> Dice:
    """The dice so many sizes smaller. None shrinks past a d4."""

    def smaller(sides: int) -> int:
        return [sides, *(step for step in DIE_STEPS if step < sides)][: steps + 1][-1]

    return replace(dice, pools=tuple((count, smaller(sides)) for count, sides in dice.pools))


def _block(defender: Fighter, blow: Blow, rules: Rules) -> ActiveBlock | None:
    if blow.kind != "melee" or defender.status.owes_attack:
        return None
    defender = armed_for(defender, Attack("melee"))
    routine = routine_of(defender, "melee", rules) or (Swing(Dice()),)
    usual = defender.block == "always" or (defender.block == "spare" and len(routine) > 1)
    bonus = total(bonus_lines(defender, routine[-1], rules))
    blocks = (
        ActiveBlock(part.id, bonus, part.block_ac, usual) for part in rules.parts if part.block_ac
    )
    return next(blocks, None)
