"""What a GURPS house rule does to a few typical attacks."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from mantlet.api.odds import GurpsOdds, odds
from mantlet.engine.rule_parts import parts_used
from mantlet.errors import RuleError
from mantlet.gurps.attack.odds import DefenseOdds
from mantlet.gurps.parts import DefenseRule, HouseRule, RuleModifier
from mantlet.gurps.possible import first_occasion
from mantlet.readers.keys import RawKeys
from mantlet.readers.scenarios import Source
from mantlet.render.document import Cell, Grid, number, percent
from mantlet.scenario import GurpsScenario

GURPS_BEARER: RawKeys = {
    "hp": 12, "dx": 12, "dr": 2, "dodge": 8, "weapon": {"skill": 12, "damage": "1d+2 cut"},
}  # fmt: skip
SHIELD_SKILL = 12
_COLUMNS = ("Hurts", "Mean injury", "Shield HP", "Best without it", "Its injury")
_SWORD = {"skill": 14, "damage": "2d+1 cut"}
_ATTACKS: dict[str, tuple[RawKeys, RawKeys]] = {
    "A sword (14, 2d+1 cut)": ({"weapon": _SWORD}, {}),
    "The same, at the arm": ({"weapon": _SWORD}, {"location": "arm"}),
    "An arrow (14, 1d+2 imp)": ({"weapon": {"skill": 14, "damage": "1d+2 imp"}}, {"kind": "arrow"}),
    "An ogre's club (14, 3d+1 cr)": ({"weapon": {"skill": 14, "damage": "3d+1 cr"}, "sm": 1}, {}),
    "A breath (14, 3d burn)": ({"weapon": {"skill": 14, "damage": "3d burn"}}, {"kind": "breath"}),
}


def gurps_preview(rule: HouseRule, shield: str) -> list[Grid]:
    """Each new defense against the best of the others; and the best defense, with and without."""
    found: dict[str, tuple[GurpsOdds, GurpsOdds]] = {}
    for name, scene in _scenes(rule, shield):
        with suppress(RuleError):  # the rule leaves the attacker too little skill
            found[name] = odds(replace(scene, rules=scene.rules.with_parts([rule]))), odds(scene)
    grids = [_of_a_defense(each, found) for each in rule.defenses]
    has_other_parts = any(key != "defenses" for key, _, _ in parts_used(rule))
    if has_other_parts or any(each.replaces for each in rule.defenses):
        rows = [[name, *_best(now), *_best(was)[::2]] for name, (now, was) in found.items()]
        grids.append(Grid(["Attack", "Best defense", *_COLUMNS], rows))
    return grids


def _of_a_defense(defense: DefenseRule, found: dict[str, tuple[GurpsOdds, GurpsOdds]]) -> Grid:
    rows: list[list[Cell]] = []
    for name, (now, was) in found.items():
        own = now.defenses.get(defense.id)
        figures: list[Cell] = [own.offer.target, *_figures(own)] if own else ["no", "", "", ""]
        rows.append([name, *figures, *_best(was)[::2]])
    return Grid(["Attack", defense.name, *_COLUMNS], rows)


def _figures(each: DefenseOdds) -> list[Cell]:
    return [percent(each.p_injury), number(each.mean_injury), number(each.mean_shield_damage)]


def _best(result: GurpsOdds) -> list[Cell]:
    best = result.defenses[result.best]
    return [f"{best.offer.rule.name} {best.target or ''}".strip(), *_figures(best)]


def _scenes(rule: HouseRule, shield: str) -> Iterator[tuple[str, GurpsScenario]]:
    """The typical attacks, and one for each part of the rule that none of them may reach."""
    held = {"name": shield, "skill": SHIELD_SKILL, "pair": rule.block_per_shield}

    def scene(attacker: RawKeys, attack: RawKeys) -> GurpsScenario:
        pair = {"attacker": attacker, "defender": GURPS_BEARER | {"shield": held}}
        built = Source({"system": "gurps", "attack": attack} | pair).build()
        assert isinstance(built, GurpsScenario)
        return built

    yield from ((name, scene(*keys)) for name, keys in _ATTACKS.items())
    sword = scene({"weapon": _SWORD, "shield": held}, {})
    if any(part.topic == "blocks" for _, part, _ in parts_used(rule)):
        spent = sword.defender.but(blocked=True, parried=("weapon",), dodges=1)
        yield (
            "The sword, after one of each defense",
            replace(sword, fighters=(sword.attacker, spent)),
        )
    entries: tuple[DefenseRule | RuleModifier, ...] = (*rule.defenses, *rule.modifiers)
    for entry in entries:
        if any(part.topic == "when" for _, part, _ in parts_used(entry)):
            yield from _where_it_counts(entry, sword)


def _where_it_counts(
    entry: DefenseRule | RuleModifier, sword: GurpsScenario
) -> Iterator[tuple[str, GurpsScenario]]:
    for roller, attack in filter(None, [first_occasion(entry)]):
        attacker, defender = sword.fighters
        is_attackers = isinstance(entry, RuleModifier) and entry.to in ("attack", "damage")
        stance = {"posture": roller.status.posture, "post": roller.status.post}
        (weapon,), (like,) = attacker.weapons, roller.weapons
        assert weapon.damage
        assert like.damage
        damage = replace(weapon.damage, type=like.damage.type)
        attacker = replace(attacker, weapons=(replace(weapon, damage=damage),))
        pair = (
            (attacker.but(**stance), defender)
            if is_attackers
            else (attacker, defender.but(**stance))
        )
        facts = {
            f"{attack.kind} (14, {damage})": True,
            f"at the {attack.location}": attack.location != "torso",
            f"from the {attack.direction}": attack.direction != "front",
            roller.status.posture: roller.status.posture != "standing",
            "in a wall": roller.status.post,
            "with a retreat": attack.retreat,
        }
        name = ", ".join(text.replace("-", " ") for text, holds in facts.items() if holds)
        yield f"Where it counts: {name}", replace(sword, fighters=pair, attack=attack)
