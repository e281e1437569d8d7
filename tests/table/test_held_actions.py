"""An action that the fight holds while it waits for answers, and the id that names the fight."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from scenes import gurps

import mantlet
from mantlet import Answers, InputError, MissingError, SavedFight, StaleError
from mantlet.table.store.backup import back_up, restore
from mantlet.table.store.listing import fight_with_id, saved_fights

# Each blow asks for the attack roll and then, as it is not defended, for the damage.
VOLLEY = {"type": "attack", "who": "Raider", "whom": "Guard", "times": 2, "defense": "none"}
ASKING = Answers(ask_rolls=True)
SCRATCH = {"type": "damage", "who": "Raider", "amount": 1}


@pytest.fixture
def saved():
    fight = SavedFight("Gate")
    fight.start(gurps(defender__hp=100))
    return fight


def answer_all(saved, *answers):
    return [saved.answer(each) for each in answers][-1]


def rolled(entry):
    return [roll.name for roll in entry.rolls]


def test_a_blow_begun_by_one_is_finished_by_another(saved):
    before = saved.now().fight
    held = saved.hold(VOLLEY, ASKING)
    other = SavedFight("gate")
    assert (other.now().pending, other.now().fight) == (held, before)
    entry = answer_all(other, 10, 3, 16)
    assert rolled(entry) == ["attack", "damage", "attack"]
    now = saved.now()
    assert (now.entries, now.pending, now.revision) == ([entry], None, 4)


def test_a_choice_is_held_too(saved):
    saved.hold({"type": "attack", "who": "Raider", "whom": "Guard"}, ASKING)
    held = saved.answer(10)
    assert held.choice.name == "defense"
    assert saved.now().pending == held


def test_of_two_answers_to_one_question_one_counts(saved):
    saved.hold(VOLLEY, ASKING)

    def counts(faces):
        try:
            return bool(SavedFight("gate").answer(faces, revision=1))
        except StaleError:
            return False

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(counts, [9, 10])) == [False, True]
    assert len(saved.now().pending.trail) == 1


def test_a_repeated_request_gives_what_has_become_of_its_action(saved):
    saved.hold(VOLLEY, ASKING, "hold")
    held = saved.answer(10, "first")
    assert saved.answer(10, "first") == saved.hold(VOLLEY, ASKING, "hold") == held
    entry = answer_all(saved, 3, 16)
    saved.hold(VOLLEY, ASKING, "next")
    assert saved.answer(10, "first") == saved.hold(VOLLEY, ASKING, "hold") == entry
    saved.discard()
    with pytest.raises(StaleError, match="called off"):
        saved.hold(VOLLEY, ASKING, "next")
    assert saved.now().revision == 6


def test_what_is_refused_changes_nothing(saved):
    with pytest.raises(StaleError):
        saved.answer(10)
    saved.hold(VOLLEY, ASKING)
    answer_all(saved, 10, 3)
    before = saved.now()
    with pytest.raises(StaleError):
        saved.hold(VOLLEY, ASKING)
    with pytest.raises(InputError):
        saved.answer(19)
    with pytest.raises(InputError):
        saved.act(SCRATCH | {"who": "Nobody"})
    with pytest.raises(StaleError):
        saved.undo(revision=0)
    assert saved.now() == before


def test_a_step_back_asks_again(saved):
    first = saved.hold(VOLLEY, ASKING)
    saved.answer(10)
    assert saved.step_back() == saved.now().pending == first


def test_stopping_keeps_the_finished_blows_and_discarding_does_not(saved):
    saved.hold(VOLLEY, ASKING)
    assert saved.stop("stop") is saved.stop("stop") is None
    saved.hold(VOLLEY, ASKING)
    answer_all(saved, 10, 3, 10)
    twin = saved.copy("Twin")
    assert rolled(saved.stop()) == ["attack", "damage"]
    twin.discard()
    assert [(len(e.now(None).entries), e.now().pending) for e in (saved, twin)] == [
        (2, None),
        (1, None),
    ]


def test_another_action_or_an_undo_stops_the_held_one_first(saved):
    saved.hold(VOLLEY, ASKING)
    answer_all(saved, 10, 3)
    twin = saved.copy("Twin")
    scratch = saved.act(SCRATCH)
    assert scratch.steps[0].text == "The action that was waiting on Raider is stopped."
    assert [rolled(each) for each in saved.now(2).entries] == [["attack", "damage"], []]
    assert (rolled(twin.undo()), twin.now().can_undo) == (["attack", "damage"], False)
    saved.hold(VOLLEY, ASKING)
    assert (saved.undo(), saved.now().pending) == (scratch, None)


def test_copies_keep_the_held_action_and_get_their_own_ids(saved, home, tmp_path):
    saved.hold(VOLLEY, ASKING)
    held = saved.answer(10)
    restore(back_up(home), tmp_path)
    imported = mantlet.import_fight(mantlet.export_fight(saved).decode(), "Imported")
    every = [each.now() for each in (saved, saved.copy("Twin"), imported)]
    every.append(SavedFight("Gate", tmp_path).now())
    assert [each.pending for each in every] == [held] * 4
    assert len({each.id for each in every}) == 4


def test_an_id_follows_a_rename_and_refuses_a_namesake(saved):
    its_id = saved.now().id
    saved.rename("Wall")
    assert [(each.name, each.id) for each in saved_fights()] == [("Wall", its_id)]
    assert fight_with_id(its_id).now().name == "Wall"
    saved.start(gurps())
    pinned = SavedFight("Gate", id=its_id)
    uses = pinned.now, pinned.delete, pinned.undo, lambda: pinned.act(SCRATCH)
    for use in (*uses, lambda: pinned.rename("Other"), lambda: pinned.copy("Other")):
        with pytest.raises(StaleError, match="another fight"):
            use()
    SavedFight("Wall").delete()
    with pytest.raises(MissingError):
        fight_with_id(its_id)
