"""The old-school findings."""

from functools import cache, partial
from typing import Any

import mantlet
from mantlet.lab.compare.rows import named
from mantlet.narration.rules import short_title
from mantlet.osr.model import SIZES
from mantlet.readers.shield_rules import OSR_RULES
from mantlet.render.document import Chart, Grid, Heading, gain, percent
from mantlet.render.reports.comparison import wins_table
from tools.findings.common import BATTLES, Blocks, fallen_to_arrows, points, scene

MAIN = ("block-value", "ac-bonus", "ac-bonus-low", "random-ac", "active-block", "cover")
HAMPERED = ("book", "block-value", "ac-bonus", "cover")


def title(ids: str) -> str:
    return " + ".join(short_title(OSR_RULES.built_in[each]) for each in ids.split(" + "))


@cache
def across_levels(size: str = "medium") -> mantlet.Comparison:
    shields = {f"fighters.{index}.shield": size for index in range(5)}
    tries = [*MAIN, "block-value+bypass", *(f"{rule}+attack-penalty" for rule in HAMPERED)]
    return mantlet.compare(mantlet.load("across-levels", shields), tries=tries)


def wins(comparison: mantlet.Comparison) -> dict[str, float]:
    return {row.name: row.p_win for row in comparison.rows}


def levels() -> Blocks:
    yield Heading("The articles' rules, from level 1 to 9")
    comparison, p = across_levels(), wins(across_levels())
    assert p["active-block"] == p["book"] < p["ac-bonus-low"] < p["book"] + 0.01
    assert p["block-value"] < p["cover"] < p["ac-bonus"] < p["random-ac"]
    yield (
        f"With a medium shield, Block Value adds {points(p['block-value'] - p['book'])} to the "
        f"book's rule, Option 4 {points(p['cover'] - p['book'])} and Option 1 "
        f"{points(p['ac-bonus'] - p['book'])}. Option 1's lower variant is barely more than the "
        "book. Option 3 is the book for a fighter with one attack, who does better to keep it. "
        "Gains by level are over no shield. `mantlet compare` has every other rule."
    )
    shown = [row for row in comparison.rows if row.group == "baseline" or row.name in MAIN]
    yield wins_table(shown, comparison.rows, comparison.meetings)


def sizes() -> Blocks:
    yield Heading("Four sizes, and Extra 1")
    p = {size: wins(across_levels(size)) for size in SIZES}
    bare, book = p["medium"]["no shield"], p["medium"]["book"]

    def grows(name: str) -> bool:
        return [p[size][name] for size in SIZES] == sorted(p[size][name] for size in SIZES)

    assert all(map(grows, MAIN))
    assert max(p["buckler"]["block-value"], p["buckler"]["cover"], p["small"]["cover"]) < book
    assert all(p[size]["book + attack-penalty"] < bare for size in SIZES[1:])
    assert p["small"]["cover + attack-penalty"] < bare < p["medium"]["cover + attack-penalty"]
    for name in (f"{rule} + attack-penalty" for rule in HAMPERED[1:]):
        assert max(SIZES, key=lambda size: p[size][name]) == "big"
    yield (
        "Under the articles' rules a bigger shield always wins more. A buckler under Block Value, "
        "and anything below medium under Option 4, does less than the book's +1. Extra 1's penalty "
        "to attack does not make size a choice, since the big shield still does most. It is too "
        "harsh for the book's rule, where all but a buckler become worse than no shield, and for "
        "small shields under Option 4."
    )
    names = ("book", *(each for each in MAIN if each != "active-block"))
    names += tuple(f"{rule} + attack-penalty" for rule in HAMPERED)
    rows = [[title(name), *(gain(p[size][name], bare) for size in SIZES)] for name in names]
    yield Grid(["Points over no shield", *(size.capitalize() for size in SIZES)], rows)


def options_1_and_4() -> Blocks:
    yield Heading("Option 1 or Option 4?")

    def stopped(rule: str, ac: int, kind: str = "melee") -> float:
        changes = {"rules": [rule], "defender__ac": ac, "attack__kind": kind}
        hurt, unshielded = (
            mantlet.odds(scene("fighter-and-orc", changes | extra)).p_injury
            for extra in ({}, {"defender__shield": False})
        )
        return float(1 - hurt / unshielded)

    comparison = across_levels()
    dragon = [index for index, each in enumerate(comparison.meetings) if each.foe == "Dragon"]
    names = ("no shield", "block-value", "ac-bonus", "cover")
    bare, value, first, fourth = (named(comparison.rows, name).among(dragon) for name in names)
    assert bare < value < first < fourth
    assert stopped("cover", 10) == stopped("cover", 16) < stopped("ac-bonus", 10)
    yield (
        "Option 1 is the stronger in melee, and favors the well armored: it stops "
        f"{percent(stopped('ac-bonus', 10))} of hits on a fighter in no armor, and "
        f"{percent(stopped('ac-bonus', 16))} on one in plate. Option 4 stops "
        f"{percent(stopped('cover', 14))} in any armor, and "
        f"{percent(stopped('cover', 14, 'missile'))} of arrows and breath. Against a dragon that "
        f"breathes twice and then closes in, the level 9 fighter wins {percent(bare)} with no "
        f"shield, {percent(value)} under Block Value, {percent(first)} under Option 1 and "
        f"{percent(fourth)} under Option 4."
    )
    acs, shown = range(10, 20), ("book", "cover", "block-value", "ac-bonus")
    yield Chart(
        "lines", "Share of melee hits that a medium shield stops", [*map(str, acs)],
        {title(rule): [stopped(rule, ac) for ac in acs] for rule in shown}, "AC without the shield",
    )  # fmt: skip


def option_2() -> Blocks:
    yield Heading("Is Option 2 more random?")
    own = [{"id": "flat-4", "ac": 4}]
    figures = {}
    for name, rule in (("+3 AC", "ac-bonus"), ("+1d6 AC", "random-ac"), ("+4 AC", "flat-4")):
        changes = {"rules": [rule], "house_rules": own, "defender__ac": 12}
        injury = mantlet.odds(scene("fighter-and-orc", changes)).injury
        mean, hit = injury.mean(lambda hp: hp), injury.mean(lambda hp: hp > 0)
        figures[name] = hit, float(injury.mean(lambda hp: hp * hp) - mean**2) ** 0.5
    assert figures["+1d6 AC"][0] == (figures["+3 AC"][0] + figures["+4 AC"][0]) / 2
    assert figures["+4 AC"][1] < figures["+1d6 AC"][1] < figures["+3 AC"][1]
    yield (
        "No. An attack still either hits or misses, so the die changes only how often. For a "
        "fighter in leather, a d6 gives exactly the odds of a flat +3.5, and the spread of damage "
        "lies between that of +3 and +4. It costs a roll on every attack. It differs from a flat "
        "bonus only where a high roll is wasted, because a natural 20 hits anyway."
    )


def extra_2() -> Blocks:
    yield Heading("When does Extra 2 matter?")

    def against(count: int) -> dict[str, float]:
        hero = {"hp": 27, "dac": 3, "attack_bonus": 4, "damage": "1d8+2", "shield": "medium"}
        gang = {"count": count, "hd": 1, "dac": 6, "damage": "1d6"}
        fight = mantlet.load({"system": "ose", "rules": [], "attacker": gang, "defender": hero})
        return wins(mantlet.compare(fight, tries=["block-value", "block-value+bypass"]))

    three, six = against(3), against(6)
    assert three["block-value"] == three["block-value + bypass"]
    assert six["no shield"] < six["block-value + bypass"] < six["block-value"]
    yield (
        "Against a gang of four or more, since we rule that a shield meets three. Against three it "
        "changes nothing. Against six bandits, the level 5 fighter wins "
        f"{percent(six['block-value'])} under Block Value, {percent(six['block-value + bypass'])} "
        f"once they can get round the shield, and {percent(six['no shield'])} with none."
    )


def a_day() -> Blocks:
    yield Heading("A day of fights")
    tries = ("ac-bonus", "splintered", "shield-hp")
    one, five = (
        wins(mantlet.compare(mantlet.load("fighter-and-orc"), tries=tries, day=n)) for n in (1, 5)
    )
    assert one["shield-hp"] > one["ac-bonus"]
    assert five["shield-hp"] < five["ac-bonus"]
    assert 0 < five["splintered"] - five["ac-bonus"] < one["splintered"] - one["ac-bonus"]
    yield (
        "One fight flatters a shield that breaks. Against one orc, a shield with hit points wins "
        f"{percent(one['shield-hp'])}, a splintering one {percent(one['splintered'])} and Option 1 "
        f"{percent(one['ac-bonus'])}. Against five in a row on one shield, with healing between, "
        f"they win {percent(five['shield-hp'])}, {percent(five['splintered'])} and "
        f"{percent(five['ac-bonus'])}."
    )


def ghouls() -> Blocks:
    yield Heading("Ghouls")
    tries = ("block-value", "ac-bonus", "cover", "d4-off")
    rows = mantlet.compare(mantlet.load("ghouls-at-the-door"), tries=tries).rows
    shown = [row for row in rows if row.name != "two-handed weapon"]
    assert max(shown, key=lambda row: row.p_win).name == "d4-off"
    yield (
        "A hit that is stopped carries no paralysis. Claws of 1d3 are often stopped whole by a "
        "rule that takes off damage, so here that does far more than any bonus to AC. The fighter "
        "of `ghouls-at-the-door` is level 3, in plate."
    )
    cells = [[row.title, percent(row.p_win), percent(row.p_effect or 0)] for row in shown]
    yield Grid(["Medium shield", "Wins", "Paralyzed in round 1"], cells)


def formations() -> Blocks:
    yield Heading("The turtle and the wall")

    fallen = partial(fallen_to_arrows, "turtle-under-arrows")

    def four_win(rule: str, **changes: Any) -> float:
        sides = {"rules": [rule], "attacker__count": 8, "defender__count": 4} | changes
        return mantlet.battle(scene("fighter-and-orc", sides), BATTLES, seed=1).p_defender_wins

    bare, apart = fallen(defender__shield=False, defender__barrier=0), fallen(defender__barrier=0)
    book, loose = four_win("book"), four_win("shield-wall", defender__beside_shield=False)
    assert fallen() < apart < bare
    assert book < loose < four_win("shield-wall")
    yield (
        f"Extra 3's turtle works. Five rounds from 20 archers drop {percent(bare)} of 12 soldiers "
        f"with no shields, {percent(apart)} with big ones under Block Value, and "
        f"{percent(fallen())} in a turtle. The articles give nothing for a wall in melee. Under "
        f"the rule `shield-wall`, four fighters beat eight orcs {percent(loose)} of the time "
        f"apart, and {percent(four_win('shield-wall'))} side by side. By the book it is "
        f"{percent(book)}."
    )


QUESTIONS = (levels, sizes, options_1_and_4, option_2, extra_2, a_day, ghouls, formations)
