"""One GURPS fighter's card."""

from collections.abc import Iterator

from msgspec.structs import replace

from mantlet.gurps.attack.damage import cover_of
from mantlet.gurps.attack.defenses import Offer
from mantlet.gurps.attack.weapons import attack_names, take_up, why_unusable
from mantlet.gurps.attack.wounds import Obstacle, target_of
from mantlet.gurps.checks import THREE_DICE, succeeds
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.model import Attack, DefenseId, Fighter, Weapon
from mantlet.gurps.rules import Rules
from mantlet.gurps.scores import plain_defenses
from mantlet.gurps.shields import wield
from mantlet.gurps.status import Posture, Wear
from mantlet.gurps.traits import TRAITS
from mantlet.gurps.turn import GurpsTurns
from mantlet.narration.figures import gurps_scores
from mantlet.narration.gurps.names import trait_name
from mantlet.narration.gurps.sentences import rule_line
from mantlet.narration.gurps.status import marks
from mantlet.narration.gurps.weapons import range_text
from mantlet.narration.words import left_of
from mantlet.render import foundry
from mantlet.render.document import Boxes, Bullets, Cell, Element, Grid, Text
from mantlet.render.drawbacks import drawbacks
from mantlet.render.replies.cards import GurpsCard

_POSTURES: dict[Posture, str] = {
    "standing": "Stand",
    "crouching": "Crouch",
    "kneeling": "Kneel, sit",
    "lying": "Lie",
}
_SHORT = {
    "unarmed-parry": "Bare hands",
    "desperate-block": "Desp. Block",
    "desperate-parry": "Desp. Parry",
    "desperate-unarmed": "Desp. 2 limbs",
}
_MOST_WEAPONS = 2
_ONLY_NOW = "Only “Now” counts stun, and what this turn has used."


def rules_blocks(rules: Rules) -> list[Element]:
    """How to read the cards, and the house rules in a few lines."""
    if rules.edition == 3:
        return [
            Text(f"Numbers are against the front, with armor and shield PD. {_ONLY_NOW}", "aside")
        ]
    lines = [
        "Numbers are against the front, with DB. From the side -2; bare hands against a swing -3 "
        "without Judo or Karate. A roll in (brackets) succeeds only by DB, and strikes the shield. "
        f"{_ONLY_NOW} A rush or slam is at full Move."
    ]
    if "desperate" in rules.on:
        lines.append(
            "Desperate: the shield, weapon or limb takes the hit on every success. On a failure "
            "the attacker picks the target, that thing, or the arm. Parries gain more against "
            "smaller foes. A limb's cover is HP/2 plus twice its DR."
        )
    lines += (f"{part.name}: {rule_line(part)}" for part in rules.parts)
    interposes = any(each.interposes for part in rules.parts for each in part.defenses)
    if interposes or {"desperate", "shield-damage"} & set(rules.on):
        lines.append(
            "Struck gear loses damage - DR (cut x1.5, imp x1/2, pi x1/5). Damage over its cover DR "
            "passes on; through a shield, 1-2 on 1d is the arm. At 0 HP, roll HT 12 each turn."
        )
    return [Bullets(lines, tone="aside")]


def strikes_shield(offer: Offer) -> list[int]:
    """The rolls on which this defense succeeds only by DB."""
    target = offer.target
    return [
        r for r in THREE_DICE.faces if succeeds(r, target) and not succeeds(r, target - offer.db)
    ]


def _cell(offer: Offer | None, fourth: bool) -> str:
    if offer is None:
        return "-"
    rolls = strikes_shield(offer) if fourth else []
    span = f"{rolls[0]}-{rolls[-1]}" if len(rolls) > 1 else "".join(map(str, rolls))
    return f"{offer.target} ({span})" if span else str(offer.target)


def _between_turns(fighter: Fighter) -> Fighter:
    """The fighter with all that lasts, and without stun or what this turn has used up."""
    conditions = STOCK.without(fighter.status.conditions, "helpless")  # or there are no numbers
    return GurpsTurns.renew(fighter).but(
        maneuver="attack", posture="standing", fallen=False, stunned=False, out=None, shock=0,
        study=None, conditions=STOCK.without(conditions, "defends-as-stunned"),
    )  # fmt: skip


def card(fighter: Fighter, rules: Rules) -> tuple[list[Element], GurpsCard]:
    """The fighter's defenses now and by posture, their attacks, and boxes to tick off."""
    fourth, steady = rules.edition == 4, _between_turns(fighter)
    posed = {posture: steady.but(posture=posture) for posture in _POSTURES}
    offers = {posture: plain_defenses(each, rules) for posture, each in posed.items()}
    held = {posture: wield(each, rules) for posture, each in posed.items()}
    rows: list[list[Cell]] = [
        [
            _SHORT.get(rule.id, rule.name),
            *(_cell(offers[p].get(rule.id), fourth) for p in _POSTURES),
        ]
        for rule in rules.house.defenses
        if any(rule.id in each for each in offers.values())
    ]
    has_shield = not held["standing"].useless
    if has_shield:
        rows.insert(0, ["DB" if fourth else "PD", *(str(each.db) for each in held.values())])
    attacks = [_attack(steady, name, rules) for name in dict.fromkeys(attack_names(steady, rules))]
    blocks: list[Element] = [Text(f"Now: {gurps_scores(fighter, rules)}")]
    blocks += [Grid(["", *_POSTURES.values()], rows)] if rows else []
    blocks += [Text(_drawbacks(steady, rules), "aside")] if has_shield else []
    blocks += [Bullets(attacks, lead="Attacks:")] if attacks else []
    if traits := [f"{trait_name(each)}: {TRAITS[each.id].text}" for each in fighter.traits]:
        blocks.append(Bullets(traits, tone="aside"))

    gear = _gear(fighter, rules) if fourth else []
    blocks += [*_reserves(fighter), *(_gear_boxes(each, wear) for each, wear in gear)]
    data: GurpsCard = {
        "postures": {
            posture: {
                "db": held[posture].db,
                "defenses": {
                    name: {"target": offer.target, "strikes_shield": strikes_shield(offer)}
                    for name, offer in offers[posture].items()
                },
            }
            for posture in _POSTURES
        },
        "gear": [
            {
                "name": each.name,
                "dr": each.dr,
                "hp": each.hp,
                "cover_dr": cover_of(each),
                "hp_left": each.hp - wear.damage,
                "state": wear.state,
            }
            for each, wear in gear
        ],
        "traits": list(map(trait_name, fighter.traits)),
        "attacks": attacks,
        "marks": marks(fighter, rules),
        "foundry": _foundry(fighter, plain_defenses(fighter, rules)),
    }
    return blocks, data


def _drawbacks(fighter: Fighter, rules: Rules) -> str:
    standing, low = (
        drawbacks(wield(fighter.but(posture=p), rules)) for p in ("standing", "crouching")
    )
    parts = [f"Standing: {'; '.join(standing)}."] if standing else []
    if low != standing:
        parts.append(f"Low behind it: {'; '.join(low) or 'no drawback'}.")
    if "posture" in rules.on:
        hunkered = wield(fighter.but(posture="hunkered"), rules)
        cover = "full cover" if hunkered.full_cover else f"attacks are at -{hunkered.db}"
        parts.append(f"Hunkered: {cover}, and no defense.")
    return " ".join(parts)


def _attack(fighter: Fighter, name: str, rules: Rules) -> str:
    """An attack's skill and damage, and what else is to be known before choosing it."""
    weapon, _ = take_up(fighter, Attack(weapon=name), wield(fighter, rules), rules)
    serves_alone, serves_beside = (
        not wield(replace(fighter, weapons=weapons).but(in_hand=weapon.item), rules).useless
        for weapons in ((), (weapon,))
    )
    ranges = range_text(weapon)
    unusable = why_unusable(fighter, weapon)
    notes = {
        f"Acc {weapon.acc}": weapon.acc,
        f"range {ranges}": ranges,
        "two hands": weapon.two_handed,
        "puts the shield out of use": serves_alone and not serves_beside,
        "stowed": weapon.stowed and fighter.status.in_hand != weapon.item,
        unusable: unusable,
    }
    noted = ", ".join(note for note, applies in notes.items() if applies)
    return f"{weapon.name} {weapon.skill}, {weapon.damage}" + (f" ({noted})" if noted else "")


def _reserves(fighter: Fighter) -> Iterator[Boxes]:
    status, fp, energy = fighter.status, fighter.full_fp, fighter.energy_reserve
    hp = left_of(fighter.hp, status.injury)
    yield Boxes(f"HP {hp}, SM {fighter.sm:+}", fighter.hp, status.injury)
    if fp and (status.fatigue or any(each.cost for each in fighter.powers)):
        yield Boxes(f"FP {left_of(fp, status.fatigue)}", fp, status.fatigue)
    if energy:
        yield Boxes(f"Energy Reserve {left_of(energy, status.drained)}", energy, status.drained)


def _gear(fighter: Fighter, rules: Rules) -> list[tuple[Obstacle, Wear]]:
    """The shield, the main parrying weapons, and any other that has been damaged."""
    shield, status, items = target_of(fighter, rules).shield, fighter.status, dict[str, Weapon]()
    for weapon in (fighter.parrying_weapon, *fighter.weapons):
        if weapon is None:
            continue
        if (weapon.can_parry and len(items) < _MOST_WEAPONS) or status.wear(weapon.item).damage:
            items.setdefault(weapon.item, weapon)
    gear = [(shield, status.shield)] if shield else []
    return gear + [(Obstacle(w.item, w.dr, w.hp), status.wear(w.item)) for w in items.values()]


def _gear_boxes(gear: Obstacle, wear: Wear) -> Element:
    if wear.state == "destroyed":
        return Text(f"{gear.name}: destroyed")
    name = gear.name if wear.state == "ready" else f"{gear.name}, {wear.state}"
    if gear.as_armor:
        return Text(f"{name}: DR {gear.dr}, as armor")
    label = f"{name}: DR {gear.dr}, HP {left_of(gear.hp, wear.damage)}, cover DR {cover_of(gear)}"
    return Boxes(label, gear.hp, wear.damage)


def _foundry(fighter: Fighter, offers: dict[DefenseId, Offer]) -> str:
    rolls = [
        foundry.gurps_roll(offer.rule.name, offer.rule.family.title(), offer.target)
        for offer in sorted(offers.values(), key=lambda offer: offer.rule.interposes)
    ]
    damage = [*dict.fromkeys(f"[{weapon.damage}]" for weapon in fighter.arms if weapon.damage)]
    return f"{foundry.label(fighter.name)}: {' '.join(rolls + damage)}"
