"""Short summaries of a fighter's combat statistics."""

from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.engine.ledger import total
from mantlet.engine.powers import uses_left
from mantlet.gurps.attack.wounds import target_of
from mantlet.gurps.model import DefenseId
from mantlet.gurps.model import Fighter as GurpsFighter
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.gurps.scores import plain_defenses
from mantlet.gurps.shields import shield_of
from mantlet.narration.abilities import abilities
from mantlet.narration.gurps.names import trait_name
from mantlet.narration.osr.names import saves_line
from mantlet.narration.words import listed, plural, with_uses
from mantlet.osr.attack.declare import Blow, armed_for, with_abilities
from mantlet.osr.attack.odds import confront
from mantlet.osr.games import BOOK_SHIELD
from mantlet.osr.model import UNNAMED, Attack, Status
from mantlet.osr.model import Fighter as OsrFighter
from mantlet.osr.rules import Rules as OsrRules
from mantlet.scenario import AnyAttack, AnyFighter, AnyRules

_MOST_ATTACKS = 3


def to_hit(bonus: int, rules: OsrRules) -> str:
    """An attack bonus such as `+2`, or its THAC0 if the table uses descending AC."""
    return str(rules.base.pivot - bonus) if rules.descending else f"{bonus:+}"


def printed_ac(fighter: OsrFighter) -> int:
    """Ascending AC as a sheet has it, with the book's bonus for a shield."""
    return fighter.ac + max((BOOK_SHIELD + each.plus for each in fighter.shields), default=0)


def numbers(fighter: AnyFighter, rules: AnyRules) -> list[str]:
    """The lines of a fighter's card on the page: defenses, attacks, traits and abilities."""
    if isinstance(fighter, GurpsFighter) and isinstance(rules, GurpsRules):
        lines = _gurps(fighter, rules)
    else:
        assert isinstance(fighter, OsrFighter)
        assert isinstance(rules, OsrRules)
        scores = [
            _ac_in_play(fighter, rules) + _ac_from_conditions(fighter, rules),
            *_osr_scores(fighter, rules),
        ]
        ways = (way for way in fighter.every_way if way.routine or way.name != UNNAMED)
        attacks = [f"{way.name} {_routine(fighter.attacking(way), rules)}" for way in ways]
        lines = [" · ".join(scores), _attacks(attacks)]
    lines += abilities(fighter.but(conditions=()))  # the card has its own marks for those
    return [line for line in lines if line]


def powers_left(fighter: AnyFighter) -> str:
    """A card's line of powers. All that have limited uses are named, with what is left of them."""
    left = {p.name: uses_left(fighter.status.used, p.name, p.uses) for p in fighter.powers}
    named = [with_uses(name, count) for name, count in left.items() if count is not None]
    others = [name for name, count in left.items() if count is None]
    if len(others) > _MOST_ATTACKS:
        others = [plural(len(others), "other power" if named else "power")]
    return "; ".join([*named, *others])


def described(fighter: AnyFighter, rules: AnyRules, attack: AnyAttack | None = None) -> str:
    """A one-line summary for the lab, with this attack or else the fighter's usual one."""
    if isinstance(fighter, GurpsFighter) and isinstance(rules, GurpsRules):
        shield = shield_of(fighter, rules)
        parts = [
            f"HP {fighter.hp_left}",
            f"HT {fighter.ht}",
            f"SM {fighter.sm:+}" if fighter.sm else "",
        ]
        parts += _gurps(fighter, rules)
        parts += (
            [f"{shield.name} (DB {shield.db}, DR {shield.dr}, HP {shield.hp})"] if shield else []
        )
    else:
        assert isinstance(fighter, OsrFighter)
        assert isinstance(rules, OsrRules)
        fighter = armed_for(fighter, attack) if isinstance(attack, Attack) else fighter
        shields = " and ".join(map(str, fighter.shields))
        usual = fighter.every_way[0]
        parts = [
            f"{fighter.hp if fighter.hp.pools else fighter.hp_left} hp",
            f"AC {rules.shown_ac(fighter.ac)}" + (f" before a {shields}" if shields else ""),
            f"{usual.name} {_routine(fighter, rules)}" if usual.routine else "No attack",
            *(each for each in _osr_scores(fighter, rules) if shields or each != "No save"),
        ]
    parts += [each.removesuffix(".") for each in abilities(fighter)]
    parts += [f"Guards {listed(fighter.guards)}"] if fighter.guards else []
    parts += [f"In a {fighter.formation}"] if fighter.formation else []
    return " · ".join(filter(None, parts))


def gurps_scores(fighter: GurpsFighter, rules: GurpsRules) -> str:
    """The defenses that are on offer at this moment, and DR."""
    offers = plain_defenses(fighter, rules)
    parry: DefenseId = "parry" if "parry" in offers else "unarmed-parry"
    shown = ("dodge", "block", parry, *(d.id for part in rules.parts for d in part.defenses))
    scores = [f"{offers[each].rule.name} {offers[each].target}" for each in shown if each in offers]
    scores.append(_torso_dr(fighter))
    scores += [f"Morale {fighter.morale}"] if fighter.morale else []
    return " · ".join(scores)


def _gurps(fighter: GurpsFighter, rules: GurpsRules) -> list[str]:
    traits = [
        *(["Combat Reflexes"] if fighter.combat_reflexes else []),
        *(["Shield-Wall Training"] if fighter.shield_wall_training else []),
        *map(trait_name, fighter.traits),
    ]
    armed = (w for w in fighter.weapons if w.damage and not w.stowed)
    attacks = _attacks([f"{w.name} {w.skill}, {w.damage}" for w in armed])
    return [gurps_scores(fighter, rules), attacks, ", ".join(traits)]


def _torso_dr(fighter: GurpsFighter) -> str:
    armor, wards = fighter.armor, total(target_of(fighter).wards)
    dr = max(0, armor.at("torso") + wards)
    limited = ", ".join(
        f"{max(0, armor.against(threat, 'torso') + wards)} vs. {threat}"
        for threat, extra in armor.versus.items()
        if extra.get("torso")
    )
    return f"DR {dr} ({limited})" if limited else f"DR {dr}"


def _attacks(attacks: list[str]) -> str:
    more = len(attacks) - _MOST_ATTACKS
    shown = [*attacks[:_MOST_ATTACKS], f"and {more} more"] if more > 0 else attacks
    return "; ".join(shown) or "No attack"


def _ac_from_conditions(fighter: OsrFighter, rules: OsrRules) -> str:
    bonus = total(rules.base.stock.lines(fighter.status.conditions, "defense"))
    return f", {abs(bonus)} {'better' if bonus > 0 else 'worse'} for now" if bonus else ""


def _ac_in_play(fighter: OsrFighter, rules: OsrRules) -> str:
    if not fighter.shields_held:
        return f"AC {rules.shown_ac(fighter.ac)}"
    printed, blow = printed_ac(fighter), Blow("", Dice(), (), "melee", fighter.size, Attack())
    in_play = total(
        confront(replace(fighter, status=Status(post=fighter.status.post)), blow, rules).ac_lines
    )
    under_rule = "" if in_play == printed else f" ({rules.shown_ac(in_play)} under this rule)"
    return f"AC {rules.shown_ac(printed)} with shield{under_rule}"


def _osr_scores(fighter: OsrFighter, rules: OsrRules) -> list[str]:
    scores = {
        f"Save {saves}" if (saves := saves_line(fighter)) else "No save": True,
        f"Morale {fighter.morale}": fighter.morale,
        f"Size {fighter.size:+}": fighter.size,
        f"Level {fighter.level}": "level" in rules.reads and fighter.shields,
        "Slow": fighter.slow,
    }
    return [score for score, shown in scores.items() if shown]


def _routine(fighter: OsrFighter, rules: OsrRules) -> str:
    if not fighter.routine:
        return "(dice to be given)"
    way = with_abilities(fighter, rules.base)
    bonus = f"{'THAC0 ' if rules.descending else ''}{to_hit(way.attack_bonus, rules)}"
    kind = "" if fighter.kind == "melee" else f" ({fighter.kind})"
    dice = "/".join("its hit points" if each.by_hp else str(each.damage) for each in way.routine)
    return f"{dice}{kind}" if fighter.kind == "magic" else f"{bonus}, {dice}{kind}"
