import json
import re

import pytest
from scenes import gurps
from sheets import builders

import mantlet


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("medium", (2, 0, -2, 15, 60, 7, 40, 17)),
        ("medium --for-sm 2", (2, 2, 0, 93.75, 375, 7, 74, 25)),
        ("small --for-sm=-2", (1, -2, -5, 2, 10, 6, 19, 10)),
        ("--db 5", (3, 2, 1, 156.25, 562.5, 9, 111, 36)),
        ("--db 0", (1, -1, -4, 5.12, 25.6, 6, 26, 12)),
        ("medium-heavy --iron", (2, 0, -2, 28, 300, 7, 40, 17)),
        ("large --for-sm 10", (3, 10, 9, 62_500, 225_000, 9, 815, 212)),
        ("light --for-sm=-6", (1, -6, -9, 0.02, 0.25, 5, 5, 6)),
    ],
)
def test_stats(cli, arguments, expected):
    built = cli.json(f"build {arguments}")
    keys = ("db", "sized_for", "shield_sm", "weight", "cost", "dr", "hp", "cover_dr")
    assert tuple(built[key] for key in keys) == pytest.approx(expected)
    assert built["extrapolated"] == (expected[1] != 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("medium --for-sm 11", "-6 to +10"),
        ("meduim", "Did you mean 'medium'"),
        ("light-cloak --iron", "cloak"),
        ("medium --db 2", "not both"),
        ("medium --eqp nowhere/x.eqp", "no folder"),
    ],
)
def test_refusals(cli, arguments, cause):
    assert cause in cli.refusal(f"build {arguments}")


def test_a_scenario_uses_a_built_shield():
    shield = gurps(defender__shield={"name": "medium", "sized_for": 2}).defender.shield
    assert (shield.db, shield.dr, shield.hp) == (2, 7, 74)


def test_the_recommendation_minds_strength_and_training(cli):
    assert cli.json("build --sm 0 --st 10")["recommended"] == "medium shield"
    assert cli.json("build --sm 0 --st 7")["recommended"] == "medium-light shield"
    assert cli.json("build --sm 0 --st 14 --shield-wall-training")["recommended"] == "large shield"


def test_the_table_has_every_size(cli):
    assert [row["sized_for"] for row in cli.json("build small --table")["shields"]] == [
        *range(-6, 11)
    ]


def test_the_library_is_in_gcss_form_with_the_wielders_db(cli, tmp_path):
    cli.text("build small --sm=-2 --eqp pip.eqp")
    library = json.loads((tmp_path / "pip.eqp").read_text())
    (row,) = library["rows"]
    assert (library["version"], row["quantity"], row["base_value"], row["base_weight"]) == (
        5,
        1,
        "40",
        "8 lb",
    )
    assert re.fullmatch(r"e[\w-]{16}", row["id"])
    assert re.fullmatch(r"w[\w-]{16}", row["weapons"][0]["id"])
    assert [(each["type"], each["amount"]) for each in row["features"]] == [
        ("conditional_modifier", 3)
    ]
    assert "--force" in cli.refusal("build medium --eqp pip.eqp")

    sheet = builders.sheet(row | {"equipped": True}, profile={"name": "Pip", "SM": -2})
    (tmp_path / "pip.gcs").write_text(json.dumps(sheet))
    shield = cli.json("show pip.gcs")["shield"]
    assert (shield["effective_db"], shield["dr"], shield["hp"]) == (3, 6, 30)


def test_the_library_function_matches_the_command():
    assert mantlet.build_for_db(4).name == "large shield for SM +1"


def test_a_shield_built_for_a_db_leads_with_that_db(cli):
    title, _, heads, figures, *_ = cli.text("build --db 5").splitlines()
    assert (title[:4], heads[:11], figures.split()[0]) == ("DB 5", "DB at SM +0", "5")
