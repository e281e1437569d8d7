"""What an attack leaves behind, reduced to the facts that change the defender."""

from typing import Literal

from msgspec import Struct

from mantlet.gurps.attack.damage import Harm
from mantlet.gurps.attack.rolls import Contact, DefenseRoll
from mantlet.gurps.attack.to_hit import Exchange
from mantlet.gurps.attack.wounds import Target
from mantlet.gurps.body import BODY, BodyPart
from mantlet.gurps.model import BARE_HANDS, DefenseOption
from mantlet.gurps.resistance import Rider
from mantlet.gurps.status import Family
from mantlet.gurps.traits import having

Mishap = Literal["falls", "shield-unready", "weapon-unready", "weapon-breaks"]


class Spent(Struct, frozen=True, cache_hash=True):
    """What defending used up, and what went wrong with it.

    `fumbled_parry` calls for a table, `aim` is lost, and `increased` has had All-Out Defense's +2.
    `options` were used with it, and it `distracts` one who is concentrating. `fatigue` is the FP
    that the defense itself cost. A `dodge` is noted only if a rule counts them.
    """

    block: bool = False
    parry: str | None = None
    retreat: str | None = None
    mishap: Mishap | None = None
    fumbled_parry: bool = False
    aim: bool = False
    increased: Family | None = None
    options: tuple[DefenseOption, ...] = ()
    distracts: bool = False
    fatigue: int = 0
    dodge: bool = False


class Toll(Struct, frozen=True, cache_hash=True):
    """What the damage did. `knockdown` is the modifier to that roll, if one is due.

    `agony` doubles shock and its limit. `struck` is set only where it ends a daze. The rest comes
    of a critical hit.
    """

    injury: int = 0
    major: bool = False
    knockdown: int | None = None
    crippled: tuple[BodyPart, ...] = ()
    shield_damage: int = 0
    weapon_damage: int = 0
    knockback: int = 0
    agony: bool = False
    numbed: BodyPart | None = None
    drops: Literal["weapon", "everything"] | None = None
    loses_turn: bool = False
    struck: bool = False


class Effect(Struct, frozen=True, cache_hash=True):
    """Everything that one attack does to its target. A `rider` has yet to be resisted."""

    spent: Spent = Spent()
    toll: Toll = Toll()
    rider: Rider | None = None


def effect_of(exchange: Exchange, spent: Spent, toll: Toll) -> Effect:
    """What an attack leaves behind. What it carries follows only a wound."""
    return Effect(spent, toll, exchange.rider if toll.injury else None)


NOTHING_SPENT = Spent()


def shock_from(injury: int, hp: int) -> int:
    """The shock penalty that this injury brings, before traits and its limit (B419)."""
    return injury // max(1, hp // 10)


def spent_by(exchange: Exchange, contact: Contact) -> Spent:
    """What the defenses that were tried cost the defender, whatever the damage."""
    spent = NOTHING_SPENT
    for tried in contact.tried:
        if tried.offer.defense != "none":
            spent = _and_then(spent, exchange, tried, contact)
    return spent


def _and_then(spent: Spent, exchange: Exchange, tried: DefenseRoll, contact: Contact) -> Spent:
    offer, weapon, rules = tried.offer, exchange.target.weapon, exchange.rules
    family, fumbled = offer.rule.family, tried.fumbled
    parry = BARE_HANDS if offer.rule.like == "unarmed-parry" else spent.parry
    if weapon and offer.rule.like == "parry":
        parry = weapon.name
    weapon_struck = contact.landing is not None and contact.landing.on == "weapon"
    mishap = spent.mishap
    if contact.weapon_breaks:
        mishap = "weapon-breaks"
    elif weapon_struck and (contact.guard == "failed" or rules.rulings.unready_on_success):
        mishap = "weapon-unready"
    elif fumbled and family != "parry":
        mishap = "falls" if family == "dodge" else "shield-unready"
    return Spent(
        spent.block or family == "block",
        parry,
        exchange.blow.foe if offer.retreats else spent.retreat,
        mishap,
        spent.fumbled_parry or (fumbled and family == "parry" and "critical-tables" in rules.on),
        exchange.defender_aims,
        family if offer.increased else None,
        spent.options + offer.options,
        exchange.defender_casts,
        spent.fatigue + offer.rule.cost,
        spent.dodge or (family == "dodge" and bool(rules.house.further_dodges)),
    )


def toll_of(harm: Harm, target: Target) -> Toll:
    """The sum of what a damage roll did."""
    injury, major, agony, numbed, due = 0, False, False, None, []
    critical, feels = harm.critical, not having(target.traits, "no-shock")
    for wound in harm.wounds:
        how = wound.wounding
        injury += wound.injury
        major |= wound.major
        if wound.major:
            due.append(how.knockdown)
        elif how.tender and feels and shock_from(wound.injury, target.hp):
            due.append(0)
        if wound.injury and (how.agonizing or critical.hits_a_nerve):
            agony = True
            can_numb = BODY[wound.part].limb and how.cripples_at and not target.stay_whole
            numbed = wound.part if can_numb and not wound.crippled else None
    dent = harm.dent
    return Toll(
        injury,
        major,
        min(due, default=None),
        tuple(wound.part for wound in harm.wounds if wound.crippled),
        dent.loss if dent and dent.what == "shield" else 0,
        dent.loss if dent and dent.what == "weapon" else 0,
        harm.knockback,
        agony,
        numbed,
        critical.drops,
        critical.loses_turn,
        target.rouses and bool(harm.wounds),
    )
