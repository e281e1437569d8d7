"""The example fight is offered once."""

import io
import zipfile

from scenes import gurps

import mantlet
from mantlet.table.store.backup import back_up
from mantlet.web.core import Core


def names_after_a_start(home):
    Core(home).welcome()
    return mantlet.SavedFight.names(home)


def test_a_deleted_example_stays_deleted(home):
    assert names_after_a_start(home) == ["example"]
    assert zipfile.ZipFile(io.BytesIO(back_up(home))).namelist() == ["fight-example.json"]
    mantlet.SavedFight("Example").delete()
    assert names_after_a_start(home) == []


def test_whoever_came_with_fights_is_never_given_one(home):
    (saved := mantlet.SavedFight("gate")).start(gurps())
    assert names_after_a_start(home) == ["gate"]
    saved.delete()
    assert names_after_a_start(home) == []
