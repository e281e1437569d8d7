"""A day of fights, and walls and guards in battles."""

import pytest
from agreement import SMALL_GURPS, assert_agree, rolled
from scenes import GURPS, OSR, chance, guarded, gurps, osr

import mantlet
from mantlet.lab.fights import simplified
from mantlet.lab.match import match_of
from mantlet.readers.shield_rules import OSR_RULES


@pytest.mark.parametrize("rule", ["book", "block-value", "once-a-fight"])
def test_where_nothing_lasts_a_day_is_a_power_of_one_fight(rule):
    one, three = (mantlet.duel(osr(rule), day=day) for day in (1, 3))
    assert (three.method, three.day) == ("exact", 3)
    assert three.p_defender_wins == pytest.approx(one.p_defender_wins**3)


def test_a_shield_that_is_splintered_in_closed_form():
    """Any hit kills. The orc strikes first, at 7 in 20 or 8 with no shield, and Hild at 8."""
    scene = osr("splintered", attacker__hp=1, defender__hp=1, initiative="attacker")
    shielded, bare, hers = 7 / 20, 8 / 20, 8 / 20
    without = (1 - bare) * hers / (1 - (1 - bare) * (1 - hers))
    ends = 1 - (1 - shielded) * (1 - hers)
    keeps_it = (1 - shielded) * hers / ends
    loses_it = shielded * (hers + (1 - hers) * without) / ends
    both = keeps_it * (keeps_it + loses_it) + loses_it * without
    assert mantlet.duel(scene, day=2).p_defender_wins == pytest.approx(both)


@pytest.mark.parametrize("rule", [id for id in OSR_RULES.built_in if osr(id).rules.state])
def test_a_day_exact_against_rolled(rule):
    scene = osr(rule, attacker__hp="1d6", attacker__damage=["1d4", "1d6"], defender__hp="2d4+6")
    exact = mantlet.duel(scene, day=3)
    assert_agree(exact, mantlet.duel(scene, day=3, simulate=20_000, seed=5))
    assert_agree(exact, rolled(match_of(scene).for_a_day(3), 300))


def test_a_gurps_day_wears_the_shield_alone():
    scene = mantlet.load("sword-and-board")
    day = mantlet.duel(scene, day=2, seed=1)
    assert (
        day.p_defender_wins
        < mantlet.duel(scene, simulate=20_000, seed=1).p_defender_wins ** 2 - 0.03
    )
    plain = rolled(simplified(match_of(scene))[0].for_a_day(2), 800).sides[1].p_win
    assert abs(plain.value - day.p_defender_wins) < 2.3 * plain.margin
    unworn = mantlet.load("sword-and-board", SMALL_GURPS | {"rules": []})
    assert mantlet.duel(unworn, day=2, seed=1).p_defender_wins == pytest.approx(
        mantlet.duel(unworn).p_defender_wins ** 2, abs=0.006
    )


def test_the_commands_take_a_day(cli):
    one = cli.json("duel fighter-and-orc --rules book")["p_defender_wins"]
    rows = cli.json("compare fighter-and-orc --try splintered --day 4")["rows"]
    assert next(r["p_win"] for r in rows if r["name"] == "book") == pytest.approx(one**4)
    assert cli.words("find fighter-and-orc --gain 5 --day 2").count("2 fights in a row") == 1


def test_beside_a_shield_ends_when_the_neighbor_falls():
    """The wall can be hit only on a 20, and a lone shield on 10 or more. Nobody can hit back."""
    foe = {"name": "Ogre", "side": "Foes", "hp": 500, "ac": 12, "damage": "1d4"}
    pair = {"name": "Hoplite", "side": "Wall", "count": 2, "hp": 1, "ac": 10, "shield": "big"}
    keys = {
        "system": "ose",
        "rules": ["mine"],
        "house_rules": [{"id": "mine", "beside_shield": 12}],
    }
    scene = mantlet.load(keys | {"fighters": [foe, pair | {"formation": "wall"}]})
    expected = 20 + 20 / 11
    assert mantlet.battle(scene, 20_000, seed=1).mean_rounds == pytest.approx(expected, abs=0.6)
    assert rolled(match_of(scene), 600).mean_rounds == pytest.approx(expected, abs=3)


@pytest.mark.parametrize("formation", ["wall", "turtle"])
@pytest.mark.parametrize("game", ["gurps", "ose"])
def test_the_tables_open_a_formation_as_the_plain_loop_does(game, formation):
    keys = GURPS if game == "gurps" else OSR | {"rules": ["shield-wall"]}
    foes = keys["attacker"] | {"side": "Foes", "count": 4}
    ranks = keys["defender"] | {"side": "Ranks", "count": 4, "formation": formation}
    if game == "gurps":
        ranks["shield"] = ranks["shield"] | {"wall_bonus": 2}
    elif formation == "turtle":
        foes |= {"kind": "missile", "attack_bonus": 9, "count": 8}
    scene = mantlet.load(
        {"system": game, "rules": keys.get("rules", []), "fighters": [foes, ranks]}
    )
    tabled = mantlet.battle(scene, 10_000, seed=1, morale=False).sides[1].fallen
    plain = rolled(simplified(match_of(scene))[0], 400).sides[1].fallen
    assert abs(tabled.value - plain.value) < 2.3 * (plain.margin + tabled.margin)


def test_a_guard_in_a_battle_in_closed_form():
    """In one round the raider, who strikes first, kills the wizard with any blow that lands."""
    scene = guarded(foe={"damage": "1d+80 imp"}, rules=[])
    falls = chance(4) + (chance(14) - chance(4)) * (1 - chance(11)) * (1 - chance(8))
    wizard, _ = mantlet.battle(scene, 3000, rounds=1, seed=1).sides[1].kinds
    assert (wizard.name, wizard.p_falls) == ("Wizard", pytest.approx(float(falls), abs=0.03))


def test_the_lab_weighs_guarding_and_training():
    scene = mantlet.load("knight-and-wizard", {"fighters[0].count": 2})
    comparison = mantlet.compare(scene, tries=["guarding", "shield-wall-training"], fights=300)
    rows = {row.title: row for row in comparison.rows}
    assert rows["Knight guards Wizard"].trials == rows["As they are"].trials
    assert rows["Knight guards nobody"].trials == rows["Without Shield-Wall Training"].trials
    guarded_wizard, alone = (
        rows[f"Knight guards {whom}"].trials[0].kinds[0] for whom in ("Wizard", "nobody")
    )
    assert guarded_wizard.p_falls < alone.p_falls
    assert "Wizard falls" in comparison.verdict[0]


def test_a_comparison_says_when_lending_cannot_count():
    tries = ["one-in-six+lend-a-shield"]
    assert "nobody guards an ally here" in mantlet.compare(osr(), tries=tries).warnings[0]
    fighters = [
        OSR["attacker"] | {"side": "Foes"},
        OSR["defender"] | {"guards": "Mage", "side": "Us"},
    ]
    party = mantlet.load({"system": "ose", "fighters": [*fighters, {"name": "Mage", "side": "Us"}]})
    lent = mantlet.compare(party, tries=tries, party=True, fights=50)
    assert [each for each in (*lent.warnings, *lent.caveats) if "guard" in each] == []


@pytest.mark.parametrize(("tries", "cause"), [("guarding", "nobody to guard"), ("wall", "two or")])
def test_one_fighter_makes_no_ranks(tries, cause):
    with pytest.raises(mantlet.InputError, match=cause):
        mantlet.compare(gurps(), tries=[tries])
