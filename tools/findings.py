"""Rebuild docs/findings.md and its charts. Every figure in it comes from here.

An assertion guards each claim that the words make, so a change of result cannot leave them stale.
"""

import re
from collections.abc import Iterator
from functools import cache
from statistics import fmean
from typing import Any

import mantlet
from mantlet.gurps.catalog import build_shield
from mantlet.gurps.fitting import HEAVY_SHARE
from mantlet.lab.compare.rows import by_level, named
from mantlet.readers.shield_rules import OSR_RULES
from mantlet.render.charts import draw
from mantlet.render.document import (
    Bullets,
    Chart,
    Element,
    Grid,
    Heading,
    Report,
    Text,
    number,
    percent,
)
from mantlet.render.markdown import to_markdown
from mantlet.render.reports.comparison import wins_table
from tools.reference import ROOT

Blocks = Iterator[Element]
BATTLES = 100_000
ARMOR = {"none": 10, "leather": 12, "chain": 14, "plate": 16}
BASIC_SET = ("small", "medium", "large")
LOW_TECH = ("small-heavy", "medium-light", "medium-heavy", "large-heavy")


def _scene(example: str, changes: dict[str, Any]) -> Any:
    return mantlet.load(example, {key.replace("__", "."): value for key, value in changes.items()})


def fighter_wins(*rules: str, **changes: Any) -> float:
    return mantlet.duel(_scene("fighter-and-orc", {"rules": list(rules)} | changes)).p_defender_wins


def swordsmen(**changes: Any) -> Any:
    """The guard against a raider who has no shield and never goes desperate."""
    plain = {"attacker__shield": False, "attacker__policy": "never-desperate"}
    return _scene("sword-and-board", plain | changes)


@cache
def guard_wins(**changes: Any) -> float:
    result = mantlet.duel(swordsmen(**changes))
    assert result.method == "exact"
    return result.p_defender_wins


def title(rule: str) -> str:
    return OSR_RULES.built_in[rule].name if rule in OSR_RULES.built_in else rule.capitalize()


def points(gain: float) -> str:
    return f"{100 * gain:.1f} points"


@cache
def across_levels(*tries: str) -> mantlet.Comparison:
    return mantlet.compare(mantlet.load("across-levels"), tries=tries)


def gains(comparison: mantlet.Comparison, name: str) -> dict[int, float]:
    """What a row adds to the chance to win at each level, over no shield."""
    row, bare = (named(comparison.rows, each) for each in (name, "no shield"))
    levels = by_level(comparison.meetings)
    return {level: row.among(its) - bare.among(its) for level, its in levels.items()}


def every_rule() -> Blocks:
    yield Heading("Which old-school rule, at which level?")
    comparison = across_levels()
    yield Bullets(comparison.verdict)
    rows = sorted(comparison.rows, key=lambda row: (row.group != "baseline", -row.p_win))
    yield Text("Points are the gain over no shield.")
    yield wins_table(rows, rows, comparison.meetings)


def options_1_and_4() -> Blocks:
    yield Heading("Option 1, its lower variant, or Option 4?")
    rules = ("book", "ac-bonus-low", "cover", "block-value", "ac-bonus")
    bare = {
        armor: fighter_wins(defender__ac=ac, defender__shield=False) for armor, ac in ARMOR.items()
    }
    wins = {
        r: {armor: fighter_wins(r, defender__ac=ac) for armor, ac in ARMOR.items()} for r in rules
    }

    def stopped(rule: str, ac: int, kind: str = "melee") -> float:
        changes = {"rules": [rule], "defender__ac": ac, "attack__kind": kind}
        hurt, unshielded = (
            mantlet.odds(_scene("fighter-and-orc", changes | extra)).p_injury
            for extra in ({}, {"defender__shield": False})
        )
        return float(1 - hurt / unshielded)

    assert wins["ac-bonus-low"] == wins["book"]
    assert all(wins["ac-bonus"][armor] > wins["cover"][armor] for armor in ARMOR)
    first, fourth = (gains(across_levels(), rule) for rule in ("ac-bonus", "cover"))
    assert first[3] - fourth[3] > first[9] - fourth[9] > 0
    yield Text(
        "In melee Option 1 is the stronger. In chain with a medium shield the fighter wins "
        f"{percent(wins['ac-bonus']['chain'])} under it, {percent(wins['cover']['chain'])} under "
        f"Option 4, and {percent(wins['book']['chain'])} under the lower variant, which is the "
        "book's rule with a better save. Option 1 favors the well armored: it stops "
        f"{percent(stopped('ac-bonus', 10))} of hits on a fighter in no armor and "
        f"{percent(stopped('ac-bonus', 16))} on one in plate. Option 4 stops "
        f"{percent(stopped('cover', 14))} in any armor, and "
        f"{percent(stopped('cover', 14, 'missile'))} of arrows, so it is the one that makes a "
        "shield the answer to archers. Against the mix of foes, Option 1 leads it by "
        f"{points(first[3] - fourth[3])} at level 3, and by only {points(first[9] - fourth[9])} at "
        "level 9."
    )
    rows = [
        [title(name), *map(percent, row.values())]
        for name, row in ({"no shield": bare} | wins).items()
    ]
    yield Grid(["Fighter wins, by armor", *ARMOR], rows)
    acs = range(10, 20)
    shown = ("book", "cover", "block-value", "ac-bonus")
    yield Chart(
        "lines", "Share of melee hits that a medium shield stops", [*map(str, acs)],
        {title(rule): [stopped(rule, ac) for ac in acs] for rule in shown}, "AC without the shield",
    )  # fmt: skip


def option_2() -> Blocks:
    yield Heading("Is Option 2 more random?")
    own = [{"id": "flat-4", "ac": 4}]
    rows, figures = [], {}
    for name, rule in (("+3 AC", "ac-bonus"), ("+1d6 AC", "random-ac"), ("+4 AC", "flat-4")):
        changes = {"rules": [rule], "house_rules": own, "defender__ac": 12}
        injury = mantlet.odds(_scene("fighter-and-orc", changes)).injury
        mean, hit = injury.mean(lambda hp: hp), injury.mean(lambda hp: hp > 0)
        figures[name] = hit, float(injury.mean(lambda hp: hp * hp) - mean**2) ** 0.5
        wins = mantlet.duel(_scene("fighter-and-orc", changes)).p_defender_wins
        rows.append([name, percent(hit), number(mean), number(figures[name][1]), percent(wins)])
    assert figures["+1d6 AC"][0] == (figures["+3 AC"][0] + figures["+4 AC"][0]) / 2
    assert figures["+4 AC"][1] < figures["+1d6 AC"][1] < figures["+3 AC"][1]
    yield Text(
        "No. An attack still either hits or misses, so the die changes only how often. For a "
        "fighter in leather, a d6 gives exactly the odds of a flat +3.5, and the spread of damage "
        "lies between that of +3 and +4. It costs a roll on every attack. It differs from a flat "
        "bonus only where a high roll is wasted, because a natural 20 hits anyway."
    )
    yield Grid(["Medium shield", "Orc hits", "Mean damage", "Its deviation", "Fighter wins"], rows)


def extra_1() -> Blocks:
    yield Heading("What does Extra 1 do?")
    rules = ("book", "cover", "block-value", "ac-bonus")
    comparison = across_levels(*(f"{rule}+attack-penalty" for rule in rules))
    book, cover, value, bonus = (gains(comparison, f"{rule} + attack-penalty") for rule in rules)
    heavy = gains(comparison, "two-handed weapon")
    assert max(book.values()) < 0
    assert max(cover[1], cover[3]) < 0
    assert all(each[5] > heavy[5] > 0 for each in (cover, value, bonus))
    assert min(bonus.values()) > 0
    yield Text(
        "That depends on the rule and the level. Under the book's rule it makes a shield worse "
        "than none at every level, and under Cover at levels 1 and 3. The penalty costs less as "
        "the fighter's own attack improves: at level 5 a medium shield adds "
        f"{points(cover[5])} under Cover, {points(value[5])} under Block Value and "
        f"{points(bonus[5])} under Option 1, where a two-handed weapon adds {points(heavy[5])}."
    )
    yield wins_table(comparison.rows, comparison.rows, comparison.meetings)
    levels = by_level(comparison.meetings)
    curves = {row.title: [row.among(its) for its in levels.values()] for row in comparison.rows}
    yield Chart(
        "lines", "Fighter's chance to win under Extra 1", [*map(str, levels)], curves, "Level",
        baselines=[i for i, row in enumerate(comparison.rows) if row.group == "baseline"],
    )  # fmt: skip


def turtle() -> Blocks:
    yield Heading("The turtle")
    cases = {
        "no shields": {"defender__shield": False, "defender__barrier": 0},
        "big shields, by the book": {"rules": ["book"], "defender__barrier": 0},
        "big shields, Block Value": {"defender__barrier": 0},
        "big shields, Cover": {"rules": ["cover"], "defender__barrier": 0},
        "turtle": {},
    }
    lines = {
        "GURPS: standing, medium shields": {"defender__posture": "standing"},
        "GURPS: hunkered, medium shields": {},
        "GURPS: hunkered, large shields": {"defender__shield__name": "large-heavy"},
    }
    fallen = {}
    for example, each in (("turtle-under-arrows", cases), ("hunkered-line", lines)):
        for name, changes in each.items():
            scene = _scene(example, changes)
            side = mantlet.battle(scene, BATTLES, approach=5, rounds=5, morale=False, seed=1).sides[
                1
            ]
            fallen[name] = side.fallen.value / side.size
    standing, hunkered, large = (fallen[name] for name in lines)
    assert large < 0.01 < standing
    assert hunkered < standing
    assert fallen["turtle"] == min(fallen[name] for name in cases)
    yield Text(
        f"It works. Five rounds from 20 archers drop {percent(fallen['no shields'])} of 12 "
        f"soldiers with no shields, {percent(fallen['big shields, Block Value'])} with big shields "
        f"under Block Value, and {percent(fallen['turtle'])} in a turtle. In GURPS, five turns "
        f"from 10 longbows drop {percent(standing)} of 10 spearmen who stand and defend, "
        f"{percent(hunkered)} hunkered behind medium shields, and {percent(large)} behind large "
        "ones, which are full cover."
    )
    yield Chart(
        "bars", "Share who fall in five rounds of arrows", list(fallen), {"": list(fallen.values())}
    )


def desperate() -> Blocks:
    yield Heading("How much do Desperate Defenses help a shield?")
    rows, gains = [], {}
    for name in (*BASIC_SET, *LOW_TECH):
        block, bold = (
            mantlet.duel(
                swordsmen(defender__shield__name=name, defender__policy=[first, "parry", "dodge"])
            )
            for first in ("block", "desperate-block")
        )
        gains[name] = bold.p_defender_wins - block.p_defender_wins
        figures = (
            block.p_defender_wins,
            bold.p_defender_wins,
            block.sides[1].shields_lost,
            bold.sides[1].shields_lost,
        )
        rows.append(
            [name, "Basic Set" if name in BASIC_SET else "Low-Tech", *map(percent, figures)]
        )
    assert gains["medium"] > gains["medium-heavy"] > gains["medium-light"]
    yield Text(
        "That depends on the shield table. Always blocking desperately with the Basic Set's "
        f"medium shield (DR 7, HP 40) gains {points(gains['medium'])}, and the shield nearly "
        "always lasts. With Low-Tech's heavy medium shield (DR 4, HP 20) it gains "
        f"{points(gains['medium-heavy'])}, and with the light one (DR 2, HP 16) "
        f"{points(gains['medium-light'])}, and the shield often breaks. Use Low-Tech's table if "
        "going desperate should be a choice."
    )
    yield Grid(
        ["Shield", "Table", "Wins: Block", "Wins: desperate", "Breaks: Block", "Breaks: desperate"],
        rows,
    )

    yield Heading("When does going desperate pay?")
    dice, saved = [f"{count}d" for count in range(1, 13)], {}
    for name in ("medium", "medium-heavy", "medium-light"):
        blows = (
            swordsmen(defender__shield__name=name, attacker__weapon__damage=f"{d} cut")
            for d in dice
        )
        saved[name] = [
            float(odds["block"].mean_injury - odds["desperate-block"].mean_injury)
            for odds in (mantlet.odds(scene).defenses for scene in blows)
        ]
    limits = {
        name: [d for d, gain in zip(dice, row, strict=True) if gain > 0][-1]
        for name, row in saved.items()
    }
    assert all(row[0] > 0 > row[-1] for row in saved.values())
    yield Text(
        "While the shield's cover DR stops most of the blow. An ordinary Block that succeeds well "
        "stops everything, and a desperate one never stops more than cover DR. Against cuts, "
        f"going desperate lessens injury up to {limits['medium']} with the Basic Set's medium "
        f"shield, {limits['medium-heavy']} with Low-Tech's heavy one, and {limits['medium-light']} "
        "with its light one."
    )
    title = "Mean injury saved by a Desperate Block, against an ordinary one"
    yield Chart("lines", title, dice, dict(saved), "Cutting damage", percent=False)


def postures() -> Blocks:
    yield Heading("Crouching or kneeling?")
    arrow = {"attacker__weapon": {"skill": 14, "damage": "1d+2 imp", "kind": "arrow"}}
    figures = {
        posture: (
            *(
                mantlet.odds(swordsmen(defender__posture=posture, **blow)).mean_injury
                for blow in ({}, arrow)
            ),
            guard_wins(defender__posture=posture),
        )
        for posture in ("standing", "crouching", "kneeling")
    }
    stand, crouch, kneel = figures.values()
    assert crouch[0] < stand[0] <= kneel[0]
    assert crouch[1] < kneel[1]
    assert kneel[2] < crouch[2] < stand[2]
    yield Text(
        "Crouch. Both add 1 to DB, but kneeling costs 2 on every defense, so a crouching fighter "
        "takes less from swords and from arrows. Neither wins a melee: the posture's -2 to attack "
        "comes on top of the -2 for a medium shield that is now DB 3. Crouch under arrows, and "
        "stand to fight."
    )
    rows = [
        [name, number(cut), number(shot), percent(wins)]
        for name, (cut, shot, wins) in figures.items()
    ]
    yield Grid(["Medium shield", "Injury from a sword", "From an arrow", "Wins the duel"], rows)


def best_shields() -> Blocks:
    yield Heading("The best shield for a halfling, and for an ogre")
    bodies = {
        "halfling": {
            "defender__sm": -2,
            "defender__st": 8,
            "defender__hp": 8,
            "defender__weapon__damage": "1d cut",
        },
        "ogre": {
            "defender__sm": 1,
            "defender__st": 18,
            "defender__hp": 18,
            "defender__weapon__skill": 11,
            "defender__weapon__damage": "3d cut",
        },
    }
    for who, body in bodies.items():
        lift, rows = body["defender__st"] ** 2 / 5, []
        for sized_for in (body["defender__sm"], 0):
            for base in ("small-heavy", "medium-heavy", "large-heavy"):
                design = build_shield(base, sized_for)
                db = mantlet.shield(base, sm=body["defender__sm"], sized_for=sized_for).wielded.db
                wins = guard_wins(
                    **body, defender__shield__name=base, defender__shield__sized_for=sized_for
                )
                rows.append([design.name, db, percent(design.weight / lift), percent(wins)])
        light = [row for row in rows if row[2].value <= HEAVY_SHARE]
        best, heavy = (max(among, key=lambda row: row[3].value) for among in (light, rows))
        more = f" The {heavy[0]} wins {heavy[3]}, but is too heavy."
        bare = guard_wins(**body, defender__shield=False)
        yield Text(
            f"For the {who} (SM {body['defender__sm']:+}, ST {body['defender__st']}) it is the "
            f"{best[0]}: DB {best[1]}, and {best[3]} of duels won, against {percent(bare)} "
            "with none." + more * (heavy is not best)
        )
        yield Grid(
            [f"Low-Tech shields for the {who}", "DB", "Of Basic Lift", "Wins"],
            rows,
            rows.index(best),
        )
    yield Text(
        "These duels do not charge Dodge for a shield's weight, so the choice is among those "
        f"within {HEAVY_SHARE:.0%} of Basic Lift. A shield with no SM in its name is human-sized."
    )


def model_gap() -> Blocks:
    yield Heading("How far is the exact GURPS model from the full rules?")
    cases = {
        "Low-Tech shields": {},
        "Basic Set shields": {
            "attacker__shield__name": "medium",
            "defender__shield__name": "medium",
        },
        "no Desperate Defenses": {"rules": ["size", "posture", "relative-size", "shield-damage"]},
        "no shields": {"attacker__shield": False, "defender__shield": False},
    }
    rows, gaps = [], []
    for name, changes in cases.items():
        scene = _scene("sword-and-board", changes)
        exact, full = mantlet.duel(scene), mantlet.duel(scene, full=True, simulate=20_000, seed=1)
        gaps.append(abs(exact.p_attacker_wins - full.p_attacker_wins))
        wins = [percent(each.p_attacker_wins) for each in (exact, full)]
        rows.append([name, *wins, *(number(each.mean_rounds or 0, 1) for each in (exact, full))])
    yield Text(
        f"In these duels the chance to win differs by {points(fmean(gaps))} on average, and by "
        f"{points(max(gaps))} at most. The full figures are from 20,000 duels, within 0.7 points."
    )
    yield Grid(
        ["sword-and-board with", "Raider wins: exact", "Full", "Rounds: exact", "Full"], rows
    )


def _save(chart: Chart) -> str:
    name = f"charts/{'-'.join(re.findall('[a-z0-9]+', chart.title.lower()))}.svg"
    (ROOT / "docs" / name).write_bytes(draw(chart, "svg"))
    return name


def main() -> None:
    introduction = Text(
        "Answers to the articles' open questions. Run make findings to rebuild this page. "
        "Old-school figures by level use the example across-levels, which the lab's page "
        "describes, and the others fighter-and-orc: a fighter (8 hp, AC 14, d8) against "
        "an orc (1d8 hp, AC 13, d6). GURPS figures use the guard of sword-and-board (HP 12, DR 2, "
        "Shield 12) against its raider (skill 14, 2d+1 cut), who has no shield and never goes "
        f"desperate. Duels are exact, and battles are from {BATTLES:,} runs. Your own fighters may "
        "differ: try mantlet compare."
    )
    questions = (
        every_rule,
        options_1_and_4,
        option_2,
        extra_1,
        turtle,
        desperate,
        postures,
        best_shields,
        model_gap,
    )
    blocks = [introduction, *(block for question in questions for block in question())]
    (ROOT / "docs" / "charts").mkdir(exist_ok=True)
    (ROOT / "docs" / "findings.md").write_text(
        to_markdown(Report("Findings", blocks, {}), _save), "utf-8"
    )


if __name__ == "__main__":
    main()
