"""Scenarios as people write them, rightly and wrongly."""

import json

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scenes import GURPS, OSR, gurps, osr
from sheets import builders

import mantlet
from mantlet import MantletError
from mantlet.readers import keys
from mantlet.readers.checking import fields_of
from mantlet.readers.scenarios import open_example
from mantlet.readers.schema import rules_schema, scenario_schema
from mantlet.render.reports.odds import odds_report

CLEAN = """system = "ose"
attacker = { attack_bonus = 1, damage = "2d4" }
defender = { ac = 14, shield = "medium" }"""
UNTIDY = (
    'System = "OSE"\r\n[Attacker]\r\n"Attack Bonus" = "+1"\r\ndamage = "2–8"\r\n'
    '[defender]\r\nAC = "14"\r\nshield = "Medium"\r\n'
)
GOBLIN = "Goblin: AC 6 [13], HD 1-1, Att 1 × spear (1d6), THAC0 19 [0], ML 7"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_notepad_saves_it_gives_the_clean_result(cli, tmp_path, encoding):
    (tmp_path / "untidy.toml").write_bytes(UNTIDY.encode(encoding))
    assert cli.json("odds untidy.toml") == cli.json("odds -", CLEAN)
    assert cli.json("odds untidy.toml")["mean_injury"] == 1.25


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('system = "ose"\n[attacker\n', "line 2"),
        ('{"system": "ose", "attacker": {', "cut short"),
        ("system = “ose”", "straight quotes"),
        ('{"system": "ose", "system": "sw"}', "twice"),
        ('system = "osr"', "Did you mean 'ose'"),
        ('title = "x"', "system: no system is given. Give gurps"),
        ('system = "ose"\nversion = 2', "Upgrade"),
        ('system = "ose"', "two sides"),
        ("a = " + "[" * 5000, "nested"),
        ("a" + ".a" * 5000 + " = 1", "nested"),
        ("#" * 2_000_001, "limit"),
        ("", "empty"),
    ],
    ids=lambda text: text[:20],
)
def test_broken_files(cli, tmp_path, text, expected):
    (tmp_path / "bad.toml").write_text(text, "utf-8")
    refusal = cli.refusal("odds bad.toml")
    assert "bad.toml" in refusal
    assert expected in refusal


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "sword-and-board --set defender.postrue=kneeling",
            "defender.postrue: unknown key 'postrue'. Did you mean 'posture'?",
        ),
        (
            "sword-and-board --set defender.sm=big",
            "defender.sm: 'big' will not do. Give a whole number from -20 to 20.",
        ),
        ("sword-and-board --damage 2d+1", "attacker.weapon.damage: '2d+1' is not GURPS damage"),
        ("sword-and-board --set defender.weapon.parry=10", "looks like a score"),
        ("sword-and-board --ruling poor-grip=maybe", "rulings.poor-grip"),
        ("sword-and-board --ac 14", "old-school"),
        ("fighter-and-orc --rules blok-value", "Did you mean 'block-value'?"),
        (
            "fighter-and-orc --rules cover,ac-bonus",
            "are each a main rule. Name one, with any extras. Their ids are cover and ac-bonus",
        ),
        ("fighter-and-orc --damage 1d0", "attacker.damage"),
        ("fighter-and-orc --set defender.barrier=140", "defender.barrier"),
        ("fighter-and-orc --set attacker.sheet=missing.txt", "attacker.sheet: missing.txt"),
        ("fighter-and-orc --set nonsense", "defender.sm=-2"),
        ("fighter-and-ork", "Did you mean 'fighter-and-orc'?"),
        ("", "give a scenario"),
    ],
)
def test_a_refusal_names_the_key_the_fault_and_what_would_do(cli, line, expected):
    assert expected in cli.refusal(f"odds {line}")


def test_the_general_form(cli):
    def skill(flags):
        return cli.json(f"odds bridge-skirmish {flags}")["attack_skill"]

    assert skill("") == 15 + 1
    assert skill("--attacker sela --defender orc") == 15
    assert skill("--attacker sela --defender orc --weapon knife") == 12
    assert skill("--attacker ogre --defender pip --set fighters.pip.sm=-1") == 13 - 2


def test_the_common_question_needs_no_file(cli):
    flags = '--skill 14 --damage "2d+1 cut" --dodge 8 --shield medium --shield-skill 12'
    assert cli.json(f"odds {flags}")["defenses"]["block"]["target"] == 11
    assert cli.json("odds --bonus 1 --damage 1d8 --ac 14 --shield medium")["p_injury"] == 0.25


def test_what_was_assumed_is_said():
    assert "Raider: SM 0, HP 10, HT 10, DR 0, standing." in " ".join(gurps().assumed)
    assert "DR 7, HP 40, as a medium shield" in " ".join(gurps(defender__shield=2).assumed)
    assert "Descending AC is `dac`" in " ".join(osr(defender__ac=3).assumed)


def test_a_printed_ac_that_holds_the_shield_counts_it_once():
    block = "Guard: AC 4 [15] (chain + shield), HD 1, Att 1 × sword (1d8), THAC0 19 [0]"
    for extra in ({}, {"shield": "big"}):
        scene = osr("book", defender={"statblock": block} | extra)
        assert mantlet.odds(scene).p_injury * 20 == 7


def test_keys_override_a_stat_block():
    goblin = osr(attacker={"statblock": GOBLIN, "thac0": 15, "dac": 2}).attacker
    assert (goblin.name, goblin.attack_bonus, goblin.ac, str(goblin.hp)) == (
        "Goblin",
        4,
        17,
        "1d8-1",
    )


def test_several_monsters_are_picked_by_name(cli):
    text = f"{GOBLIN}\n\n{GOBLIN.replace('Goblin', 'Kobold').replace('1d6', '1d4')}"
    assert [each["name"] for each in cli.json("show -", text)["fighters"]] == ["Goblin", "Kobold"]
    assert cli.json("show - --pick kob", text)["damage"] == ["1d4"]
    with pytest.raises(mantlet.AmbiguousError, match="pick"):
        osr(attacker={"statblock": text})


def test_a_roster_joins_whole(cli, tmp_path):
    (tmp_path / "all.csv").write_text(
        "Name;Side;AC;HP;Damage\nHild;Us;14;8;1d8\nOrc;Them;13;5;1d6\n"
    )
    (tmp_path / "fight.toml").write_text('system = "ose"\nroster = "all.csv"')
    assert cli.json("odds fight.toml")["p_injury"] == 0.4


def test_a_fighter_written_as_toml_reads_back_the_same(cli, tmp_path):
    cli.text("show - -o goblin.toml", GOBLIN)
    assert (
        mantlet.load(tmp_path / "goblin.toml").fighters[0].routine
        == osr(attacker={"statblock": GOBLIN}).attacker.routine
    )
    assert "--force" in cli.refusal("show - -o goblin.toml", GOBLIN)


def test_a_sheet_is_found_beside_its_scenario_and_overridden(tmp_path):
    sheet = builders.sheet(builders.shield())
    (tmp_path / "ann.gcs").write_text(json.dumps(sheet))
    (tmp_path / "s.json").write_text(json.dumps(GURPS | {"defender": {"sheet": "ann.gcs"}}))
    large = mantlet.load(tmp_path / "s.json", ["defender.shield=large", "defender.hp=20"]).defender
    assert (large.hp, large.shield.db, large.shield.dr, large.shield.skill) == (20, 3, 9, 14)
    with pytest.raises(mantlet.InputError, match="cannot be used in Old-School Essentials"):
        osr(defender={"sheet": str(tmp_path / "ann.gcs")})


@pytest.fixture(scope="module")
def validate():
    """Checks a scenario. The schema itself is checked once, since that takes far longer."""
    schema = scenario_schema()
    validator = jsonschema.validators.validator_for(schema)
    validator.check_schema(schema)
    return validator(schema).validate


@pytest.mark.parametrize("name", mantlet.example_names())
def test_every_example_runs_and_fits_the_schema(cli, validate, name):
    assert cli.text(f"odds {name}")
    validate(open_example(name).document)


def test_the_schemas_catch_what_mantlet_would_refuse(validate):
    jsonschema.validate({"id": "mine", "ac": [1, 1, 2, 2]}, rules_schema())
    for wrong in (
        {"defender": {"postrue": "lying"}},
        {"defender": {"ac": 14}},
        {"house_rules": [{"id": "mine", "ac": 1}]},
    ):
        with pytest.raises(jsonschema.ValidationError):
            validate(GURPS | wrong)


def _paths(scene, **tables):
    return [
        (scene, f"{path}.{field.encode_name}")
        for path, kind in tables.items()
        for field in fields_of(kind).values()
    ]


PATHS = [
    *_paths(
        GURPS,
        attacker=keys.GurpsFighterKeys,
        defender=keys.GurpsFighterKeys,
        attack=keys.GurpsAttackKeys,
    ),
    *_paths(
        GURPS, **{"defender.shield": keys.GurpsShieldKeys, "attacker.weapon": keys.GurpsWeaponKeys}
    ),
    *_paths(
        OSR, attacker=keys.OsrFighterKeys, defender=keys.OsrFighterKeys, attack=keys.OsrAttackKeys
    ),
]
VALUES = st.sampled_from(
    [None, True, False, 0, -1, 3, 1e9, 2.5, float("inf"), 10**30,
     "", "x", "1d4", "+1", [], [0], ["x"], [[]], {}, {"x": 1}]
)  # fmt: skip


def test_any_value_for_any_key_is_answered_or_refused():
    answers = []

    @settings(max_examples=600)
    @given(st.sampled_from(PATHS), VALUES)
    def ask(place, value):
        scene, path = place
        try:
            answer = odds_report(mantlet.load(scene, {path: value})).data["p_injury"]
        except MantletError:
            return
        assert 0 <= answer <= 1
        answers.append(answer)

    ask()
    assert len(answers) > 100


def test_the_defender_defends_among_listed_fighters():
    scene = mantlet.load("shield-trials")
    assert (scene.attacker.name, scene.defender.name) == ("Goblin mob", "Fighter")


def test_another_shield_keeps_the_bearers_skill():
    assert gurps(defender__shield="large").defender.shield.skill == 12


def test_a_scenario_pasted_from_a_forum(cli):
    pasted = "```toml\n" + CLEAN.replace(" = ", "\u00a0=\u00a0").replace("14", '"１４"') + "\n```\n"
    assert cli.json("odds -", pasted)["mean_injury"] == 1.25


def test_an_ac_that_was_not_given_is_not_shown_as_printed(cli):
    shown = cli.json("show -", "Name,AC,HP,Damage\n\x1b[32mHild\x1b[0m,,8,1d8\nOrc,13,5,1d6\n")
    assert (shown["name"], shown["printed_ac"], shown["ac"]) == ("Hild", None, 10)
