"""The attack roll, the choice of defense and its roll, which settle what the blow strikes."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.dice.sources import RollName
from mantlet.engine.ledger import Line, total
from mantlet.engine.play import Choice, Play
from mantlet.gurps.attack.damage import Landing, harms
from mantlet.gurps.attack.defenses import Offer
from mantlet.gurps.attack.feints import roll_feint
from mantlet.gurps.attack.options import ACROBATIC_BONUS
from mantlet.gurps.attack.to_hit import Exchange, Guard, feinted, known_defense
from mantlet.gurps.checks import ONE_DIE, Check, LuckChoice, roll_against, succeeds, with_luck
from mantlet.gurps.events import Event
from mantlet.gurps.model import Aim, Fighter, Pick

Accuracy = Literal["miss", "hit", "critical", "strays-to-torso", "strikes-cover", "not-shot"]
Result = Literal["untried", "clear", "by-db", "interposed", "swept-aside", "failed"]


class AttackRoll(Struct, frozen=True):
    """The attack roll, and the place that the blow is now headed for."""

    check: Check
    aim: Accuracy
    place: Aim

    @property
    def defensible(self) -> bool:
        """Whether the defender gets a roll."""
        return self.aim in ("hit", "strays-to-torso")


class DefenseRoll(Struct, frozen=True):
    """How a defense went. There is no `check` if none was tried."""

    offer: Offer
    guard: Result
    check: Check | None = None

    @property
    def fumbled(self) -> bool:
        """Whether it was a critical failure."""
        return self.check is not None and self.check.verdict == "fumble"


class Guarded(Struct, frozen=True):
    """A guard's try at a blow, and how it ended."""

    guard: Guard
    contact: "Contact"

    @property
    def holds(self) -> bool:
        """Whether the guard met the blow, so that the ally makes no defense."""
        return self.contact.guard != "failed"


class Contact(Struct, frozen=True):
    """How an attack ended, before damage. `landing` is None if there is no damage to roll.

    `guard` and `check` are those of the last defense that was `tried`. What a guard did first is in
    `guarded`.
    """

    swing: AttackRoll
    guard: Result = "untried"
    check: Check | None = None
    landing: Landing | None = None
    break_roll: int | None = None
    weapon_breaks: bool = False
    tried: tuple[DefenseRoll, ...] = ()
    guarded: Guarded | None = None

    def is_critical_miss(self, melee: bool) -> bool:
        """Whether the attacker fumbled, or met a critical defense in melee."""
        if self.guarded and self.guarded.holds:
            return self.guarded.contact.is_critical_miss(melee)
        if self.check is None:
            return self.swing.aim == "miss" and self.swing.check.verdict == "fumble"
        return melee and self.check.verdict == "critical"


class DefenseChoice(Choice[str], frozen=True):
    """Which defense to try against a hit. With the `defender`, options can be switched first."""

    exchange: Exchange
    hit: AttackRoll
    defender: Fighter | None = None


class PickChoice(Choice[Pick], frozen=True):
    """What to strike, after a failed defense that put something in the way."""

    exchange: Exchange
    offer: Offer
    landings: dict[Pick, Landing]


def open_with_feint(exchange: Exchange, play: Play) -> Exchange:
    """The exchange after the Feint of an All-Out Attack (Feint), if it has one."""
    blow, resistance = exchange.blow, exchange.feint_resistance
    if blow.feint_skill is None or resistance is None:
        return exchange
    penalty = roll_feint(blow.by, blow.feint_skill, exchange.defender, resistance, play)
    return feinted(exchange, penalty)


def roll_attack(exchange: Exchange, play: Play) -> AttackRoll:
    """Roll to hit. A lucky defender may answer a hit that they cannot defend against."""
    skill, place = exchange.skill, exchange.aimed_at
    uncovered = skill + exchange.cover_penalty
    by_one, blow = skill + exchange.may_stray, exchange.blow
    if blow.ready_roll:
        check = roll_against(play, "ready", blow.by, total(blow.ready_roll))
        play.note(Event("ready", blow.weapon.item, check, who=blow.by, lines=blow.ready_roll))
        if not check.passed:
            return AttackRoll(check, "not-shot", place)
    check = roll_against(
        play, "attack", blow.by, skill, uncovered, by_one, criticals=True, ranged=not blow.melee
    )
    if play.lucky and check.passed and (check.verdict == "critical" or len(exchange.offers) == 1):
        check = with_luck(play, LuckChoice(exchange.defender, "no", blow.by, "attack", "", check))
    aim: Accuracy = "miss"
    if check.passed:
        aim = "critical" if check.verdict == "critical" else "hit"
    elif succeeds(check.roll, uncovered):
        aim = "strikes-cover"
    elif succeeds(check.roll, by_one):
        aim, place = "strays-to-torso", "torso"
    if exchange.cover == "full" and aim != "miss":
        aim = "strikes-cover"
    return AttackRoll(check, aim, place)


def defend(exchange: Exchange, hit: AttackRoll, offer: Offer, play: Play) -> Contact:
    """Roll the defense, if the attack allows one, and find what is struck."""
    place = hit.place
    if hit.aim in ("miss", "not-shot"):
        return Contact(hit)
    if hit.aim == "strikes-cover":
        return Contact(hit, landing=_on_the_shield(exchange, place))
    if not hit.defensible:
        tabled = "critical-tables" in exchange.rules.on
        return Contact(hit, landing=_on_the_mark(exchange, place, tabled))

    tried: tuple[DefenseRoll, ...] = (roll_defense(exchange.defender, offer, play),)
    play.note(tried[0])
    if tried[0].guard == "untried":
        return Contact(hit, landing=_on_the_mark(exchange, place))
    if tried[0].guard == "failed" and (second := _second_defense(exchange, hit, offer, play)):
        tried += (roll_defense(exchange.defender, second, play),)
        play.note(tried[1])
    return contact_after(exchange, hit, tried, play)


def contact_after(
    exchange: Exchange, hit: AttackRoll, tried: tuple[DefenseRoll, ...], play: Play
) -> Contact:
    """What is struck, once these defenses have been rolled."""
    place = hit.place
    offer, guard, check = tried[-1].offer, tried[-1].guard, tried[-1].check
    landing, die = None, None
    if guard == "failed":
        landing = _attackers_pick(exchange, offer, place, play)
    elif guard == "interposed":
        landing = interposed(offer, place)
    elif guard == "by-db":
        landing = _on_the_shield(exchange, place)
    elif guard == "swept-aside":
        landing = Landing(place)
    elif offer.breaks_on:
        die = play.roll("break", ONE_DIE, exchange.defender, target=offer.breaks_on)
    breaks = guard == "swept-aside" or (die is not None and die <= offer.breaks_on)
    return Contact(hit, guard, check, landing, die, breaks, tried)


def _second_defense(exchange: Exchange, hit: AttackRoll, failed: Offer, play: Play) -> Offer | None:
    """All-Out Defense (Double)'s other defense. A policy takes the likeliest ordinary one."""
    if not exchange.defends_twice:
        return None
    rest = exchange.without(failed)
    ordinary = (offer for offer in rest.offers if not (offer.rule.interposes or offer.rule.cost))
    usual = max(ordinary, key=lambda offer: (offer.defense != "none", offer.target)).defense
    picked = play.choose(DefenseChoice(exchange.defender, usual, rest, hit))
    return None if picked == "none" else rest.offer(known_defense(picked, rest.rules))


def roll_defense(who: str, offer: Offer, play: Play, name: RollName = "defense") -> DefenseRoll:
    """Roll one defense."""
    if offer.acrobatics:
        offer = _after_tumbling(who, offer, play)
    target, defense = offer.target, offer.defense
    if defense == "none" and target <= 0:
        return DefenseRoll(offer, "untried")
    bare = target - offer.db
    check = roll_against(play, name, who, target, bare, criticals=True, of=offer.rule.name)
    guard: Result = "clear"
    if not check.passed:
        guard = "failed"
    elif offer.rule.interposes:
        guard = "interposed"
    elif not succeeds(check.roll, bare):
        guard = "by-db"
    elif offer.breaks_on > 6:
        guard = "swept-aside"
    return DefenseRoll(offer, guard, check)


def _after_tumbling(who: str, offer: Offer, play: Play) -> Offer:
    check = roll_against(play, "acrobatics", who, total(offer.acrobatics))
    play.note(Event("acrobatics", check=check, who=who, lines=offer.acrobatics))
    bonus = Line("acrobatic", ACROBATIC_BONUS if check.passed else -ACROBATIC_BONUS)
    return replace(offer, lines=(*offer.lines, bonus))


def _on_the_shield(exchange: Exchange, place: Aim) -> Landing | None:
    return Landing("shield", place) if exchange.rules.shields_are_struck else None


def _on_the_mark(exchange: Exchange, place: Aim, critical: bool = False) -> Landing | None:
    at_shield = exchange.blow.attack.location == "shield"
    return _on_the_shield(exchange, place) if at_shield else Landing(place, None, critical)


def interposed(offer: Offer, place: Aim) -> Landing:
    """Where a blow lands when a defense that `interposes` succeeds."""
    if offer.rule.like == "block":
        return Landing("shield", place)
    return Landing("weapon" if offer.rule.like == "parry" else offer.limb, place)


def _attackers_pick(exchange: Exchange, offer: Offer, place: Aim, play: Play) -> Landing | None:
    """What the attacker strikes after a failed defense."""
    blow, rule = exchange.blow, offer.rule
    if not (rule.interposes or (rule.like == "unarmed-parry" and blow.kind != "unarmed")):
        return _on_the_mark(exchange, place)
    if rule.like == "block":
        thing, arm = Landing("shield", place), Landing("shield-arm")
    elif rule.like == "parry":
        thing, arm = Landing("weapon"), Landing("arm")
    else:
        thing = arm = Landing(offer.limb)
    landings: dict[Pick, Landing] = {"target": Landing(place), "object": thing, "arm": arm}
    usual = blow.attack.on_failure
    if usual == "worst":
        usual = max(
            landings,
            key=lambda pick: harms(exchange.target, landings[pick], blow.impact).mean(
                lambda harm: sum(wound.injury for wound in harm.wounds)
            ),
        )
    return landings[play.choose(PickChoice(blow.by, usual, exchange, offer, landings))]
