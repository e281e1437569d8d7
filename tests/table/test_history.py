"""What undo, redo and a rename may and may not lose."""

import pytest
from scenes import gurps

import mantlet


def started(name, *wounds):
    """A fight in which the guard, of 100 HP, has taken each of these wounds."""
    saved = mantlet.SavedFight(name)
    saved.start(gurps(defender__hp=100))
    for amount in wounds:
        saved.act({"type": "damage", "who": "Guard", "amount": amount})
    return saved


def hp_left(saved):
    (guard,) = (each for each in saved.now().fight.combatants if each.name == "Guard")
    return guard.fighter.hp_left


@pytest.mark.parametrize("taken", ["Wall", "WALL"])
def test_a_rename_never_takes_the_place_of_another_fight(taken):
    gate, _ = started("Gate", 1), started("Wall", 2)
    with pytest.raises(mantlet.MantletError, match="already a fight"):
        gate.rename(taken)
    assert [hp_left(mantlet.SavedFight(name)) for name in ("Gate", "Wall")] == [99, 98]


def test_a_new_action_discards_all_that_was_undone():
    saved = started("Gate", 1, 2, 4)
    for _ in range(3):
        saved.undo()
    saved.act({"type": "damage", "who": "Guard", "amount": 8})
    assert not saved.now().can_redo
    with pytest.raises(mantlet.RuleError, match="nothing to redo"):
        saved.redo()
    assert (hp_left(saved), len(saved.history()[0])) == (92, 2)


@pytest.mark.parametrize(("step", "after"), [("undo", 100), ("redo", 97)])
def test_undo_and_redo_are_refused_once_the_fight_has_moved_on(cli, step, after):
    saved = started("Gate", 1, 2)
    seen = saved.now().revision
    saved.undo()
    with pytest.raises(mantlet.StaleError):
        getattr(saved, step)(revision=seen)
    assert "moved on" in cli.refusal(f"fight {step} Gate --revision {seen}")
    assert hp_left(saved) == 99
    getattr(saved, step)(revision=saved.now().revision)
    assert hp_left(saved) == after
