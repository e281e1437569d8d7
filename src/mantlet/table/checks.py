"""Rolls against anything, for the log."""

import re

from mantlet.engine.dice import plain_signs
from mantlet.errors import InputError, blame
from mantlet.narration.words import named_or_counted, success_or_failure, they
from mantlet.table.actions import Check
from mantlet.table.draft import Draft, F, Summary, is_gurps
from mantlet.table.games.protocol import Rolled

_MODIFIED = re.compile(r"(.+?) ?([+-]) ?([0-9]{1,3})")
_IN_A_DIE = re.compile(r".*\bin-[0-9]+")


def roll(draft: Draft[F], action: Check) -> Summary:
    """Roll for each fighter. In a group, one who lacks the score is passed over."""
    names, given = draft.everyone_in(action.who, draft.is_up), plain_signs(action.what)
    if action.against:
        return _contest(draft, names, action.against, given, plain_signs(action.versus or ""))
    rolled, lacking = {}, {}
    for name in names:
        try:
            rolled[name] = _roll(draft, name, given)
        except InputError as error:
            if error.key != "what":
                raise
            lacking[name] = error
    if not rolled:
        raise next(iter(lacking.values()))
    if lacking:
        text = f"{action.what} is not given for {named_or_counted(list(lacking))}."
        draft.tell("reminder", text, *lacking)
    passed = [name for name, each in rolled.items() if each.passed]
    if len(rolled) == 1:
        (only,) = rolled.values()
        result = success_or_failure(only.passed, only.critical)
    else:
        result = they(passed, "succeed") if passed else "all fail"
    return Summary(f"{they(list(rolled), 'roll')} against {action.what}: {result}", list(rolled))


def _roll(draft: Draft[F], name: str, given: str) -> Rolled:
    what, modifier = given, 0
    if (found := _MODIFIED.fullmatch(given)) and not _IN_A_DIE.fullmatch(given):
        what, modifier = found[1], int(found[2] + found[3])
    if not 0 < len(what) <= (3 if what.isdecimal() else len(what)):
        raise InputError("give a skill, an attribute, a save, or a number up to 999.", "what")
    draft.play.about = name
    return draft.game.roll(draft.roster[name].fighter, what, modifier, draft.play)


def _contest(draft: Draft[F], names: list[str], against: str, given: str, versus: str) -> Summary:
    """A Quick Contest (B348). A modifier is on its own side's roll alone."""
    with blame("against"):
        foe = draft.find(against).name
        if not is_gurps(draft) or len(names) > 1 or foe in names:
            raise InputError("a Quick Contest is between two GURPS fighters.")
    mine = _roll(draft, names[0], given)
    theirs = _roll(draft, foe, versus or mine.name or given)
    scores = {n: (each.passed, each.margin) for n, each in ((names[0], mine), (foe, theirs))}
    tied = len(set(scores.values())) == 1
    result = "a tie" if tied else f"{max(scores, key=scores.__getitem__)} wins"
    what = f"{given} against {versus}" if versus else mine.name or given
    return Summary(f"{names[0]} and {foe} contest {what}: {result}", [*scores])
