"""What was read from a sheet, stat block or roster."""

from typing import Any

from mantlet.api.characters import Character
from mantlet.engine.steps import Step
from mantlet.gurps import model as gurps
from mantlet.gurps.attack.damage import cover_dr
from mantlet.gurps.body import BodyPart
from mantlet.gurps.rules import Rules
from mantlet.gurps.scores import plain_defenses, sheet_block
from mantlet.gurps.shields import wield
from mantlet.gurps.traits import has_hard_skull
from mantlet.narration.gurps.names import part_name, trait_name, why
from mantlet.narration.osr.names import saves_line
from mantlet.osr import model as osr
from mantlet.osr.attack.declare import with_abilities
from mantlet.osr.games import GAMES, SYSTEMS
from mantlet.readers.gurps_traits import KEYED, traits_table
from mantlet.render.document import Cell, Element, Grid, Heading, Report, Steps, amount, notes
from mantlet.render.reports.shield import drawbacks

_SIZE_NAMES = {
    -1: "smaller than a man", 0: "a man's", 1: "an ogre's", 2: "a giant's", 3: "larger than a giant"
}  # fmt: skip


def characters_report(found: list[Character]) -> Report:
    """Each fighter, with what was assumed and ignored. The first one's keys stand at the top."""
    blocks: list[Element] = []
    every = []
    for character in found:
        reading, fighter = character.reading, character.fighter
        if isinstance(fighter, gurps.Fighter):
            shown, data = _gurps(fighter)
        else:
            shown, data = _osr(fighter, character)
        blocks += [
            Heading(f"{reading.name} ({reading.format})"),
            *shown,
            *notes("Assumed:", character.assumed, "warning"),
            *notes("Ignored:", reading.ignored),
        ]
        every.append(
            {"name": reading.name, "format": reading.format, "system": reading.system}
            | data
            | {"assumed": character.assumed, "ignored": reading.ignored, "keys": character.table}
        )
    unread = [line for character in found for line in character.reading.unread]
    blocks += notes("Not read:", unread, "warning")
    return Report("", blocks, every[0] | {"fighters": every, "unread": unread})


def _gurps(fighter: gurps.Fighter) -> tuple[list[Element], dict[str, Any]]:
    scores = {
        "sm": fighter.sm, "st": fighter.st, "dx": fighter.dx, "ht": fighter.ht, "hp": fighter.hp,
        "speed": fighter.speed, "move": fighter.move, "dodge": fighter.dodge,
    }  # fmt: skip
    traits = {
        "Combat Reflexes": fighter.combat_reflexes,
        "Shield-Wall Training": fighter.shield_wall_training,
    } | dict.fromkeys(map(trait_name, fighter.traits), True)
    keyed = zip(KEYED, (fighter.combat_reflexes, fighter.shield_wall_training), strict=True)
    stats = [
        f"{key.upper() if len(key) == 2 else key.title()} {value:g}"
        for key, value in scores.items()
        if value is not None
    ]
    defenses = plain_defenses(fighter, Rules())
    steps = [
        Step(", ".join(stats + [name for name, has in traits.items() if has]) + "."),
        Step(_armor(fighter)),
        *_shield_steps(fighter),
        *(Step(f"{name} {offer.target}", why(offer.lines)) for name, offer in defenses.items()),
    ]
    rows: list[list[Cell]] = [
        [
            weapon.name,
            weapon.kind,
            "" if weapon.skill is None else weapon.skill,
            str(weapon.damage or ""),
            amount(weapon.weight) if weapon.weight else "",
        ]
        for weapon in fighter.weapons
    ]
    table = [Grid(["Attack", "Kind", "Skill", "Damage", "lb"], rows, 0)] if rows else []
    shield = fighter.shield and {
        "name": fighter.shield.name,
        "db": fighter.shield.db,
        "sized_for": fighter.shield.sized_for,
        "effective_db": wield(fighter, Rules()).db,
        "skill": fighter.shield.skill,
        "block": sheet_block(fighter),
        "dr": fighter.shield.dr,
        "hp": fighter.shield.hp,
    }
    data = scores | {
        "dr": fighter.armor.dr,
        "dr_versus": fighter.armor.versus,
        "combat_reflexes": fighter.combat_reflexes,
        "shield_wall_training": fighter.shield_wall_training,
        "traits": {key: True for key, has in keyed if has} | traits_table(fighter.traits),
        "shield": shield,
        "defenses": {name: offer.target for name, offer in defenses.items()},
        "weapons": [
            {"name": w.name, "kind": w.kind, "skill": w.skill, "damage": w.damage and str(w.damage)}
            | {"weight": w.weight}
            for w in fighter.weapons
        ],
    }
    return [Steps(steps), *table], data


def _armor(fighter: gurps.Fighter) -> str:
    def by_place(dr: dict[BodyPart, int]) -> str:
        places: dict[int, list[str]] = {}
        for part, points in dr.items():
            places.setdefault(points, []).append(part_name(part))
        where = {
            n: ", ".join(parts) if len(places) > 1 else "all over" for n, parts in places.items()
        }
        return "; ".join(f"{points} {parts}" for points, parts in where.items())

    armor, types = fighter.armor, dict[str, list[str]]()
    for threat in armor.versus:
        totals = {part: armor.against(threat, part) for part in armor.dr}
        types.setdefault(by_place(totals), []).append(threat)
    against = "".join(f" Against {', '.join(kinds)} it is {dr}." for dr, kinds in types.items())
    skull = " The skull has 2 more." * has_hard_skull(held.id for held in fighter.traits)
    return f"DR {by_place(armor.dr)}.{against}{skull}"


def _shield_steps(fighter: gurps.Fighter) -> list[Step]:
    shield, held = fighter.shield, wield(fighter, Rules())
    if shield is None:
        return [Step("No shield.")]
    skill = f"skill {shield.skill}, Block {sheet_block(fighter)} before DB"
    skill = "no skill" if shield.skill is None else skill
    costs = f" Drawbacks: {'; '.join(found)}." if (found := drawbacks(held)) else ""
    return [
        Step(
            f"{shield.name}: listed DB {shield.db}, {skill}, "
            f"DR {shield.dr}, HP {shield.hp}, cover DR {cover_dr(shield.dr, shield.hp)}."
        ),
        Step(f"Under the size rule its DB is {held.db}.{costs}", why(held.db_lines)),
    ]


def _osr(fighter: osr.Fighter, character: Character) -> tuple[list[Element], dict[str, Any]]:
    reading, hd = character.reading, character.table.get("hd")
    printed = reading.printed_ac
    if printed is None and {"ac", "dac"} & set(character.table):
        printed = fighter.ac
    game = next(GAMES[system] for system in SYSTEMS if system == reading.system)
    ways = [with_abilities(fighter.attacking(way), game) for way in fighter.every_way]
    abilities = fighter.abilities
    scores = {"STR": abilities.strength, "DEX": abilities.dex, "WIS": abilities.wis}
    facts = {
        "AC as printed": printed and f"{printed} ascending, {game.pivot - printed} descending",
        "AC without shield": fighter.ac if printed != fighter.ac else None,
        "Shield": ", ".join(map(str, fighter.shields)) or None,
        "Size": f"{fighter.size} ({_SIZE_NAMES[max(-1, min(fighter.size, 3))]})",
        "Hit Dice": hd,
        "Hit points": fighter.hp,
        "Level": character.table.get("level"),
        "Abilities": ", ".join(f"{name} {n}" for name, n in scores.items() if n) or None,
        "Attacks": _way(ways[0]) if ways[0].routine else "none that do damage",
        **{f"Or ({number})": _way(way) for number, way in enumerate(ways[1:], 2)},
        "Saves" if fighter.saves else "Save": saves_line(fighter) or None,
        "Morale": fighter.morale,
        "Number": character.table.get("count"),
    }
    rows = [[name, str(value)] for name, value in facts.items() if value is not None]
    data = {
        "size": fighter.size,
        "printed_ac": printed,
        "ac": fighter.ac,
        "hd": None if hd is None else str(hd),
        "hp": str(fighter.hp) if fighter.hp.pools else fighter.hp.value(0),
        "level": fighter.level,
        "attack_bonus": ways[0].attack_bonus,
        "damage": _damages(ways[0]),
        "attacks": [
            {"name": w.name, "kind": w.kind, "attack_bonus": w.attack_bonus, "damage": _damages(w)}
            for w in ways
        ],
        "save": fighter.save_against("breath"),
        "saves": {kind: fighter.save_against(kind) for kind in osr.SAVE_KINDS},
        "morale": fighter.morale,
        "shield": [shield.size for shield in fighter.shields] or None,
    }
    return [Grid(["", ""], rows)], data


def _damages(way: osr.Way) -> list[str]:
    return [str(swing.damage) for swing in way.routine]


def _way(way: osr.Way) -> str:
    """A way to attack, as in `short bow (missile): +1 for 1d6`."""
    swings = (
        str(swing.damage)
        if way.kind == "magic"
        else f"{way.attack_bonus + swing.bonus:+} for {swing.damage}"
        for swing in way.routine
    )
    name = "" if way.name == osr.UNNAMED else way.name
    label = " ".join(filter(None, (name, "" if way.kind == "melee" else f"({way.kind})")))
    return ": ".join(filter(None, (label, ", ".join(swings) or "no damage is given")))
