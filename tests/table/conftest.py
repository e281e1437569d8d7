import pytest
from scenes import said, unexpected

import mantlet


class Table:
    """A saved fight, played with exactly the dice that a test gives."""

    def __init__(self, scenario, **rolls):
        self.saved = mantlet.SavedFight("test")
        self.saved.start(scenario, mantlet.TypedDice(rolls, seed=1))

    def do(self, kind, rolls=None, **keys):
        dice = mantlet.TypedDice(rolls, ask=unexpected)
        entry = self.saved.act({"type": kind, **keys}, dice)
        assert not dice.unused
        return said(entry.steps)

    @property
    def fight(self):
        return self.saved.now().fight

    def __getitem__(self, name):
        return next(each for each in mantlet.standings(self.fight) if each.name == name)


@pytest.fixture
def table():
    return Table
