import json

import pytest
from sheets import builders

import mantlet

GOBLINS = "10 Goblins: AC 6 [13], HD 1-1, Att 1 × spear (1d6), THAC0 19 [0], ML 7"


@pytest.mark.parametrize("gain", [4, 11])
def test_each_rule_found_gains_what_is_said(cli, gain):
    found = cli.json(f"find fighter-and-orc --gain {gain}")["found"]
    bare = mantlet.duel(mantlet.load("fighter-and-orc", {"defender.shield": False}))
    assert len(found) == 4
    for each in found:
        own = {"house_rules": [each["rule"]], "rules": [each["rule"]["id"]]}
        wins = mantlet.duel(mantlet.load("fighter-and-orc", own)).p_defender_wins
        assert each["gain"] == pytest.approx(wins - bare.p_defender_wins)
        assert each["gain"] == pytest.approx(gain / 100, abs=0.01)


def test_the_simplest_comes_first_and_its_file_plays(cli):
    # By the published figures, +3 AC wins 90.6% where no shield wins 79.3%.
    found = cli.json("find fighter-and-orc --gain 11.3 --no-extra-roll --no-tracking --save .")
    assert found["found"][0]["rule"]["ac"] == 3
    assert all(not each["extra_rolls"] and not each["tracks"] for each in found["found"])
    duel = cli.json("duel fighter-and-orc --set rule_files=[plus-3-ac.toml] --rules plus-3-ac")
    assert round(duel["p_defender_wins"], 3) == 0.906


def test_when_nothing_is_near_enough_it_says_so(cli):
    assert "none adds 0.5 points" in cli.words(
        "find fighter-and-orc --gain 0.5 --within 0.001 --no-extra-roll"
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("find fighter-and-orc --gain 40", "already wins 79.3%"),
        ("find fighter-and-orc --gain 0", "above 0"),
        ("find sword-and-board --gain 5", "only for old-school"),
        ("find goblin-mob --gain 5 --party --set fighters.0.count=900", "its budget is 60"),
        ("ask worth --system ose --fight nowhere", "nowhere"),
    ],
)
def test_what_cannot_be_found_is_refused(cli, line, cause):
    assert cause in cli.refusal(line)


def test_a_party_against_a_paste(cli):
    said = cli.words("ask party --them - --workers 1", GOBLINS)
    assert "The examples Hild and Osric against Goblin" in said
    assert "Goblin" in said
    assert "(10)" in said


def test_a_duel_with_a_crowd_says_who_is_left_out(cli):
    assert "leaves out 9 other fighters" in cli.words("ask duel --them - --workers 1", GOBLINS)


def test_a_saved_fight_with_its_own_rule(cli):
    cli.text("fight new gate own-rule")
    rows = cli.json("ask rule --fight gate --workers 1")["rows"]
    assert next(row["name"] for row in rows if row["is_own"]) == "sturdy"


def test_a_sheet_and_a_posture(cli, tmp_path):
    sword = builders.item("Sword", 3, weapons=[builders.melee("Swung", "2d cut", 14)])
    sheet = builders.sheet(builders.shield(), sword, profile={"name": "Ann"})
    (tmp_path / "ann.gcs").write_text(json.dumps(sheet))
    verdict = cli.json("ask worth --us ann.gcs --try kneeling --workers 1")["verdict"]
    assert verdict[0].startswith("Kneeling: not worth it for Ann.")


def test_the_nearest_miss_comes_first(cli):
    found = cli.json("find fighter-and-orc --gain 9 --within 0.001")["found"]
    misses = [abs(each["gain"] - 0.09) for each in found]
    assert (len(misses), misses) == (4, sorted(misses))


@pytest.mark.parametrize(
    ("work", "arguments"),
    [
        (mantlet.find, {"gain": 5, "count": 0}),
        (mantlet.find, {"gain": 5, "fights": 0}),
        (mantlet.duel, {"memory_mb": -1}),
        (mantlet.duel, {"simulate": 0}),
        (mantlet.battle, {"battles": 0}),
        (mantlet.compare, {"day": 21}),
    ],
)
def test_the_library_refuses_what_the_command_does(work, arguments):
    with pytest.raises(mantlet.InputError):
        work(mantlet.load("fighter-and-orc"), **arguments)
