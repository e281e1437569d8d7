"""A blow meets a defender: the number to hit, and the defenses, before any die is rolled."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.ledger import Ledger, Line, Modifier, gm_lines, nonzero, rulings_if, total
from mantlet.engine.remarks import Remark, unknown_id
from mantlet.errors import RuleError
from mantlet.gurps.attack.declare import Blow
from mantlet.gurps.attack.defenses import Defender, Offer, Refusal, why_no_db
from mantlet.gurps.attack.feints import feint_resistance
from mantlet.gurps.attack.wounds import Target, target_of
from mantlet.gurps.body import BODY, PIERCING
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.damage_dice import DAMAGE_TYPES, USUAL_CAUSES
from mantlet.gurps.model import Aim, DefenseId, Fighter, GuardAnswer, HouseDefense
from mantlet.gurps.postures import POSTURE_TABLE, posture_of
from mantlet.gurps.resistance import Rider, rider_on
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import Wielded, wield
from mantlet.gurps.traits import TRAITS, lacking

LEAST_SKILL = 3
LEAST_DECEPTIVE_SKILL = 10
MOVE_AND_ATTACK_CAP = 9


class Guard(Struct, frozen=True, cache_hash=True):
    """One who may meet a blow for an ally: the `exchange` as they face it, and their `usual`.

    `number` is their place among the guards who were given, since like fighters share a name.
    """

    exchange: "Exchange"
    usual: GuardAnswer
    number: int

    @property
    def name(self) -> str:
        """Who they are."""
        return self.exchange.defender

    @property
    def tries(self) -> Offer | None:
        """Their usual defense, unless that is to let the blow by."""
        return next((each for each in self.exchange.offers if each.defense == self.usual), None)


class Exchange(Struct, frozen=True, cache_hash=True):
    """One attack, ready to roll.

    It holds only what bears on the dice, so defenders who differ in nothing else, such as the
    wear on their shields, share an exchange and its cached odds. `strayed` is the exchange after
    a miss by 1 that hits the torso, if a house rule tells that apart.
    """

    blow: Blow
    rules: Rules
    lines: Ledger
    cover: Literal["full", "partial"] | None
    cover_penalty: int
    target: Target
    offers: tuple[Offer, ...]
    refusals: tuple[Refusal, ...]
    rulings: tuple[str, ...]
    defender: str
    defends_twice: bool = False
    defender_aims: bool = False
    defender_casts: bool = False
    rider: Rider | None = None
    feint_resistance: int | None = None
    guards: tuple[Guard, ...] = ()
    strayed: "Exchange | None" = None

    @property
    def skill(self) -> int:
        """The attacker's final target."""
        return total(self.lines)

    @property
    def aimed_at(self) -> Aim:
        """The place on the body that the blow is headed for."""
        location = self.blow.attack.location
        return "torso" if location == "shield" else location

    @property
    def guard(self) -> Guard | None:
        """The guard who will step in, unless they choose otherwise."""
        return next((each for each in self.guards if each.tries), None)

    @property
    def may_stray(self) -> bool:
        """Whether a miss by 1 hits the torso."""
        return (place := self.aimed_at) != "random" and BODY[place].strays

    def has(self, defense: DefenseId) -> bool:
        """Whether this defense is on offer."""
        return any(offer.defense == defense for offer in self.offers)

    def offer(self, defense: DefenseId) -> Offer:
        """This defense. Raises RuleError, with the reason, if it is not on offer."""
        for offer in self.offers:
            if offer.defense == defense:
                return offer
        known_defense(defense, self.rules)
        reason = next(each.reason for each in self.refusals if each.defense == defense)
        choices = ", ".join(offer.defense for offer in self.offers)
        refused = f"{defense} is not on offer: {reason}."
        raise RuleError(Remark(refused, f"On offer: {choices}."), "defense")

    def without(self, failed: Offer) -> "Exchange":
        """The exchange once this defense has failed, with only the other kinds on offer."""
        alike = [e.defense for e in self.offers[1:] if e.rule.family == failed.rule.family]
        refusals = (Refusal(each, "the second defense must be of another kind") for each in alike)
        offers = tuple(each.without_effort() for each in self.offers if each.defense not in alike)
        return replace(
            self, offers=offers, refusals=(*self.refusals, *refusals), defends_twice=False
        )


def defense_ids(rules: Rules) -> list[DefenseId]:
    """Every defense that these rules know of, on offer or not."""
    return ["none", *(each.id for each in rules.house.defenses)]


def known_defense(given: str, rules: Rules, key: str = "defense") -> DefenseId:
    """The defense with this id. One that these rules do not know of is refused."""
    if (defense := HouseDefense(given)) not in (known := defense_ids(rules)):
        raise unknown_id("defense", given, known, key)
    return defense


def confront(defender: Fighter, blow: Blow, rules: Rules) -> Exchange:
    """Set a blow against a defender. Raises RuleError if the attack cannot be made."""
    attack, held = blow.attack, wield(defender, rules)
    status = defender.status
    is_walled = attack.direction != "front" and status.post is not None and status.post.is_enclosed
    if is_walled:
        blow = blow.but(direction="front")
    elif attack.direction != "rear" and status.has("back-turned"):
        blow = blow.from_behind()
    _check_location(defender, blow)
    cover, covered_by = _cover(defender, held, blow, rules)
    penalty = held.db if cover == "partial" else 0
    lines = blow.lines + _target_lines(defender, held, blow, rules)
    lines += nonzero(Line(covered_by, -penalty))
    if blow.stance:
        lines += rules.house.lines(["attack"], blow.occasion(blow.stance))
        blow = _with_house_damage(blow, rules)
    if blow.on_the_move and total(lines) > MOVE_AND_ATTACK_CAP:
        lines += (Line("move-and-attack", MOVE_AND_ATTACK_CAP - total(lines), "9 at most"),)
    _check_skill(total(lines), blow)

    offers, refusals = Defender(defender, held, blow, rules).consider_all()
    borne = {
        "full-cover-front": held.full_cover,
        "hunker-partial": covered_by == "hunker-partial",
        "groin": attack.location == "groin",
        "random-low-target": attack.location == "random" and _is_low(defender, blow, rules),
        "second-defense": status.maneuver == "all-out-defense-double",
        "large-area-eye": bool(blow.engulfs),
        "magic-db": status.conditions and STOCK.lines(status.conditions, "db"),
        "causes": _turns_on_cause(defender, blow),
        "wall-front": is_walled,
    }
    exchange = Exchange(
        blow=blow,
        rules=rules,
        lines=lines,
        cover=cover,
        cover_penalty=penalty,
        target=target_of(defender, rules),
        offers=offers,
        refusals=refusals,
        rulings=blow.rulings + held.rulings + rulings_if(borne),
        defender=defender.name,
        defends_twice=bool(borne["second-defense"]),
        defender_aims=status.study is not None and status.study.how == "aim",
        defender_casts=status.casting is not None,
        rider=rider_on(defender, blow.on_hit, blow.by) if blow.on_hit else None,
        feint_resistance=None if blow.feint_skill is None else feint_resistance(defender, rules),
    )
    if rules.parts and rules.house.minds_location and exchange.may_stray:
        blow = _with_house_damage(blow.but(location="torso"), rules)
        offers, refusals = Defender(defender, held, blow, rules).consider_all()
        strayed = replace(exchange, blow=blow, offers=offers, refusals=refusals)
        return replace(exchange, strayed=strayed)
    return exchange


def _with_house_damage(blow: Blow, rules: Rules) -> Blow:
    if blow.stance is None:
        return blow
    return blow.with_house_damage(rules.house.lines(["damage"], blow.occasion(blow.stance)))


def feinted(exchange: Exchange, penalty: int) -> Exchange:
    """The exchange once the Feint that opens it has won this penalty."""
    won = Modifier("Feint", -penalty, "defense")
    attack, lines = exchange.blow.attack, nonzero(*gm_lines([won], "defense"))
    attack = replace(attack, modifiers=(*attack.modifiers, won)) if penalty else attack
    offers = (replace(e, lines=e.lines + lines) if e.lines else e for e in exchange.offers)
    blow = replace(exchange.blow, attack=attack, feint_skill=None)
    strayed = exchange.strayed and feinted(exchange.strayed, penalty)
    return replace(
        exchange, blow=blow, offers=tuple(offers), feint_resistance=None, strayed=strayed
    )


def _turns_on_cause(defender: Fighter, blow: Blow) -> bool:
    """Whether the blow's cause is taken from its type, and the defender's DR asks for one."""
    damage = blow.damage
    presumed = damage is not None and damage.cause is None and damage.type in USUAL_CAUSES
    return presumed and any(threat not in DAMAGE_TYPES for threat in defender.armor.versus)


def _cover(
    defender: Fighter, held: Wielded, blow: Blow, rules: Rules
) -> tuple[Literal["full", "partial"] | None, str]:
    """How far the shield hides its bearer, and the rule by which it does so in part."""
    attack = blow.attack
    facing = attack.direction == "front" and attack.location != "shield"
    if held.full_cover or not held.db:
        return "full" if facing and held.full_cover else None, ""
    if facing and posture_of(defender, rules) == "hunkered":
        return "partial", "hunker-partial"
    if (attack.shield_cover or rules.house.shield_cover) and not why_no_db(blow, rules):
        return "partial", "shield-cover"
    return None, ""


def _is_low(defender: Fighter, blow: Blow, rules: Rules) -> bool:
    hidden = blow.attack.location in ("torso", "groin", "leg", "random")
    return hidden and not blow.melee and POSTURE_TABLE[posture_of(defender, rules)].as_target != 0


def _target_lines(defender: Fighter, held: Wielded, blow: Blow, rules: Rules) -> Ledger:
    location, posture = blow.attack.location, posture_of(defender, rules)
    aim, size = 0, Line("target-size", defender.sm)
    if location == "shield":
        size = Line("shield-sm", held.shield_sm)
    elif location != "random":
        aim = BODY[location].to_hit
    relative, low = blow.melee and "relative-size" in rules.on, _is_low(defender, blow, rules)
    return (blow.study_lines if blow.studied in (None, defender.name) else ()) + nonzero(
        Line("location", aim, location),
        size,
        Line("relative-size", -blow.sm if relative else 0, f"{blow.sm:+}"),
        Line("target-posture", POSTURE_TABLE[posture].as_target if low else 0, posture),
    )


def _check_location(defender: Fighter, blow: Blow) -> None:
    if reason := _why_not_there(defender, blow):
        raise RuleError(reason, "attack.location")


def _why_not_there(defender: Fighter, blow: Blow) -> str:
    location, damage = blow.attack.location, blow.damage
    if location == "shield":
        gone = defender.shield is None or defender.status.shield.state in ("dropped", "destroyed")
        return f"{defender.name} holds no shield to strike at." if gone else ""
    if location == "random":
        return ""
    if trait := lacking(defender.traits, location):
        return f"{defender.name} has no {location} to aim at ({TRAITS[trait.id].name})."
    if BODY[location].piercing_only and damage and damage.type not in PIERCING:
        return (
            f"only impaling and piercing attacks can aim at the {location}, and this is {damage}."
        )
    if location == "eye" and blow.attack.direction == "rear":
        return "the eye cannot be aimed at from behind."
    return ""


def _check_skill(skill: int, blow: Blow) -> None:
    if blow.attack.deceptive and skill < LEAST_DECEPTIVE_SKILL:
        raise RuleError(
            f"a Deceptive Attack must leave skill at 10 or more, and this leaves {skill}.",
            "attack.deceptive",
        )
    if skill < LEAST_SKILL:
        raise RuleError(
            f"{blow.by}'s skill comes to {skill}, and an attack below skill 3 cannot be made."
        )
