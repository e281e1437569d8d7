"""One whole attack, from its declaration to what it leaves of both fighters."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.effects import Dose
from mantlet.engine.formations import with_one_changed
from mantlet.engine.play import Play
from mantlet.gurps.attack.aftermath import Aftermath
from mantlet.gurps.attack.choosing import settle_defense
from mantlet.gurps.attack.damage import Harm, inflict
from mantlet.gurps.attack.declare import Blow, declare
from mantlet.gurps.attack.defenses import Offer
from mantlet.gurps.attack.doses import change_fp, disturb, take_dose
from mantlet.gurps.attack.effect import Effect, Toll, effect_of, spent_by, toll_of
from mantlet.gurps.attack.fumbles import fumble, has_table
from mantlet.gurps.attack.guards import check_guard, with_guards
from mantlet.gurps.attack.injury import apply_side_effects, injure
from mantlet.gurps.attack.meeting import Intercept, meet
from mantlet.gurps.attack.odds import choose_defense
from mantlet.gurps.attack.rolls import Contact, open_with_feint, roll_attack
from mantlet.gurps.attack.slams import collide
from mantlet.gurps.attack.to_hit import Exchange, confront
from mantlet.gurps.attack.wear import damage_gear, spend
from mantlet.gurps.events import Event
from mantlet.gurps.model import Attack, DefenseId, Fighter
from mantlet.gurps.resistance import roll_rider
from mantlet.gurps.rules import Rules, require_fourth_edition
from mantlet.gurps.status import ALL_OUT_ATTACKS, Paired

_NO_EFFECT = Effect()


class Strike(Struct, frozen=True):
    """A resolved attack. `attacker` and `defender` are as it leaves them.

    `recoil` is the damage that a slam returns, and `recoil_events` all that befell the attacker.
    `story` holds the attack's typed events, and `dose` what the defender got of what it carried.
    The `guards` are as it leaves them too, and `guard_toll` is what it cost one who stepped in.
    """

    exchange: Exchange
    offer: Offer
    contact: Contact
    harm: Harm
    toll: Toll
    events: tuple[Event, ...]
    defender: Fighter
    attacker: Fighter
    recoil: Harm | None
    recoil_events: tuple[Event, ...]
    story: tuple[object, ...] = ()
    dose: Dose | None = None
    guards: tuple[Fighter, ...] = ()
    guard_toll: Toll = Toll()

    @property
    def guard(self) -> Fighter | None:
        """The guard who tried to meet the blow, if any did."""
        guarded = self.contact.guarded
        return self.guards[guarded.guard.number] if guarded else None

    @property
    def injury(self) -> int:
        """The defender's injury, over all locations and with any that the hit carried."""
        return self.toll.injury + (self.dose.damage if self.dose else 0)

    @property
    def shield_damage(self) -> int:
        """The HP that the defender's shield lost."""
        return self.toll.shield_damage

    @property
    def weapon_damage(self) -> int:
        """The HP that the defender's weapon lost."""
        return self.toll.weapon_damage


class Begins(Struct, frozen=True):
    """An attack begins, against a defender and guards who stand like this."""

    exchange: Exchange
    defender: Fighter
    guards: tuple[Fighter, ...] = ()


class Ends(Struct, frozen=True):
    """An attack has been played out."""

    contact: Contact


def wielding(attacker: Fighter, blow: Blow) -> Fighter:
    """The attacker once committed to this blow: its weapon in hand, and perhaps unbalanced."""
    weapon = blow.weapon
    if not blow.melee and attacker.status.maneuver in ALL_OUT_ATTACKS:
        attacker = attacker.but(maneuver="all-out-determined")  # the only kind there is at range
    if weapon.natural or blow.attack.dual_weapon == "off":
        return attacker
    held, parrying = attacker.held_weapon, attacker.parrying_weapon
    if held is None or held.item != weapon.item or (parrying and parrying.item != weapon.item):
        attacker = attacker.but(in_hand=weapon.item)
    return attacker.but(swung=weapon.item) if weapon.unbalanced else attacker


def strike(
    attacker: Fighter,
    defender: Fighter,
    attack: Attack,
    rules: Rules,
    play: Play,
    defense: DefenseId | None = None,
    *,
    insist: bool = True,
    guards: Sequence[Fighter] = (),
) -> Strike:
    """Declare and resolve an attack. `defense` takes the place of the defender's policy.

    If it or the attack's `guard` is not on offer it is refused, or without `insist` passed over.
    """
    require_fourth_edition(rules, "resolving an attack")
    exchange = with_guards(confront(defender, declare(attacker, attack, rules), rules), guards)
    check_guard(attack, rules, exchange.guards if insist else ())
    if defense is None or not (insist or exchange.has(defense)):
        defense = choose_defense(defender, exchange)
    return resolve(attacker, defender, exchange, exchange.offer(defense).defense, play, guards)


def resolve(
    attacker: Fighter,
    defender: Fighter,
    exchange: Exchange,
    usual: DefenseId,
    play: Play,
    guards: Sequence[Fighter] = (),
) -> Strike:
    """Play an attack through. The defender tries `usual`, unless they choose another defense."""
    blow, rules, start = exchange.blow, exchange.rules, len(play.story)
    play.note(Begins(exchange, defender, tuple(guards)))
    exchange = open_with_feint(exchange, play)
    hit = roll_attack(exchange, play)
    play.note(hit)
    exchange, usual, contact = meet(
        exchange, hit, usual, play, partial(settle_defense, defender, play)
    )
    play.note(contact)
    intercept = contact.guarded and Intercept.of(contact.guarded)
    target = intercept.target(exchange.target) if intercept else exchange.target
    harm = inflict(target, contact.landing, exchange.blow.impact, blow.by, play)
    toll, guard, guard_effect = toll_of(harm, target), None, _NO_EFFECT
    if intercept:
        toll, guard_effect = intercept.allys_share(toll), intercept.effect(toll)
        guard = suffer(guards[intercept.guard.number], guard_effect, rules, play)
    theirs = suffer(defender, effect_of(exchange, spent_by(exchange, contact), toll), rules, play)
    mine = Aftermath(having_struck(attacker, blow, defender.name), rules, play, own_turn=True)
    exert(mine, blow)
    recoil = None
    if rules.detail.rebounds and rebounds(blow, rules):
        if blow.slams and contact.landing:
            in_the_way = guard if intercept and intercept.takes != "nothing" else None
            recoil = collide(mine, in_the_way or theirs, blow, harm.basic, rules)
        elif contact.is_critical_miss(blow.melee) and fumbles_are_rolled(blow, rules):
            fumble(mine, blow.weapon, parry=False)
    if intercept and guard:
        guards = with_one_changed(guards, intercept.guard.number, guard.fighter)
    play.note(Ends(contact))
    for left_out in blow.left_out(attacker, defender):
        play.note(left_out)
    return Strike(
        exchange, exchange.offer(usual), contact, harm, toll, tuple(theirs.events), theirs.fighter,
        mine.fighter, recoil, tuple(mine.events), tuple(play.story[start:]), theirs.dose,
        tuple(guards), guard_effect.toll,
    )  # fmt: skip


def suffer(defender: Fighter, effect: Effect, rules: Rules, play: Play) -> Aftermath:
    """The defender after an attack's effect, and what befell them."""
    after, spent, toll = Aftermath(defender, rules, play), effect.spent, effect.toll
    spend(after, spent)
    damage_gear(after, toll)
    injure(after, toll)
    apply_side_effects(after, toll)
    if defender.status.conditions or defender.status.casting or defender.status.missile:
        disturb(after, toll, spent.distracts)
    if effect.rider and not after.fighter.is_dead:
        _, after.dose = roll_rider(effect.rider, play)
        if after.dose:
            take_dose(after, after.dose)
    if spent.fumbled_parry and rules.detail.fumbles:
        fumble(after, defender.parrying_weapon if spent.parry else None, parry=True)
    return after


def exert(mine: Aftermath, blow: Blow) -> None:
    """Pay for an attack's extra effort (B357)."""
    if blow.attack.mighty_blows or blow.attack.flurry:
        change_fp(mine, -1, "Flurry of Blows" if blow.attack.flurry else "Mighty Blows")


def rebounds(blow: Blow, rules: Rules) -> bool:
    """Whether this blow can come back on the attacker."""
    return blow.slams or fumbles_are_rolled(blow, rules)


def fumbles_are_rolled(blow: Blow, rules: Rules) -> bool:
    """Whether a critical miss with this blow is rolled on a table, and not left to the GM."""
    return "critical-tables" in rules.on and has_table(blow.weapon)


def having_struck(attacker: Fighter, blow: Blow, foe: str) -> Fighter:
    """The attacker after this blow, as far as it bears on the rest of their turn."""
    attacker, status = wielding(attacker, blow), attacker.status
    if blow.attack.rapid_strike:
        attacker = attacker.but(rapid=2 if status.rapid == 1 else 1)
    if hand := blow.attack.dual_weapon:
        begun = Paired(hand, blow.weapon.item, foe)
        attacker = attacker.but(paired=replace(begun, finished=status.paired is not None))
    if blow.feint_skill is not None:
        attacker = attacker.but(feinted=True)
    if status.missile and blow.weapon.name == status.missile.name:
        attacker = attacker.but(missile=None)
    return attacker.but(study=None) if status.study else attacker
