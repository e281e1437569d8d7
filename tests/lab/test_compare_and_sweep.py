import csv
import io
from collections import Counter

import pytest
from scenes import GURPS, OSR, osr

import mantlet
from mantlet.lab.compare import trials
from mantlet.lab.compare.osr import BY_NAME_ONLY
from mantlet.lab.sweep import parse_values
from mantlet.readers.shield_rules import OSR_RULES


def rows_of(comparison):
    return {row.name: row for row in comparison.rows}


def test_the_fighter_and_the_orc():
    tries = ["block-value", "ac-bonus", "random-ac", "book+attack-penalty"]
    comparison = mantlet.compare(mantlet.load("fighter-and-orc"), tries=tries)
    rows = rows_of(comparison)
    wins = {
        name: round(100 * row.p_win, 1) for name, row in rows.items() if name != "two-handed weapon"
    }
    assert wins == {
        "no shield": 79.3, "book": 83.1, "block-value": 89.2, "ac-bonus": 90.6, "random-ac": 92.4,
        "book + attack-penalty": 68.7,
    }  # fmt: skip
    assert [rows[name].flat_ac for name in ("no shield", "book", "ac-bonus")] == [0, 1, 3]
    assert [rows[name].extra_rolls for name in tries[:3]] == pytest.approx([7 / 20, 0, 1])
    warnings, verdict = " ".join(comparison.warnings), " ".join(comparison.verdict)
    assert "The book + Extra 1: Shields hamper attacks: the shield is worse than none" in warnings
    assert "The book + Extra 1: Shields hamper attacks: a bigger shield does less" in warnings
    assert "with no extra roll and nothing to track: Option 1." in verdict


def test_plate_and_a_big_shield_leave_only_the_20():
    scene = osr(attacker__attack_bonus=0, defender__ac=16, defender__shield="big")
    assert mantlet.compare(scene, tries=["ac-bonus", "cover"]).warnings == (
        "Option 1: AC and save bonus: Orc can hit only on a 20.",
    )


def test_with_no_arguments_it_surveys_the_rules(cli):
    result = cli.json("compare --simulate 2000 --workers 1")
    tried = {rule for row in result["rows"] for rule in row["name"].split(" + ")}
    assert set(OSR_RULES.built_in) - tried == set(BY_NAME_ONLY)
    by_level = Counter()
    for meeting in result["meetings"]:
        by_level[meeting["level"]] += meeting["weight"]
    assert by_level == pytest.approx(dict.fromkeys((1, 3, 5, 7, 9), 1 / 5))
    assert any(
        line.startswith("As levels rise, “Grows with level” gains") for line in result["verdict"]
    )


def test_a_referees_own_rule_is_compared_too():
    assert "sturdy" in rows_of(mantlet.compare(mantlet.load("own-rule"), tries=["sturdy"]))


def test_gurps_shields_postures_and_policies():
    scene = mantlet.load(
        "sword-and-board", {"defender.sm": -2, "defender.shield.name": "small-light"}
    )
    comparison = mantlet.compare(
        scene, tries=["shields", "postures", "policies", "size"], fights=1500
    )
    rows = rows_of(comparison)
    assert {row.group for row in comparison.rows} == {
        "baseline",
        "rules",
        "shields",
        "postures",
        "policies",
    }
    assert (rows["book"].extra_rolls, rows["book"].tracks) == (0, ())
    assert rows["standing"].p_win == rows["as given"].p_win
    assert "Large shield: the shield is full cover, with no active defense." in comparison.warnings


def test_a_sweep_of_two_keys(cli):
    text = cli.text(
        "sweep fighter-and-orc defender.ac=12..16:2 rules=book,plus-two "
        "--measure p-injury --format csv"
    )
    header, *rows = csv.reader(io.StringIO(text))
    assert header[1:] == ["book", "plus-two"]
    assert [[float(cell) for cell in row] for row in rows] == [
        [12, 0.4, 0.35],
        [14, 0.3, 0.25],
        [16, 0.2, 0.15],
    ]


def test_a_sweep_of_duels(cli):
    points = cli.json("sweep fighter-and-orc rules=book,cover --measure defender-wins")["points"]
    assert [round(point["value"], 3) for point in points] == [0.831, 0.859]


def test_a_point_that_the_rules_forbid_is_a_gap():
    cells = mantlet.sweep(mantlet.open_source(GURPS), {"attack.deceptive": [2, 3]}).cells
    assert (cells[0].value > 0, cells[1].value, "10 or more" in cells[1].why) == (True, None, True)


def test_a_key_that_another_overrides_is_named(cli):
    def notes(line):
        return " ".join(cli.json(f"sweep fighter-and-orc {line}")["notes"])

    assert "attacker.hd is overridden by attacker.hp and attacker.attack_bonus" in notes(
        "attacker.hd=1..4 --set attacker.hp=5"
    )
    assert "defender.save changes nothing" in notes("defender.save=10..12")
    assert notes("defender.ac=10..12") == ""


def against(*foes, **hero):
    fighter = {"name": "Hild", "side": "A", "hp": 8, "ac": 14, "damage": "1d8", "shield": "medium"}
    orc = {"side": "B", "hp": "1d8", "ac": 13, "damage": "1d6"}
    return mantlet.load({"system": "ose", "fighters": [fighter | hero, *(orc | f for f in foes)]})


def test_foes_count_by_their_weights():
    scene = against({"name": "Orc", "weight": 3}, {"name": "Statue", "damage": []})
    orc_alone = 0.793  # a published figure, with no shield
    assert mantlet.compare(scene, tries=["book"]).rows[0].p_win == pytest.approx(
        (3 * orc_alone + 1) / 4, abs=1e-3
    )
    assert mantlet.compare(scene, tries=["book"], weights={"statue": 0}).foes == ("Orc",)


def test_a_verdict_says_where_a_rule_helps_and_what_is_one_sided():
    breath = {"name": "Hound", "kind": "magic", "hp": 12, "weight": 3}
    scene = against({"name": "Orc"}, breath, {"name": "Statue", "damage": []})
    result = mantlet.compare(scene, tries=["random-ac"])
    assert "to +13.1 against Orc." in result.verdict[0]  # published: 92.4% and 79.3%
    assert "nearly always won against Statue" in " ".join(result.caveats)


def test_the_two_handed_weapon_is_slow_in_ose_alone():
    for system, slow in (("ose", True), ("sw", False)):
        scene = mantlet.load("fighter-and-orc", {"system": system})
        heavy = {"defender.shield": False, "defender.damage": "1d10", "defender.slow": slow}
        alone = mantlet.duel(mantlet.load("fighter-and-orc", heavy | {"system": system}))
        row = rows_of(mantlet.compare(scene, tries=["book"]))["two-handed weapon"]
        assert row.p_win == pytest.approx(alone.p_defender_wins)


def test_one_of_a_party_is_not_played_alone_in_silence():
    scene = against({"name": "Goblin", "count": 10, "morale": 7}, count=4)
    alone, morale, *_ = mantlet.compare(scene, tries=["book"]).caveats
    assert ("fights alone here" in alone, "Morale is not played" in morale) == (True, True)
    whole = mantlet.compare(scene, tries=["block-value"], party=True).rows[-1]
    assert whole.p_win == pytest.approx(mantlet.battle(scene, seed=2).p_attacker_wins, abs=0.02)


def test_a_scenarios_own_rule_can_be_tried_across_levels(cli):
    result = cli.json("compare own-rule --levels 1,9 --try sturdy --workers 1")
    assert list(result["rows"][-1]["by_level"]) == ["1", "9"]
    assert "only at 1, 3, 5, 7 and 9" in cli.refusal("compare --levels 2")


def test_desperate_defenses_for_one_side_and_for_both():
    def wins(guard, raider):
        policies = {"defender.policy": guard, "attacker.policy": raider}
        return mantlet.duel(mantlet.load("sword-and-board", frail | policies)).p_defender_wins

    frail = {f"{who}.{key}": 6 for who in ("attacker", "defender") for key in ("hp", "shield.hp")}
    result = mantlet.compare(mantlet.load("sword-and-board", frail), tries=["desperate-defenses"])
    rows, never, bold = rows_of(result), "never-desperate", "least-injury"
    found = (
        rows["nobody desperate"].p_win,
        rows["desperate-defenses"].p_win,
        rows["desperate-defenses"].both[0].p_win.value,
    )
    exact = wins(never, never), wins(bold, never), wins(bold, bold)
    assert found == pytest.approx(exact, abs=0.012)
    assert "With it on this side alone, Guard wins" in result.verdict[0]
    assert "If the foes use it too, as now, it is" in result.verdict[0]


def test_rows_that_are_the_same_fight_are_played_once(monkeypatch):
    played, settle = [], trials.settle
    monkeypatch.setattr(trials, "result_of", trials.result_of.__wrapped__)
    monkeypatch.setattr(trials, "settle", lambda m, *a, **k: played.append(m) or settle(m, *a, **k))
    tries = ["standing", "medium-heavy", "least-injury"]
    rows = mantlet.compare(mantlet.load("sword-and-board"), tries=tries, fights=100).rows
    # The four baselines, and the raider with the guard's shield.
    assert (len(rows), len(played)) == (7, 5)


def test_a_rule_that_stops_everything_is_called_out():
    own = {"house_rules": [{"id": "wall", "stop": {"die": 6, "at_or_under": 9}}]}
    result = mantlet.compare(mantlet.load("fighter-and-orc", own), tries=["wall"])
    assert (result.warnings, result.rows[-1].flat_ac) == (
        ("wall: Orc can never do any harm.",),
        None,
    )


def test_a_long_list_of_values_is_refused_and_not_cut_short():
    assert len(parse_values(",".join(["1234"] * 2000))) == 2000
    with pytest.raises(mantlet.InputError, match="up to 10,000 characters"):
        parse_values(",".join(["1234"] * 2001))


def test_a_party_is_named_within_a_sentence(cli):
    cli.text("fight new gate sword-and-board --set defender.count=2")
    said = cli.words("ask worth --fight gate --try standing --workers 1")
    assert "that is what the party has now" in said


def test_a_range_may_run_downwards():
    assert parse_values("3..1") == [3, 2, 1]


def test_a_sweep_of_rounds():
    """The orc hits a post 8 times in 20, so each hit that it needs takes 2.5 rounds."""
    post = {"name": "Post", "ac": 14, "damage": []}
    scene = OSR | {"attacker": OSR["attacker"] | {"damage": "2"}, "defender": post}
    cells = mantlet.sweep(mantlet.open_source(scene), {"defender.hp": [4, 8]}, "rounds").cells
    assert [each.value for each in cells] == pytest.approx([5, 10])
