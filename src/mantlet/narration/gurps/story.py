"""GURPS events as sentences."""

from collections.abc import Iterator

from mantlet.engine.choices import ChoiceRequest
from mantlet.engine.dice.sources import RollName
from mantlet.engine.ledger import total
from mantlet.engine.play import Choice, Id
from mantlet.engine.remarks import Remark
from mantlet.engine.steps import Step, told
from mantlet.gurps.attack.criticals import CriticalRoll, LocationRoll
from mantlet.gurps.attack.damage import Cover, DamageRoll, Dent, Harm
from mantlet.gurps.attack.defenses import Offer
from mantlet.gurps.attack.feints import Feint
from mantlet.gurps.attack.fumbles import FumbleRoll
from mantlet.gurps.attack.meeting import GuardRoll
from mantlet.gurps.attack.odds import defense_odds
from mantlet.gurps.attack.resolve import Begins, Ends, fumbles_are_rolled
from mantlet.gurps.attack.rolls import Accuracy, AttackRoll, Contact, DefenseRoll, interposed
from mantlet.gurps.attack.slams import Recoils
from mantlet.gurps.attack.to_hit import Exchange
from mantlet.gurps.attack.weapons import RUSH
from mantlet.gurps.attack.wounds import Wound
from mantlet.gurps.body import Ratio
from mantlet.gurps.checks import Check
from mantlet.gurps.events import Event
from mantlet.gurps.model import Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import shield_of
from mantlet.gurps.traits import TRAITS
from mantlet.narration.gurps import requests
from mantlet.narration.gurps.events import graded, rolled, tell_event
from mantlet.narration.gurps.names import (
    declaration,
    other_body,
    part_name,
    place_name,
    rulings_of,
    why,
    why_dr,
    why_in_front,
    why_no_block,
)
from mantlet.narration.gurps.powers import tell_roll
from mantlet.narration.gurps.tables import tell_critical, tell_fumble
from mantlet.narration.register import rulings_step
from mantlet.narration.words import listed, plural, with_bonuses

_ACCURACIES: dict[Accuracy, str] = {
    "miss": "a miss",
    "hit": "a hit",
    "critical": "a critical hit, with no defense",
    "strays-to-torso": "a miss by 1, which hits the torso",
    "strikes-cover": "it strikes the shield",
    "not-shot": "no shot",
}


class GurpsNarrator:
    """The `Narrator` for GURPS. `struck` is the fighter taking damage, as they were before it.

    `bearer` is the one whose shield or weapon is in the way, which may be a guard.
    """

    exchange: Exchange
    struck: Fighter
    bearer: Fighter
    guards: tuple[Fighter, ...]
    defense: DefenseRoll | None
    basic: int

    @property
    def _both(self) -> tuple[str, str]:
        return self.exchange.blow.by, self.exchange.defender

    def purpose(self, name: RollName, by: str, of: str) -> str:
        return requests.purpose(name, of)

    def request(self, choice: Choice[Id]) -> ChoiceRequest:
        return requests.request(choice)

    def tell(self, event: object) -> Iterator[Step]:
        match event:
            case Begins():
                self.exchange, self.struck, self.defense = event.exchange, event.defender, None
                self.bearer, self.guards = event.defender, event.guards
                yield told("attack", declaration(self.exchange), *self._both)
                yield from why_in_front(self.exchange)
            case AttackRoll() if event.aim == "not-shot":
                yield told("contact", "There is no shot this turn.", self.exchange.blow.by)
            case AttackRoll():
                if event.aim == "strays-to-torso" and self.exchange.strayed:
                    self.exchange = self.exchange.strayed
                fumbled = event.aim == "miss" and event.check.verdict == "fumble"
                verdict = "a critical miss" if fumbled else _ACCURACIES[event.aim]
                text = f"The attack rolls {rolled(event.check)}: {verdict}."
                by, reasons = self.exchange.blow.by, why(self.exchange.lines)
                outward = f"The attack roll: {verdict}."
                yield told("attack-roll", text, by, reasons=reasons, outward=outward)
            case DefenseRoll():
                self.defense = event
                yield self._defense(event)
            case GuardRoll():
                yield from self._guard(event)
            case Contact():
                yield from self._contact(event)
            case Recoils():
                self.struck = self.bearer = event.attacker
                with_shield = self.exchange.blow.weapon.item == RUSH
                what = "the shield" if with_shield else self.struck.name
                yield told("contact", f"The collision returns damage to {what}.", self.struck.name)
            case FumbleRoll():
                self.struck = event.fumbler
                yield tell_fumble(event)
            case CriticalRoll():
                damage = self.exchange.blow.damage
                crushing = damage is not None and damage.type == "cr"
                yield tell_critical(event, crushing, self.struck.name)
            case LocationRoll():
                yield from self._location(event)
            case Ends():
                yield from self._asides(event)
            case Event():
                yield tell_event(event)
            case Feint():
                yield _feint(event)
            case _:
                yield from tell_roll(event)
                yield from self._damage(event)

    def _defense(self, defense: DefenseRoll) -> Step:
        who, offer, check = self.exchange.defender, defense.offer, defense.check
        if check is None:
            text = f"{who} does not defend{_why_undefended(self.exchange)}."
            return told("defense", text, who, outward=f"{who} does not defend.")
        return _defense_roll(
            f"{who}'s {offer.rule.name}", check, _result(defense, check), who, offer
        )

    def _guard(self, roll: GuardRoll) -> Iterator[Step]:
        who, ally, tried = roll.guard.name, self.exchange.defender, roll.tried
        if tried is None or tried.check is None:
            yield told("defense", f"{who} lets it by{why_no_block(roll.guard)}.", who)
            return
        result, rule = _result(tried, tried.check), tried.offer.rule
        if tried.guard != "failed":
            self.bearer = self.guards[roll.guard.number]
            if rule.like == "dodge":
                self.struck, result = (
                    self.bearer,
                    f"{graded(tried.check)}, and {who} takes the blow",
                )
        yield _defense_roll(
            f"{who}'s {rule.name} for {ally}", tried.check, result, who, tried.offer
        )

    def _contact(self, contact: Contact) -> Iterator[Step]:
        blow, who = self.exchange.blow, self.bearer.name
        if contact.guarded and contact.guarded.holds:
            contact = contact.guarded.contact
        offer = contact.tried[-1].offer if contact.tried else None
        picks = offer and (offer.rule.interposes or offer.rule.like == "unarmed-parry")
        if contact.guard == "failed" and picks and contact.landing:
            place = "body" if contact.landing.on == "random" else part_name(contact.landing.on)
            yield told("contact", f"{blow.by} strikes the {place}.", *self._both)
        if offer and contact.break_roll is not None:
            result = "it snaps" if contact.weapon_breaks else "it holds"
            yield told(
                "contact",
                f"The heavy blow breaks the parrying weapon on {offer.breaks_on} in 6 (B376). "
                f"The die shows {contact.break_roll}: {result}.",
                who,
            )
        at_shield = blow.attack.location == "shield" and contact.guard != "clear"
        met_shield = contact.swing.aim == "strikes-cover" or contact.guard == "by-db" or at_shield
        if met_shield and contact.landing is None and contact.swing.aim != "miss":
            yield told("contact", "The shield stops it, unharmed.", who)

    def _location(self, location: LocationRoll) -> Iterator[Step]:
        who, part = self.struck.name, part_name(location.part)
        yield told("contact", f"The location rolls {location.roll}: the {part} (B552).", who)
        if location.part == "groin":
            yield from rulings_step(["groin"], self.exchange.rules.rulings)
        if self.struck.body:
            yield told("reminder", other_body(self.struck), who, aside=True)

    def _damage(self, event: object) -> Iterator[Step]:
        match event:
            case DamageRoll():
                self.basic = event.basic
                most = ", at its most" if event.critical.most_damage else ""
                times = f", x {event.critical.times}" if event.critical.times > 1 else ""
                blow = self.exchange.blow
                added = why(blow.damage_lines) if event.damage == blow.damage else ()
                text = (
                    f"Damage is {event.basic} ({with_bonuses(event.damage, added)}{most}{times})."
                )
                yield told("damage", text, self.struck.name)
            case Dent():
                text = _dented(event, self.basic, self.bearer, self.exchange.rules)
                outward = f"The {event.what} {'is damaged' if event.loss else 'is unharmed'}."
                yield told("wear", text, self.bearer.name, outward=outward)
            case Cover():
                passes = f"{event.passes} passes on" if event.passes else "nothing passes on"
                text = f"Its cover DR is {event.dr}, so {passes} (B408)."
                yield told("wear", text, self.bearer.name)
            case Wound():
                text, reasons = _wounded(event, self.struck), why_dr(event.wounding)
                if reasons and (whole := total(event.wounding.dr_lines)) != event.dr:
                    text += f" DR {whole} counts as {event.dr} against this blow."
                place = place_name(self.struck.name, event.part)
                outward = f"{place} is {'wounded' if event.injury else 'unhurt'}."
                yield told("injury", text, self.struck.name, reasons=reasons, outward=outward)
            case Harm() if event.knockback:
                who, yards = self.bearer.name, plural(event.knockback, "yard")
                yield told("condition", f"{who} is knocked back {yards} (B378).", who)

    def _asides(self, end: Ends) -> Iterator[Step]:
        contact, exchange = end.contact, self.exchange
        for reminder in _left_to_the_gm(contact, exchange):
            yield told("reminder", reminder, *self._both, aside=True)
        tried = (*(contact.guarded.contact.tried if contact.guarded else ()), *contact.tried)
        borne = rulings_of(exchange, (each.offer for each in tried))
        yield from rulings_step(borne, exchange.rules.rulings)


def _defense_roll(what: str, check: Check, result: str, who: str, offer: Offer) -> Step:
    text = f"{what} rolls {rolled(check)}: {result}."
    return told("defense", text, who, reasons=why(offer.lines), outward=f"{what}: {result}.")


def _result(defense: DefenseRoll, check: Check) -> str:
    grade = graded(check)
    if defense.guard == "by-db":
        return f"{grade} only by DB, so the blow strikes the shield"
    if defense.guard == "interposed":
        return f"{grade}, and the {part_name(interposed(defense.offer, 'torso').on)} takes the blow"
    if defense.guard == "swept-aside":
        return f"{grade}, but the blow is so heavy that it breaks the weapon and lands (B376)"
    return grade


def _left_to_the_gm(contact: Contact, exchange: Exchange) -> Iterator[str]:
    blow, tabled = exchange.blow, "critical-tables" in exchange.rules.on
    due = "The Critical Miss Table (B556) is due for {}. It is not applied here."
    if contact.swing.aim == "critical" and not (tabled or blow.attack.critical):
        yield Remark(
            "The Critical Hit Table (B556) is due. It is not applied here.",
            "Turn on critical-tables, or play the blow again with `critical` set to double, "
            "triple, most or half-dr.",
        )
    if contact.is_critical_miss(blow.melee) and not fumbles_are_rolled(blow, exchange.rules):
        yield due.format(blow.by)
    for tried in contact.tried:
        if tried.fumbled and tried.offer.rule.family == "parry" and not tabled:
            yield due.format(exchange.defender)
        if tried.offer.rule.like == "parry" and tried.guard == "clear" and blow.kind == "unarmed":
            yield "A weapon that parries a bare limb may wound it (B376). That roll is the GM's."


def _why_undefended(exchange: Exchange) -> str:
    if len(exchange.offers) > 1:
        hurts = defense_odds(exchange, "none").p_injury
        return "" if hurts else ", since this blow cannot injure them"
    first, *others = dict.fromkeys(refusal.reason for refusal in exchange.refusals[:3])
    return ": no defense is on offer" if others else f": {first}"


def _feint(feint: Feint) -> Step:
    won = f"{feint.foe} defends at -{feint.penalty} against their next attack"
    text = (
        f"{feint.who} feints, rolling {rolled(feint.check)}, and {feint.foe} rolls "
        f"{rolled(feint.resistance)}: {won if feint.penalty else 'it fails'} (B365)."
    )
    outward = f"{feint.who} feints at {feint.foe}: it {'works' if feint.penalty else 'fails'}."
    return told("check", text, feint.who, feint.foe, outward=outward)


def _sum(damage: int, dr: int, *multipliers: Ratio) -> str:
    through = f"{damage} - DR {dr}"
    factors = [f"{a / b:g}" if a > b else f"{a}/{b}" for a, b in multipliers if a != b]
    return " x ".join((f"({through})", *factors)) if factors and damage > dr else through


def _dented(dent: Dent, damage: int, owner: Fighter, rules: Rules) -> str:
    weapon, status = owner.parrying_weapon, owner.status
    if dent.what == "weapon" and weapon:
        name, hp, wear = weapon.item, weapon.hp, status.wear(weapon.item)
    else:
        shield = shield_of(owner, rules)
        assert shield is not None
        name, hp, wear = shield.name, shield.hp, status.shield
    if dent.as_armor:
        return f"The {name} works as armor, and is unharmed."
    if not dent.loss:
        reason = "poison does it no harm" if damage > dent.dr else f"its DR is {dent.dr}"
        return f"The {name} is unharmed: {reason}."
    return (
        f"The {name} loses {dent.loss} HP: {_sum(damage, dent.dr, dent.multiplier)}. "
        f"It has {hp - wear.damage - dent.loss} of {hp} left."
    )


def _wounded(wound: Wound, defender: Fighter) -> str:
    place = f"{defender.name}'s {part_name(wound.part)}"
    if not wound.injury:
        return f"{place} is unhurt: DR {wound.dr} against {wound.damage} damage."
    how = wound.wounding
    working = _sum(wound.damage, wound.dr, (how.vulnerability, 1), wound.multiplier)
    if how.reduction > 1:
        working += f" / {how.reduction}, rounded up"
    if wound.uncapped > wound.injury:
        working += f" = {wound.uncapped}, capped"
        if wound.injury != how.most:
            working += " for a limb"
    if how.traits:
        working += f", with {listed(f'{TRAITS[t].name} [{TRAITS[t].page}]' for t in how.traits)}"
    major = " It is a major wound." if wound.major else ""
    return f"{place} takes {wound.injury} injury: {working}.{major}"
