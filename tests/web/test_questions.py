"""The Lab's answer is about the fighters that were given, and the terminal's is the same."""

import base64
import json
import re
from urllib.parse import urlencode

import pytest
from sheets import builders
from web.lab import Lab

import mantlet
from mantlet.web.core import Core
from mantlet.web.messages import Query

HILD = {"name": "Hild", "hp": "8", "ac": "15", "ac.counts_shield": "true", "shield": "medium"}
HILD |= {"attack.0.bonus": "0", "attack.0.damage": "1d8", "attack.0.kind": "melee"}
ORC = "Orc: AC 6 [13], HD 1, Att 1 × sword (1d6), THAC0 19 [0]"
MONSTERS = "\n".join(ORC.replace("Orc", name) for name in ("Orc", "Thug", "Cultist"))
PARTY = "\n".join(
    f"{name}: AC 4 [15] (chain and shield), HD 3 (15hp), Att 1 × sword (1d8), THAC0 19 [0]"
    for name in ("Ann", "Bo", "Cy", "Di")
)
SWORD = builders.item("Sword", 3, weapons=[builders.melee("Swung", "2d cut", 14)])
NO_SHIELD = json.dumps(builders.sheet(SWORD, profile={"name": "Kit"}))


def line_of(page):
    return re.search(r'<p id="line">(.*?)</p>', page)[1]


def from_the_builder(lab, **rule):
    kept = Query(lab.query).get("q", "")
    own = json.dumps({"id": "mine", "name": "Mine"} | rule)
    lab.query = urlencode({"ask": "rule", "own": own, "q": kept})
    return lab.page()


def test_the_first_fighter_replaces_the_examples(home):
    lab = Lab(home, "about=block-value")
    assert line_of(lab.page()).startswith("An example fighter at levels 1, 3, 5, 7 and 9 against")
    lab.edit("us", fields=HILD)
    lab.paste("them", MONSTERS)
    result = lab.ask()["result"]
    assert result["question"] == line_of(lab.page())
    assert result["question"] == (
        "Hild (medium shield) against Orc, Thug and Cultist, in separate fights. "
        "Old-School Essentials, under “Block Value”."
    )
    # The published figures for this fighter and this orc are 89.2%, 83.1% and 79.3%.
    worth = "Hild wins 89.2% on average: +6.1 points over the book's shield, and +9.9 over none."
    assert worth in result["verdict"][0]


def test_a_party_is_played_whole_against_foes_to_suit(home):
    lab = Lab(home, "about=cover")
    lab.paste("us", PARTY)
    result = lab.ask()["result"]
    assert result["question"].startswith("Ann, Bo, Cy and Di against the examples Orcs (3), Ogre")
    assert len(result["rows"][-1]["trials"][0]["kinds"]) == 4


@pytest.mark.parametrize(("hp", "foe"), [("11", "Gnoll"), ("40", "Hill giant")])
def test_a_fighter_of_any_level_has_foes(home, hp, foe):
    lab = Lab(home, "about=plus-two")
    lab.edit("us", fields=HILD | {"level": "2", "hp": hp})
    assert foe in lab.ask()["result"]["foes"]


def test_one_with_no_shield_is_given_none(cli, tmp_path):
    (tmp_path / "kit.gcs").write_text(NO_SHIELD)
    duel = cli.json("ask duel --us kit.gcs")
    worth = cli.json("ask worth --us kit.gcs --try kneeling --workers 1")
    (given,) = (row for row in worth["rows"] if row["name"] == "as given")
    assert given["p_win"] == pytest.approx(duel["p_defender_wins"], abs=2 * given["margin"])
    assert "As they are, with no shield, Kit wins" in worth["verdict"][0]


@pytest.mark.parametrize(
    ("query", "flags"),
    [
        ("ask=duel", "duel"),
        ("ask=party", "party"),
        ("ask=find", "find"),
        ("about=cover", "rule --try cover"),
    ],
)
def test_the_page_and_the_terminal_agree(home, cli, query, flags):
    lab = Lab(home, query)
    lab.paste("us", PARTY.splitlines()[0])
    on_the_page = lab.ask()["result"]
    assert cli.json(f"ask {flags} --us - --workers 1", PARTY.splitlines()[0]) == on_the_page
    for link in (f"http://localhost/lab?{lab.query}", f"https://example.org/#/lab?{lab.query}"):
        assert cli.json(f"ask --link '{link}' --workers 1") == on_the_page


def test_no_rule_is_in_play_that_was_not_chosen(cli):
    assert round(cli.json("ask duel")["p_defender_wins"], 3) == 0.831  # published, for the book
    assert "nothing else" in cli.refusal("ask --link lab?ask=duel --rules cover")


def test_a_rule_that_goes_on_top_is_tried_on_the_book(home):
    lab = Lab(home)
    lab.edit("us", fields=HILD)
    lab.paste("them", ORC)
    from_the_builder(lab, extra=True, ac=2)
    for about in ("mine", "all"):
        lab.choose(about=about)
        (row,) = (row for row in lab.ask()["result"]["rows"] if row["is_own"])
        assert (row["name"], round(row["p_win"], 3)) == ("book + mine", 0.906)  # as +3 AC


def test_nothing_replaces_the_users_fighters(home):
    lab = Lab(home)
    lab.edit("us", fields=HILD)
    from_the_builder(lab, ac=3)
    lab.edit("them", name="Gnoll", numbers={"weight": "9"})
    lab.choose(typical="1")
    lab.edit("them", name="Ogre", numbers={"weight": "9"})
    assert line_of(lab.choose(typical=None)).startswith(
        "Hild (medium shield) against the examples Gob"
    )
    assert line_of(lab.choose(source="ghouls-at-the-door")) == (
        "Hild (medium shield) against the example Ghoul. Old-School Essentials, under “Mine”."
    )
    lab.paste("us", PARTY)
    assert line_of(lab.page()).startswith("Hild, Ann, Bo, Cy and Di against")


def test_the_game_follows_the_fighters(home):
    lab = Lab(home)
    lab.edit("us", file=base64.b64encode(NO_SHIELD.encode()).decode())
    assert "Desperate Defenses), trying “Desperate" in line_of(lab.page())
    assert line_of(lab.choose(ask="duel")).startswith("Kit (no shield) against the example Raider")
    assert "Change the game first" in lab.paste("them", ORC)["error"]["problem"]
    assert "Your fighters for GURPS are kept" in lab.choose(ask="rule")
    assert line_of(lab.choose(ask="worth")).startswith("Kit")


def test_the_lab_opens_in_the_open_fights_game(home):
    mantlet.SavedFight("gate").start(mantlet.load("sword-and-board"))
    assert "GURPS" in line_of(Lab(home, "fight=gate").page())


@pytest.mark.parametrize(
    ("typed", "field"), [({"ac": "2"}, "ac"), ({"attack.0.bonus": "19"}, "to_hit")]
)
def test_numbers_that_were_typed_for_the_other_scale_are_asked_about(home, typed, field):
    assert Lab(home).edit("us", fields=HILD | typed)["error"]["key"] == field


def test_a_party_has_one_figure_whichever_question_gives_it(home):
    lab = Lab(home, "ask=party")
    lab.paste("us", PARTY)
    lab.paste("them", f"14 {ORC}".replace("Orc", "Orcs"))
    wins = lab.ask()["result"]["sides"][1]["p_win"]["value"]
    lab.choose(ask="rule", about="book")
    assert lab.ask()["result"]["rows"][2]["p_win"] == pytest.approx(wins, abs=1e-9)


def test_uneven_weights_are_part_of_the_line(home):
    lab = Lab(home)
    lab.paste("them", MONSTERS)
    lab.edit("them", name="Thug", numbers={"weight": "5"})
    assert "in separate fights weighted 1, 5 and 1." in line_of(lab.page())


def test_an_own_rules_tick_outlasts_a_look_at_the_other_game(home):
    lab = Lab(home)
    from_the_builder(lab, extra=True, ac=2)
    assert 'name="extra" value="mine">' in lab.choose(extra="mine", ask="worth")


def test_a_link_to_pass_on_holds_no_fighter_of_the_other_game(home):
    lab = Lab(home)
    lab.edit("us", text=NO_SHIELD)
    lab.choose(ask="duel", system="ose")
    lab.edit("us", fields=HILD)
    shared = Lab(home, re.search('data-link="(.*?)"', lab.page())[1])
    assert shared.ask()["result"] == lab.ask()["result"]
    assert "Kit" not in shared.choose(ask="worth")


def test_any_fighter_can_be_the_one_to_duel(home):
    lab = Lab(home, "ask=duel")
    lab.paste("them", MONSTERS)
    lab.edit("them", name="Cultist", first=True)
    assert "against Cultist." in lab.ask()["result"]["question"]


def test_a_removal_that_is_repeated_takes_nobody_else(home):
    lab = Lab(home)
    lab.paste("them", MONSTERS)
    lab.edit("them", name="Orc", remove=True)
    assert "error" in lab.edit("them", name="Orc", remove=True)
    assert "against Thug and Cultist" in line_of(lab.page())


@pytest.mark.parametrize("gain", ["abc", "0"])
def test_an_error_stands_by_its_field(home, gain):
    field = Lab(home, f"ask=find&gain={gain}").page().partition('name="gain"')[2]
    assert 'class="error"' in field.partition("</label>")[0]


def test_a_new_question_ends_the_last_and_an_old_one_is_not_worked_out_again(home):
    lab, started, stopped = Lab(home), [], []

    def runner(work, tell):
        started.append(lambda: work(tell))
        return lambda: stopped.append(work)

    lab.core = Core(home, runner)
    for day in "123":
        lab.choose(ask="duel", day=day)
        assert lab.ask()["state"] == "running"
    started[-1]()
    lab.choose(gain="5", worth="kneeling")  # these are not part of a duel
    assert (lab.ask()["state"], len(started), len(stopped)) == ("done", 3, 2)


def test_in_a_survey_the_verdict_on_ones_own_rule_is_told_before_any_row(home):
    lab, told = Lab(home, "source=fighter-and-orc"), []
    from_the_builder(lab, ac=3)
    assert len(lab.ask()["result"]["rows"]) == 4
    lab.core = Core(home, lambda work, tell: work(lambda news: (told.append(news), tell(news))))
    lab.choose(about="all")
    result = lab.ask()["result"]
    assert ("wins 90.6%" in told[0]["verdict"], "rows" in told[0]) == (True, False)
    assert len(result["verdict"]) == 1
    assert result["survey"][0] == "“Mine” plays most like “Option 1: AC and save bonus”, at 90.6%."
