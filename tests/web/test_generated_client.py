"""A client that openapi-python-client makes from the description plays a fight on the server."""

import importlib
import subprocess
import sys
import zipfile

import pytest
from scenes import GURPS
from servers import Server

from tools import openapi


@pytest.fixture
def made(tmp_path, monkeypatch):
    """Imports a module of a client that was generated without a warning."""
    config = tmp_path / "config.json"
    config.write_text('{"post_hooks": []}')  # they only tidy the code
    generate = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    paths = ["--path", openapi.FILE, "--config", config, "--output-path", tmp_path / "generated"]
    ended = subprocess.run([*generate, *paths, "--meta", "none"], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    monkeypatch.syspath_prepend(tmp_path)
    return lambda name: importlib.import_module(f"generated.{name}")


def test_a_fight_is_played_to_its_end(made):
    models = made("models")
    with Server() as server, made("client").Client(server.url) as client:

        def call(operation, *name, **keys):
            return made(f"api.fights.{operation}").sync(*name, client=client, **keys)

        def act(action, **keys):
            return call("act", "gate", body=models.ActBody(action, seed=1, **keys))

        def answer(given):
            return call("answer", "gate", body=models.AnswerBody(answer=given))

        def swing(whom):
            return models.AttackAction(models.AttackActionType.ATTACK, "Raider", whom)

        def hp_left(reply):
            return {
                each.name: each.hp for each in reply.fight.fighters.additional_properties.values()
            }

        scenario = models.GurpsScenario.from_dict(GURPS)
        call("start_fight", body=models.StartFightBody("gate", scenario, seed=1))
        page = models.GurpsFighterKeys(name="Page", st=9)
        assert page.to_dict() == {"name": "Page", "st": 9}, "it sends what was not given"
        added = act(models.AddAction(models.AddActionType.ADD, fighter=page, side="defender"))
        assert hp_left(added) == {"Raider": 10, "Guard": 12, "Page": 9}

        # 12 and 1 of cutting damage is 19 injury, which takes the page to a roll against death.
        deadly = {"attack": 10, "defense": 16, "damage": 12, "death": 18}
        assert (
            hp_left(act(swing("Page"), rolls=models.ActBodyRolls.from_dict(deadly)))["Page"] == -10
        )

        assert act(swing("Guard"), hold=True, ask=True).needs.name == "attack"
        assert "dodge" in [option.id for option in answer(10).choice.options]
        assert answer("dodge").needs.name == "defense"
        assert answer(16).needs.name == "damage"
        assert hp_left(answer(3))["Guard"] == 9  # 3 and 1, less DR 2, and half as much again
        assert hp_left(call("undo", "gate", body=models.UndoBody()))["Guard"] == 12

        ended = act(models.DamageAction(models.DamageActionType.DAMAGE, "Guard", 100)).fight
        assert (ended.over, ended.winner) == (True, "attacker")
        assert len(call("get_log", "gate").log) == 4
        assert "fight-gate.json" in zipfile.ZipFile(call("back_up_fights").payload).namelist()
