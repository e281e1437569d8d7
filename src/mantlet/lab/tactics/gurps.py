"""GURPS tactics: get up, pick up what was dropped, and otherwise attack."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from mantlet.engine.dice import Distribution
from mantlet.engine.effects import PowerEffect
from mantlet.engine.play import NO_DICE, Play
from mantlet.engine.unplayed import LeftOut, left_out
from mantlet.errors import InputError, RuleError
from mantlet.gurps import maneuvers
from mantlet.gurps.attack.declare import Blow, declare, why_no_attack
from mantlet.gurps.attack.effect import Effect
from mantlet.gurps.attack.guards import LETS_IT_BY, can_step_in, check_guard, with_guards
from mantlet.gurps.attack.injury import is_fatal
from mantlet.gurps.attack.odds import NO_EFFECT, choose_defense, defense_odds
from mantlet.gurps.attack.resolve import rebounds, resolve, suffer, wielding
from mantlet.gurps.attack.to_hit import Exchange, confront
from mantlet.gurps.attack.weapons import usual_weapon
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.model import LUCK, MELEE, Attack, DefenseId, Direction, Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.status import ALL_OUT_ATTACKS, ATTACKING, Maneuver, Wear
from mantlet.gurps.traits import having
from mantlet.gurps.turn import GurpsTurns
from mantlet.lab.tactics.gurps_blows import (
    FP_KEPT,
    Blows,
    after_effort,
    blows_of_turn,
    has_fp_to_spare,
)
from mantlet.lab.tactics.protocol import FAR, MOST_IN_MELEE, is_able, untimed
from mantlet.narration.gurps.story import GurpsNarrator
from mantlet.scenario import AnyAttack, AnyFighter

Situation = tuple[Exchange, DefenseId] | None

_AROUND: tuple[Direction, ...] = ("front", "front", "front", "shield-side", "weapon-side", "rear")


def plain_attack(fighter: Fighter, *, melee: bool) -> Attack:
    """The fighter's usual attack, from the front."""
    close = [w for w in fighter.weapons if w.kind in MELEE and w.damage and w.skill is not None]
    return Attack(close[0].name if melee and close else None)


def as_armed(fighter: AnyFighter, attack: AnyAttack, rules: Rules) -> AnyAttack:
    """The attack, without a weapon or a second weapon that the fighter no longer has."""
    if not (isinstance(fighter, Fighter) and isinstance(attack, Attack)):
        return attack
    try:
        sent = blows_of_turn(_recovered(fighter), attack, rules)
    except InputError:
        return replace(attack, weapon=None, kind=None, dual_weapon=None)
    is_paired = any(blow[0].attack.dual_weapon for blow in sent)
    return attack if is_paired else replace(attack, dual_weapon=None)


class _Turns(GurpsTurns):
    """The game's turn, in which poison too can finish off the supernaturally durable."""

    def open(self, fighter: Fighter, play: Play) -> Fighter:
        opened = super().open(fighter, play)
        return _finished_off(opened) if fighter.status.conditions else opened


class GurpsTactics:
    """See `Tactics`. Each fighter goes back to the posture and maneuver that they began with."""

    hp_limit = 1_000

    def __init__(self, rules: Rules, fighters: Iterable[tuple[AnyFighter, AnyAttack]]) -> None:
        self.rules, self.turns = rules, _Turns(rules)
        self._usual = {
            fighter.name: (fighter.status, attack)
            for fighter, attack in fighters
            if isinstance(fighter, Fighter) and isinstance(attack, Attack)
        }
        self.tires = any(each.mighty_blows or each.flurry for _, each in self._usual.values())
        self._blows: dict[object, tuple[Blows, ...]] = {}
        self._situations: dict[object, Situation] = {}
        self._with_guards: dict[object, Exchange] = {}

    def narrator(self) -> GurpsNarrator:
        return GurpsNarrator()

    def own(self, fighter: AnyFighter) -> Fighter:
        assert isinstance(fighter, Fighter)
        return fighter

    def why_no_attack(self, attacker: Fighter, defender: Fighter) -> str:
        attacker, (_, attack) = _recovered(attacker), self._usual[attacker.name]
        if attack.guard:
            check_guard(attack, self.rules)
        if attack.weapon is None and usual_weapon(attacker, attack, self.rules) is None:
            return "" if self._declared(attacker) else "has no weapon"
        if attacker.status.maneuver not in ATTACKING:
            return f"takes the maneuver {attacker.status.maneuver}"
        if reason := why_no_attack(attacker, self.rules):
            return reason
        try:
            confront(defender, declare(attacker, attack, self.rules), self.rules)
        except RuleError:  # it was rightly declared if only a condition is in its way
            confront(defender, declare(attacker.but(conditions=()), attack, self.rules), self.rules)
            if not any(self.situation(defender, blow) for blow in self._declared(attacker)):
                return "has too little skill left"
        return ""

    def unplayed(self, fighter: Fighter, foe: Fighter) -> Iterator[LeftOut]:
        usual = next((blow[0].damage for blow in self._declared(_recovered(foe))), None)
        yield from left_out(fighter, damage=usual.type if usual else None)
        if fighter.luck_left:
            yield LeftOut(fighter.name, (LUCK,))

    def riders(self, fighter: Fighter) -> list[PowerEffect]:
        return [each for blow in self._declared(_recovered(fighter)) if (each := blow[0].on_hit)]

    def caveats(self, fighter: Fighter, foe: Fighter) -> Iterator[str]:
        name, attack = fighter.name, self._usual[fighter.name][1]
        if attack.aimed or attack.evaluated:
            yield f"{name}'s Aim or Evaluate counts on every attack, and takes no turns."
        if attack.quick_shot:
            yield f"{name} rolls for a quick shot every turn. Other archers need no turn to reload."
        is_feverish = self._usual[foe.name][1].feverish and fighter.full_fp
        if attack.mighty_blows or attack.flurry or is_feverish:
            yield f"{name} uses extra effort at every chance, until {FP_KEPT} FP is left."
        if fighter.full_fp and any(each.cost for each in self.rules.house.defenses):
            yield (
                "Fighters pay FP for any defense that saves injury, but keep a third of them. "
                "FP come back between fights."
            )
        if (fighter.guards or fighter.formation == "wall") and not self.steps_in(fighter):
            yield (
                f"Without the means, {name} meets no blow for an ally here. A Block takes a shield "
                "and Shield-Wall Training or Sacrificial Block. A Parry takes Sacrificial Parry."
            )
        if having(fighter.traits, "unstoppable"):
            yield f"What kills {name} is the GM's to say. Here they fall at -5 x HP."

    def fills_an_area(self, fighter: Fighter) -> bool:
        return any(blow[0].area for blow in self._declared(_recovered(fighter)))

    def stripped(self, fighter: Fighter) -> Fighter:
        return replace(fighter, powers=(), skills=()).but(casting=None, missile=None)

    def send(self, fighter: Fighter, play: Play) -> tuple[Fighter, tuple[Blows, ...]]:
        fighter = self._pick_maneuver(fighter, play)
        if fighter.status.maneuver not in ATTACKING:
            return fighter, ()
        if not (sent := self._declared(fighter)):
            return fighter.but(maneuver="other"), ()
        for blows in sent:
            fighter = wielding(fighter, blows[0])
        return fighter, sent

    def _pick_maneuver(self, fighter: Fighter, play: Play) -> Fighter:
        status, (usual, _) = fighter.status, self._usual[fighter.name]
        if status.fallen and usual.posture != "lying":
            return maneuvers.change_posture(fighter, "kneeling", play)
        if maneuvers.is_a_step(fighter, usual.posture):
            with suppress(RuleError):  # a crippled leg leaves the fighter kneeling
                fighter = maneuvers.change_posture(fighter, usual.posture, play)
        if maneuvers.unready_items(fighter):
            return maneuvers.ready(fighter, None, play)
        return fighter.but(maneuver=_allowed(fighter, usual.maneuver), increased=usual.increased)

    def _declared(self, fighter: Fighter) -> tuple[Blows, ...]:
        key = _attack_key(fighter), fighter.status.shock
        if (sent := self._blows.get(key)) is None:
            _, attack = self._usual[fighter.name]
            sent = self._blows[key] = blows_of_turn(fighter, attack, self.rules)
        return sent

    def placed(self, blow: Blows, place: int) -> Blows | None:
        if not blow[0].melee or place == 0:
            return blow
        if place == FAR or place >= MOST_IN_MELEE:
            return None
        return tuple(_from_place(each, place) for each in blow)

    def strike(
        self,
        attacker: Fighter,
        defender: Fighter,
        blows: Sequence[Blows],
        play: Play,
        guards: tuple[Fighter, ...] = (),
    ) -> tuple[Fighter, Fighter, tuple[Fighter, ...]]:
        as_declared, rebounded = attacker.status, False
        for declared in blows:
            rebounded = rebounded or attacker.status != as_declared
            blow = self._declared_again(attacker, declared) if rebounded else declared
            situation = blow and is_able(self.turns, defender) and self.situation(defender, blow)
            if situation:
                exchange, defense = situation
                exchange = self._guarded(exchange, guards) if guards else exchange
                done = resolve(attacker, defender, exchange, defense, play, guards)
                attacker, defender = _finished_off(done.attacker), _finished_off(done.defender)
                guards = done.guards
            elif blow:
                attacker = self.exerted(attacker, [blow], play)
        return attacker, defender, guards

    def _guarded(self, exchange: Exchange, guards: tuple[Fighter, ...]) -> Exchange:
        key = exchange, *map(_attack_key, guards)
        if (guarded := self._with_guards.get(key)) is None:
            guarded = self._with_guards[key] = with_guards(exchange, guards)
        return guarded

    def steps_in(self, fighter: Fighter) -> bool:
        is_told_to = any(each.guard not in (None, LETS_IT_BY) for _, each in self._usual.values())
        return is_told_to or can_step_in(fighter, self.rules)

    def rested(self, fighter: Fighter) -> Fighter:
        status = replace(self._usual[fighter.name][0], injury=0).with_gear_of(fighter.status)
        return self.turns.muster(replace(fighter, status=status), NO_DICE)

    def exerted(self, fighter: Fighter, blows: Sequence[Blows], play: Play) -> Fighter:
        for blow in blows:
            fighter = after_effort(fighter, blow[0], self.rules, play)
        return fighter

    def _declared_again(self, attacker: Fighter, blow: Blows) -> Blows | None:
        """A blow still to be struck, now that an earlier one has changed the attacker."""
        with suppress(RuleError):
            return tuple(replace(declare(attacker, b.attack, self.rules), nth=b.nth) for b in blow)
        return None

    def situation(self, fighter: Fighter, blow: Blows) -> Situation:
        key = _attack_key(fighter), blow
        if key not in self._situations:
            self._situations[key] = next(self._confronted(fighter, blow), None)
        return self._situations[key]

    def _confronted(self, fighter: Fighter, blows: Blows) -> Iterator[Situation]:
        for blow in blows if has_fp_to_spare(fighter) else map(_not_feverish, blows):
            with suppress(RuleError):
                exchange = confront(fighter, blow, self.rules)
                yield exchange, choose_defense(fighter, exchange)

    def effects(self, situation: Situation) -> Distribution[Effect]:
        return NO_EFFECT if situation is None else defense_odds(*situation).effects

    def suffer(self, fighter: Fighter, effect: Effect, play: Play) -> Fighter:
        return _finished_off(suffer(fighter, effect, self.rules, play).fighter)

    def in_melee(self, fighter: Fighter) -> Fighter:
        return fighter.but(posture="standing") if fighter.status.posture == "hunkered" else fighter

    def shield_lost(self, fighter: Fighter) -> bool:
        return fighter.status.shield.ruined

    def rebounds(self, fighter: Fighter) -> bool:
        """Whether the fighter's attack can change the fighter too."""
        return any(rebounds(blow[0], self.rules) for blow in self._declared(_recovered(fighter)))


def _allowed(fighter: Fighter, maneuver: Maneuver) -> Maneuver:
    """This maneuver, unless the fighter is berserk and must make an All-Out Attack."""
    if fighter.status.has("berserk") and maneuver not in ALL_OUT_ATTACKS:
        return fighter.status.attacking_as("attack")
    return maneuver


def _not_feverish(blow: Blow) -> Blow:
    return blow.but(feverish=False)


def _from_place(blow: Blow, place: int) -> Blow:
    """The blow of a later attacker in a mob."""
    if blow.attack.retreat:  # otherwise their blows are alike, and share one table of odds
        blow = replace(blow, nth=place + 1)
    if _AROUND[place] == "front":
        return blow
    return blow.but(direction=_AROUND[place])


def _recovered(fighter: Fighter) -> Fighter:
    """The fighter once any stun or passing condition that they start with is over."""
    ruined = tuple((item, wear) for item, wear in fighter.status.weapons if wear.ruined)
    lasting = STOCK.without(untimed(fighter.status.conditions), "ailment")
    fighter = fighter.but(stunned=False, conditions=lasting, weapons=ruined)
    return fighter.but(maneuver=_allowed(fighter, fighter.status.maneuver))


def _finished_off(fighter: Fighter) -> Fighter:
    """Only a GM can kill the supernaturally durable, so the lab stops where a mortal would die."""
    spent = (
        fighter.traits and not fighter.status.out and is_fatal(fighter.hp, fighter.status.injury)
    )
    return fighter.but(out="dead") if spent else fighter


def _attack_key(fighter: Fighter) -> object:
    """A cache key for attacks by or on a fighter. Of damage, it keeps only the thresholds."""
    status = fighter.status
    weapons = status.weapons and tuple((item, Wear(0, wear.state)) for item, wear in status.weapons)
    bare = replace(status, injury=0, shock=0, shield=Wear(0, status.shield.state), weapons=weapons)
    return replace(fighter, status=bare), fighter.hurt, fighter.reeling, fighter.stays_whole
