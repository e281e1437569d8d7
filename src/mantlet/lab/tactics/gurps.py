"""GURPS tactics: get up, pick up what was dropped, and otherwise attack."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from mantlet.engine.dice import Distribution
from mantlet.engine.play import Play
from mantlet.engine.unplayed import left_out
from mantlet.errors import RuleError
from mantlet.gurps import maneuvers
from mantlet.gurps.attack.declare import Blow, declare, why_no_attack
from mantlet.gurps.attack.effect import Effect
from mantlet.gurps.attack.injury import is_fatal
from mantlet.gurps.attack.odds import choose_defense, defense_odds
from mantlet.gurps.attack.resolve import rebounds, resolve, suffer, wielding
from mantlet.gurps.attack.to_hit import Exchange, confront
from mantlet.gurps.attack.weapons import BASH, usual_weapon
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.model import MELEE, Attack, Defense, Direction, Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.status import ATTACKING, Wear
from mantlet.gurps.traits import having
from mantlet.gurps.turn import GurpsTurns, attacks_allowed
from mantlet.lab.tactics.protocol import FAR, MOST_IN_MELEE, untimed
from mantlet.narration.gurps.story import GurpsNarrator
from mantlet.narration.rounds import not_played
from mantlet.scenario import AnyAttack, AnyFighter

# A blow as declared, then plainer ones for when shock leaves too little skill for it.
Blows = tuple[Blow, ...]
Situation = tuple[Exchange, Defense] | None

_AROUND: tuple[Direction, ...] = ("front", "front", "front", "shield-side", "weapon-side", "rear")
_NO_EFFECT = Distribution([(Effect(), 1)])


def plain_attack(fighter: Fighter, *, melee: bool) -> Attack:
    """The fighter's usual attack, from the front."""
    close = [w for w in fighter.weapons if w.kind in MELEE and w.damage and w.skill is not None]
    return Attack(close[0].name if melee and close else None)


class GurpsTactics:
    """See `Tactics`. Each fighter goes back to the posture and maneuver that they began with."""

    hp_limit = 1_000

    def __init__(self, rules: Rules, fighters: Iterable[tuple[AnyFighter, AnyAttack]]) -> None:
        self.rules, self.turns = rules, GurpsTurns(rules)
        self._usual = {
            fighter.name: (fighter.status, attack)
            for fighter, attack in fighters
            if isinstance(fighter, Fighter) and isinstance(attack, Attack)
        }
        self._blows: dict[object, Blows] = {}
        self._situations: dict[object, Situation] = {}

    def narrator(self) -> GurpsNarrator:
        return GurpsNarrator()

    def own(self, fighter: AnyFighter) -> Fighter:
        assert isinstance(fighter, Fighter)
        return fighter

    def why_no_attack(self, attacker: Fighter, defender: Fighter) -> str:
        attacker, (_, attack) = _recovered(attacker), self._usual[attacker.name]
        if attack.weapon is None and usual_weapon(attacker, attack, self.rules) is None:
            return "" if self._declared(attacker) else "has no weapon"
        if attacker.status.maneuver not in ATTACKING:
            return f"takes the maneuver {attacker.status.maneuver}"
        if reason := why_no_attack(attacker, self.rules):
            return reason
        confront(defender, declare(attacker, attack, self.rules), self.rules)
        return ""

    def caveats(self, fighter: Fighter, foe: Fighter) -> Iterator[str]:
        usual = next((blow.damage for blow in self._declared(_recovered(foe))), None)
        yield from map(not_played, left_out(fighter, damage=usual.type if usual else None))
        if (attack := self._usual[fighter.name][1]).aimed or attack.evaluated:
            yield f"{fighter.name}'s Aim or Evaluate counts on every attack, and takes no turns."
        if having(fighter.traits, "unstoppable"):
            yield f"What kills {fighter.name} is the GM's to say. Here they fall at -5 x HP."

    def send(self, fighter: Fighter, play: Play) -> tuple[Fighter, tuple[Blows, ...]]:
        fighter = self._pick_maneuver(fighter, play)
        if fighter.status.maneuver not in ATTACKING:
            return fighter, ()
        if not (blows := self._declared(fighter)):
            return fighter.but(maneuver="other"), ()
        attack, committed = blows[0].attack, wielding(fighter, blows[0])
        sent = (blows,) * (1 + attack.rapid_strike)
        if further := attacks_allowed(committed, attack) - len(sent):
            sent += (self._declared(fighter, rapid=False),) * further
        return committed, sent

    def _pick_maneuver(self, fighter: Fighter, play: Play) -> Fighter:
        status, (usual, _) = fighter.status, self._usual[fighter.name]
        if status.fallen and usual.posture != "lying":
            return maneuvers.change_posture(fighter, "kneeling", play)
        if maneuvers.is_a_step(fighter, usual.posture):
            with suppress(RuleError):  # a crippled leg leaves the fighter kneeling
                fighter = maneuvers.change_posture(fighter, usual.posture, play)
        if maneuvers.unready_items(fighter):
            return maneuvers.ready(fighter, None, play)
        return fighter.but(maneuver=usual.maneuver, increased=usual.increased)

    def _declared(self, fighter: Fighter, rapid: bool = True) -> Blows:
        key = _attack_key(fighter), fighter.status.shock, rapid
        if key not in self._blows:
            _, attack = self._usual[fighter.name]
            attack = attack if rapid else replace(attack, rapid_strike=False)
            self._blows[key] = tuple(dict.fromkeys(self._each_way(fighter, attack)))
        return self._blows[key]

    def _each_way(self, fighter: Fighter, attack: Attack) -> Iterator[Blow]:
        """The attack with the first weapon that serves: as declared, and then plain."""
        for weapon in (attack.weapon, None, BASH):
            armed = attack if weapon == attack.weapon else replace(attack, weapon=weapon, kind=None)
            with suppress(RuleError):
                yield declare(fighter, armed, self.rules)
                yield declare(fighter, replace(armed, deceptive=0, location="torso"), self.rules)
                return

    def placed(self, blow: Blows, place: int) -> Blows | None:
        if not blow[0].melee or place == 0:
            return blow
        if place == FAR or place >= MOST_IN_MELEE:
            return None
        return tuple(_from_place(each, place) for each in blow)

    def strike(
        self, attacker: Fighter, defender: Fighter, blows: Sequence[Blows], play: Play
    ) -> tuple[Fighter, Fighter]:
        as_declared, rebounded = attacker.status, False
        for declared in blows:
            rebounded = rebounded or attacker.status != as_declared
            blow = self._declared_again(attacker, declared) if rebounded else declared
            if blow and not defender.status.out and (situation := self.situation(defender, blow)):
                done = resolve(attacker, defender, *situation, play)
                attacker, defender = _finished_off(done.attacker), _finished_off(done.defender)
        return attacker, defender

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
        for blow in blows:
            with suppress(RuleError):
                exchange = confront(fighter, blow, self.rules)
                yield exchange, choose_defense(fighter, exchange)

    def effects(self, situation: Situation) -> Distribution[Effect]:
        return _NO_EFFECT if situation is None else defense_odds(*situation).effects

    def suffer(self, fighter: Fighter, effect: Effect, play: Play) -> Fighter:
        return _finished_off(suffer(fighter, effect, self.rules, play).fighter)

    def in_melee(self, fighter: Fighter) -> Fighter:
        return fighter.but(posture="standing") if fighter.status.posture == "hunkered" else fighter

    def shield_lost(self, fighter: Fighter) -> bool:
        return fighter.status.shield.ruined

    def rebounds(self, fighter: Fighter) -> bool:
        """Whether the fighter's attack can change the fighter too."""
        return any(rebounds(blow, self.rules) for blow in self._declared(_recovered(fighter)))


def _from_place(blow: Blow, place: int) -> Blow:
    """The blow of a later attacker in a mob."""
    if blow.attack.retreat:  # otherwise their blows are alike, and share one table of odds
        blow = replace(blow, nth=place + 1)
    if _AROUND[place] == "front":
        return blow
    return replace(blow, attack=replace(blow.attack, direction=_AROUND[place]))


def _recovered(fighter: Fighter) -> Fighter:
    """The fighter once any stun or passing condition that they start with is over."""
    ruined = tuple((item, wear) for item, wear in fighter.status.weapons if wear.ruined)
    lasting = STOCK.without(untimed(fighter.status.conditions), "ailment")
    return fighter.but(stunned=False, conditions=lasting, weapons=ruined)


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
