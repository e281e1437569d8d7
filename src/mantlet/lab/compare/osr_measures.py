"""What an old-school rule costs at the table, and warnings about it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from statistics import fmean

from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.engine.ledger import total
from mantlet.engine.rule_parts import parts_used
from mantlet.errors import MantletError
from mantlet.lab.compare.bouts import Bout, Change, Programme
from mantlet.lab.compare.protocol import Option
from mantlet.lab.compare.rows import Row, weighted
from mantlet.lab.compare.trials import Trials
from mantlet.narration.words import listed, percentage
from mantlet.osr.attack.declare import armed_for, declare, routine_of, second_die, why_no_attack
from mantlet.osr.attack.exchange import Exchange
from mantlet.osr.attack.odds import confront, contacts, effects, odds
from mantlet.osr.attack.rolls import Contact
from mantlet.osr.model import SIZES, Fighter, Shield, Size
from mantlet.osr.parts import ShieldRule
from mantlet.osr.rules import Rules

_FLAT_BONUSES = range(-6, 13)
_MOST_NAMED = 3
_BY_SIZE = ("amount-by-size", "penalty-by-size", "count-by-size", "dice-by-size")


class Measures:
    """Figures about an option, beyond its chance to win."""

    def __init__(self, programme: Programme, trials: Trials, bare: Option) -> None:
        self._programme, self._trials, self._bare = programme, trials, bare
        self._with_weapons = [
            index
            for index, bout in enumerate(programme.bouts)
            if any(each.rolls_to_hit for each in self._exchanges(bout, bare))
        ]
        self._wins_with_flat = cache(self._flat)

    def _exchanges(self, bout: Bout, option: Option) -> list[Exchange]:
        """One round of attacks on the bearer, from one of each foe."""
        rules, attacks = option.rules, self._programme.attacks(bout)
        assert isinstance(rules, Rules)
        bearer = option.ours(_bearer(bout))
        return [
            confront(bearer, blow, rules)
            for foe, attack in attacks
            if armed_for(foe, attack).routine and not why_no_attack(foe, rules)
            for blow in declare(foe, attack, rules)[1]
        ]

    def _row(self, option: Option, change: Change) -> Row:
        (row,) = self._trials.rows([replace(option, ours=lambda each: change(option.ours(each)))])
        return row

    def _flat(self, bonus: int) -> float:
        row = self._row(self._bare, lambda fighter: replace(fighter, ac=fighter.ac + bonus))
        return row.among(self._with_weapons)

    def extra_rolls(self, option: Option) -> float:
        """How many rolls the shield adds for each attack on the fighter, on average."""
        rules, rolls, weights = option.rules, [], []
        assert isinstance(rules, Rules)
        for bout in self._programme.bouts if rules.adds_rolls else ():
            bearer, met = option.ours(_bearer(bout)), self._exchanges(bout, option)
            bashes = len(routine_of(bearer, bearer.kind, rules)) - len(bearer.routine)
            seconds = len(bearer.routine) if second_die(bearer, bearer.kind, rules) else 0
            rolls += [_shield_rolls(exchange) + (bashes + seconds) / len(met) for exchange in met]
            weights += [bout.meeting.weight] * len(met)
        return fmean(rolls, weights) if rolls else 0.0

    def p_effect(self, option: Option) -> float | None:
        """The chance that what a foe's hits carry takes effect, in one round from one foe."""
        rules, chances = option.rules, []
        assert isinstance(rules, Rules)
        for bout in self._programme.bouts:
            for foe, attack in self._programme.attacks(bout):
                if attack.on_hit or any(each.on_hit for each in armed_for(foe, attack).routine):
                    with suppress(MantletError):  # they make no attack, or too many to follow
                        chance = odds(foe, option.ours(_bearer(bout)), attack, rules).p_effect
                        chances.append((float(chance or 0), bout.meeting.weight))
        return weighted(chances)

    def flat_ac(self, row: Row) -> int | None:
        """The flat bonus that wins most nearly as often, against the foes who roll to hit."""
        if not self._with_weapons:
            return None
        wins, bonus = row.among(self._with_weapons), 0

        def gap(flat: int) -> float:
            return round(abs(self._wins_with_flat(flat) - wins), 9)

        step = 1 if wins >= self._wins_with_flat(0) else -1
        while bonus + step in _FLAT_BONUSES and gap(bonus + step) < gap(bonus):
            bonus += step
        below, above = (self._wins_with_flat(bonus + n) for n in (-1, 1))
        return bonus if below < wins < above and above - below > 1e-3 else None

    def never_hurt(self, option: Option) -> Iterator[str]:
        """A warning if the shield stops every hit of some foe's, and cannot be lost."""
        rules = option.rules
        assert isinstance(rules, Rules)
        if rules.state or not any(part.stop or part.reduce or part.soak for part in rules.parts):
            return
        met = ((bout, self._exchanges(bout, option)) for bout in self._programme.bouts)
        foes = [
            bout.meeting.foe
            for bout, exchanges in met
            if not all(each.harmless for each in exchanges)
            if not any(e.damage or e.rider for each in exchanges for e in effects(each))
        ]
        if foes:
            yield f"{_some_of(foes)} can never do any harm."

    def only_a_20(self, option: Option) -> Iterator[str]:
        """A warning about foes who, because of the shield, hit only on a 20 or not at all."""
        foes: dict[str, dict[str, None]] = {}
        for index in self._with_weapons:
            for exchange in self._exchanges(self._programme.bouts[index], option):
                game, bonus = exchange.rules.base, total(exchange.attack_lines)
                ac = total(exchange.ac_lines) + sum(int(dice.mean) for _, dice in exchange.ac_dice)
                needs = game.needs(bonus, ac)
                bare = game.needs(bonus, exchange.ac_lines[0].amount)
                if exchange.rolls_to_hit and needs >= 20 > bare:
                    fate = "can hit only on a 20" if needs == 20 else "cannot hit"
                    fate += ", on an average shield roll" if exchange.ac_dice else ""
                    foes.setdefault(fate, {})[exchange.blow.by] = None
        for fate, names in foes.items():
            yield f"{_some_of(list(names))} {fate}."

    def nobody_to_lend_to(self, option: Option) -> Iterator[str]:
        """A warning if the rule lends a shield, and the figures cannot show what that is worth."""
        rules, party = option.rules, self._programme.bouts[0].ours
        assert isinstance(rules, Rules)
        is_wall = self._programme.is_party and "beside_shield" in rules.reads
        if "guards" in rules.reads and not (
            is_wall or any(e.guards or e.formation for e, _ in party)
        ):
            yield "nobody guards an ally here, so lending a shield counts for nothing."

    def bigger_does_less(self, option: Option) -> Iterator[str]:
        """A warning if a larger shield wins less often than a smaller one."""
        rules = option.rules
        assert isinstance(rules, Rules)
        if not any(map(_may_favor_the_small, rules.parts)):
            return

        rows = {size: self._row(option, _bearing(size)) for size in SIZES}
        wins = {size: row.p_win for size, row in rows.items()}
        if drops := [(a, b) for a, b in pairwise(SIZES) if rows[a].beats(rows[b])]:
            small, big = drops[0][0], drops[-1][1]
            small, big = (small, big) if wins[big] < wins[small] else drops[0]
            yield (
                f"a bigger shield does less. A {Shield(big)} wins {percentage(wins[big])} "
                f"and a {Shield(small)} {percentage(wins[small])}."
            )


def _some_of(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return listed([*names[:_MOST_NAMED], *more])


def _bearer(bout: Bout) -> Fighter:
    fighters: list[Fighter] = [fighter for fighter, _ in bout.ours]
    return next((each for each in fighters if each.shields), fighters[0])


def _bearing(size: Size) -> Change:
    return lambda fighter: replace(fighter, shields=(replace(fighter.shields[0], size=size),))


def _shield_rolls(exchange: Exchange) -> float:
    against_damage = sum(bool(each.dice.pools) for each in exchange.reductions)

    def rolls(contact: Contact) -> int:
        before = len(contact.ac_rolls) + len(contact.stop_rolls) + (contact.block_roll is not None)
        if contact.result == "through":
            return before + against_damage
        return before + (contact.result != "miss" and exchange.frailty.needs_damage_roll)

    return float(contacts(exchange).mean(rolls))


def _may_favor_the_small(rule: ShieldRule) -> bool:
    """Whether any of the rule's figures is worse for a larger shield."""
    for _, part, value in parts_used(rule):
        tables = [value] if part.shape in _BY_SIZE else []
        tables += value if part.shape in ("amount-by-kind", "dice-by-kind") else []
        sign = -1 if part.shape == "penalty-by-size" else 1
        for sizes in tables:
            worth = [sign * (each.mean if isinstance(each, Dice) else each) for each in sizes]
            if worth != sorted(worth):
                return True
    return False
