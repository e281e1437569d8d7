"""One GURPS fighter's card."""

from msgspec.structs import replace

from mantlet.gurps.attack.damage import cover_of
from mantlet.gurps.attack.defenses import Offer
from mantlet.gurps.attack.wounds import Obstacle, target_of
from mantlet.gurps.checks import THREE_DICE, succeeds
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.model import DefenseId, Fighter, Weapon
from mantlet.gurps.rules import Rules
from mantlet.gurps.scores import plain_defenses
from mantlet.gurps.shields import wield
from mantlet.gurps.status import Posture, Status
from mantlet.gurps.traits import TRAITS
from mantlet.narration.gurps.names import trait_name
from mantlet.narration.gurps.sentences import rule_line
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


def rules_blocks(rules: Rules) -> list[Element]:
    """How to read the cards, and the house rules in a few lines."""
    if rules.edition == 3:
        return [Text("Numbers are against the front, with armor and shield PD.", "aside")]
    lines = [
        "Numbers are against the front, with DB. From the side -2; bare hands against a swing -3 "
        "without Judo or Karate. A roll in (brackets) succeeds only by DB, and strikes the shield."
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


def card(fighter: Fighter, rules: Rules) -> tuple[list[Element], GurpsCard]:
    """The fighter's defenses by posture, and the stats and boxes for their gear."""
    fourth, worn = rules.edition == 4, fighter.status
    conditions = STOCK.without(worn.conditions, "helpless")  # or there would be no numbers
    fresh = Status(behind_shield=worn.behind_shield, in_hand=worn.in_hand, conditions=conditions)
    posed = {posture: replace(fighter, status=fresh).but(posture=posture) for posture in _POSTURES}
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
    if fighter.shield:
        rows.insert(0, ["DB" if fourth else "PD", *(str(each.db) for each in held.values())])
    blocks: list[Element] = [Grid(["", *_POSTURES.values()], rows)] if rows else []
    if fighter.shield:
        blocks.append(Text(_drawbacks(posed["standing"], rules), "aside"))

    if traits := [f"{trait_name(each)}: {TRAITS[each.id].text}" for each in fighter.traits]:
        blocks.append(Bullets(traits, tone="aside"))

    gear = _gear(fighter, rules) if fourth else []
    blocks.append(Boxes(f"HP {fighter.hp}, SM {fighter.sm:+}", fighter.hp, worn.injury))
    if fighter.full_fp and (worn.fatigue or any(each.cost for each in fighter.powers)):
        blocks.append(Boxes(f"FP {fighter.full_fp}", fighter.full_fp, worn.fatigue))
    blocks += [
        Text(f"{each.name}: DR {each.dr}, as armor")
        if each.as_armor
        else Boxes(
            f"{each.name}: DR {each.dr}, HP {each.hp}, cover DR {cover_of(each)}", each.hp, lost
        )
        for each, lost in gear
    ]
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
            {"name": e.name, "dr": e.dr, "hp": e.hp, "cover_dr": cover_of(e)} for e, _ in gear
        ],
        "traits": list(map(trait_name, fighter.traits)),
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


def _gear(fighter: Fighter, rules: Rules) -> list[tuple[Obstacle, int]]:
    """The shield and the main weapons, each with the HP that it has lost."""
    shield, status, items = target_of(fighter, rules).shield, fighter.status, dict[str, Weapon]()
    for weapon in (fighter.parrying_weapon, *fighter.weapons):
        if weapon and weapon.can_parry:
            items.setdefault(weapon.item, weapon)
    gear = [(shield, status.shield.damage)] if shield else []
    weapons = list(items.values())[:_MOST_WEAPONS]
    return gear + [(Obstacle(w.item, w.dr, w.hp), status.wear(w.item).damage) for w in weapons]


def _foundry(fighter: Fighter, offers: dict[DefenseId, Offer]) -> str:
    rolls = [
        foundry.gurps_roll(offer.rule.name, offer.rule.family.title(), offer.target)
        for offer in sorted(offers.values(), key=lambda offer: offer.rule.interposes)
    ]
    damage = [f"[{weapon.damage}]" for weapon in fighter.weapons[:1] if weapon.damage]
    return f"{foundry.label(fighter.name)}: {' '.join(rolls + damage)}"
