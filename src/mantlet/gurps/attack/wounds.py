"""The injury when damage reaches one place on a body, with whatever that body's traits change."""

from functools import lru_cache

from msgspec import Struct

from mantlet.engine.ledger import Ledger, Line, nonzero, total
from mantlet.gurps.attack.criticals import ORDINARY, Critical
from mantlet.gurps.body import (
    BODY,
    FLESH,
    MALE_GROIN_KNOCKDOWN,
    PIERCING,
    BodyPart,
    Ratio,
    is_major,
)
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.damage_dice import USUAL_CAUSES, Damage, DamageType
from mantlet.gurps.model import Armor, Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import shield_of
from mantlet.gurps.traits import TRAITS, Traits, having, lacking

AS_IT_IS: Ratio = (1, 1)
_THE_BOOK = Rules(on=())


class Obstacle(Struct, frozen=True):
    """A shield or weapon, as something to damage. One that works `as_armor` takes none."""

    name: str
    dr: int
    hp: int
    as_armor: bool = False


class Target(Struct, frozen=True, cache_hash=True):
    """A defender as damage sees them. Of their wounds it holds only whether they `stay_whole`.

    `wards` are the DR that conditions add. Any blow that lands ends the daze of one who `rouses`.
    """

    hp: int
    st: int
    armor: Armor
    shield: Obstacle | None
    weapon: Obstacle | None
    traits: Traits = ()
    male: bool = False
    stay_whole: bool = False
    wards: Ledger = ()
    rouses: bool = False


class Impact(Struct, frozen=True, cache_hash=True):
    """A blow as damage sees it. `boost` is the GM's own result, in place of any table's.

    At the torso, a large-area blow also meets the DR of the places that it `engulfs`.
    """

    damage: Damage
    from_behind: bool = False
    area: bool = False
    shoves: bool = True
    exploits: tuple[str, ...] = ()
    boost: Critical | None = None
    engulfs: tuple[BodyPart, ...] = ()


class Wounding(Struct, frozen=True):
    """How one kind of blow wounds one place on one body, and the traits that have a say in it.

    `knockdown` modifies that roll after a major wound. Where it is `tender`, any shock calls for
    the roll, and where it is `agonizing` shock is doubled. `dr_lines` sum to the DR that it meets.
    """

    counts_as: BodyPart = "torso"
    multiplier: Ratio = AS_IT_IS
    vulnerability: int = 1
    reduction: int = 1
    most: int | None = None
    cripples_at: int = 0
    knockdown: int = 0
    tender: bool = False
    agonizing: bool = False
    traits: tuple[str, ...] = ()
    dr_lines: Ledger = ()


class Wound(Struct, frozen=True):
    """Damage that reached one part of the body. `uncapped` is the injury before any cap."""

    part: BodyPart
    damage: int
    dr: int
    multiplier: Ratio
    uncapped: int
    injury: int
    crippled: bool
    major: bool = False
    wounding: Wounding = Wounding()


def target_of(fighter: Fighter, rules: Rules = _THE_BOOK) -> Target:
    """A fighter as damage sees them now. The `rules` bear only on the shield."""
    shield, weapon = shield_of(fighter, rules), fighter.parrying_weapon
    as_armor = bool(rules.parts) and rules.house.shield_as_armor
    return Target(
        fighter.hp,
        fighter.strength,
        fighter.armor,
        Obstacle(shield.name, shield.dr, shield.hp, as_armor) if shield else None,
        Obstacle(weapon.item, weapon.dr, weapon.hp) if weapon else None,
        fighter.traits,
        fighter.male,
        fighter.stays_whole,
        STOCK.lines(fighter.status.conditions, "dr"),
        fighter.status.has("ends-when-struck"),
    )


def through(damage: int, dr: int, multiplier: Ratio, vulnerability: int = 1) -> int:
    """What gets past DR, multiplied and rounded down, and at least 1 if any does."""
    if damage <= dr:
        return 0
    return max(1, (damage - dr) * vulnerability * multiplier[0] // multiplier[1])


def _counted_as(part: BodyPart, damage_type: DamageType, traits: Traits) -> tuple[BodyPart, str]:
    """The place that this one is wounded as, and the trait that makes it so, if that matters."""
    if damage_type == "tox" and BODY[part].vital:
        return "torso", ""
    for held in traits:
        if (other := TRAITS[held.id].counts_as.get(part, part)) != part:
            place = BODY[part]
            return other, held.id if place.knockdown or damage_type in place.wounding else ""
    return part, ""


def _multiplier(part: BodyPart, damage_type: DamageType, traits: Traits) -> tuple[Ratio, str]:
    """The wounding multiplier (B379, B398), and the trait that sets it."""
    place = BODY[part]
    usual = place.wounding.get(damage_type) or FLESH.get(damage_type, AS_IT_IS)
    for held in () if place.vital else traits:
        if own := TRAITS[held.id].wounding.get(damage_type):
            return own, held.id if own != usual else ""
    return usual, ""


def _dr_lines(target: Target, part: BodyPart, damage: Damage) -> Ledger:
    """The DR of one place against this damage, before any armor divisor."""
    armor = target.armor
    against = " and ".join(threat for threat in damage.threats if threat in armor.versus)
    counts_as, _ = _counted_as(part, damage.type, target.traits)
    lines = (
        Line("dr", armor.at(part)),
        *target.wards,
        *nonzero(
            Line("limited-dr", armor.at(part, damage.type, damage.cause) - armor.at(part), against),
            Line("skull-dr", BODY[counts_as].dr),
        ),
    )
    return (*lines, Line("dr-floor", -total(lines))) if target.wards and total(lines) < 0 else lines


def _large_area(target: Target, torso_dr: int, impact: Impact) -> Ledger:
    """What takes the torso's DR to its mean with the lowest elsewhere, rounded up (B400)."""
    elsewhere = {
        part: total(_dr_lines(target, part, impact.damage))
        for part in impact.engulfs
        if not lacking(target.traits, part)
    }
    weakest = min(elsewhere, key=elsewhere.__getitem__)
    mean = -(-(torso_dr + elsewhere[weakest]) // 2)
    detail = f"DR {elsewhere[weakest]} at the {weakest.replace('-', ' ')}"
    return nonzero(Line("large-area", mean - torso_dr, detail))


def _exploited(impact: Impact) -> tuple[str, ...]:
    """The vulnerabilities that a blow finds. One to `burn` is to fire, so cold misses it."""
    damage = impact.damage
    usual = USUAL_CAUSES.get(damage.type)
    threats = damage.threats if usual in (None, *damage.threats) else damage.threats[1:]
    return *threats, *impact.exploits


@lru_cache(maxsize=4096)
def wounding(target: Target, part: BodyPart, impact: Impact) -> Wounding:
    """How this blow wounds this place."""
    traits, damage_type = target.traits, impact.damage.type
    counts_as, moved_by = _counted_as(part, damage_type, traits)
    multiplier, multiplied_by = _multiplier(counts_as, damage_type, traits)
    dr_lines, causes = _dr_lines(target, part, impact.damage), _exploited(impact)
    if impact.engulfs and part == "torso":
        dr_lines += _large_area(target, total(dr_lines), impact)
    weakness = max((h for h in traits if h.cause in causes), key=lambda h: h.level, default=None)
    shapeless, reduction = having(traits, "shapeless"), having(traits, "divides-injury")
    brainless = having(traits, "no-brain") if counts_as == "face" else None
    knockdown = 0 if brainless else BODY[counts_as].knockdown
    male_groin = target.male and counts_as == "groin"
    others = (held.id for held in (weakness, reduction, shapeless, brainless) if held)
    return Wounding(
        counts_as,
        multiplier,
        weakness.level if weakness else 1,
        reduction.level if reduction else 1,
        most=(1 if damage_type in PIERCING else 2) if shapeless and not impact.area else None,
        cripples_at=0 if shapeless else BODY[part].cripples_at,
        knockdown=MALE_GROIN_KNOCKDOWN if male_groin else knockdown,
        tender=bool(knockdown),
        agonizing=male_groin and damage_type == "cr",
        traits=tuple(dict.fromkeys(filter(None, (moved_by, multiplied_by, *others)))),
        dr_lines=dr_lines,
    )


def wound(
    target: Target, part: BodyPart, amount: int, impact: Impact, critical: Critical = ORDINARY
) -> Wound:
    """The injury when this much damage reaches this place."""
    how = wounding(target, part, impact)
    dr = critical.against(impact.damage.against(total(how.dr_lines)))
    uncapped = -(-through(amount, dr, how.multiplier, how.vulnerability) // how.reduction)
    injury, crippled, major = _severity(target, part, uncapped, how)
    major = major or (critical.major and injury > 0)
    return Wound(part, amount, dr, how.multiplier, uncapped, injury, crippled, major, how)


def bare_wound(target: Target, part: BodyPart, amount: int) -> Wound:
    """Injury that comes from no blow, such as a fall's, and so meets no DR or multiplier."""
    how = Wounding(cripples_at=0 if having(target.traits, "shapeless") else BODY[part].cripples_at)
    return Wound(part, amount, 0, AS_IT_IS, amount, *_severity(target, part, amount, how), how)


def _severity(target: Target, part: BodyPart, injury: int, how: Wounding) -> tuple[int, bool, bool]:
    """As much of this injury as one blow can do here; whether it cripples; whether it is major."""
    injury, crippled = min(injury, how.most or injury), False
    if how.cripples_at and injury >= (enough := target.hp // how.cripples_at + 1):
        injury, crippled = enough if BODY[part].limb else injury, not target.stay_whole
    return injury, crippled, crippled or is_major(injury, target.hp)
