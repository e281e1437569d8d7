"""Run a comparison: every option against every foe."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor

from msgspec.structs import replace

from mantlet.lab.compare.bouts import Programme
from mantlet.lab.compare.gurps import GurpsComparer
from mantlet.lab.compare.gurps_ranks import FOR_A_PARTY
from mantlet.lab.compare.osr import OsrComparer
from mantlet.lab.compare.protocol import Comparer
from mantlet.lab.compare.rows import (
    NO_SHIELD,
    Comparison,
    Meeting,
    Row,
    by_level,
    named,
    split_tries,
)
from mantlet.lab.compare.trials import Trials
from mantlet.lab.compare.wording import one_sided_fights
from mantlet.lab.workers import Progress
from mantlet.narration.words import listed, percentage
from mantlet.scenario import OsrScenario, Scenario


def compare(
    scenario: Scenario,
    *,
    fighter: str | None = None,
    tries: Sequence[str] = (),
    two_handed: str | None = None,
    fights: int | None = None,
    seed: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
    levels: Sequence[int] | None = None,
    weights: Mapping[str, float] | None = None,
    party: bool = False,
    ready: Callable[[Row], None] | None = None,
    day: int = 1,
) -> Comparison:
    """One fighter against each foe in turn, or their whole `party` against all, under each option.

    In old-school games `tries` holds sets of rules, such as `cover+bypass`. In GURPS it holds
    sets of rules, shields and postures, or any of `desperate-defenses`, `rules`, `shields`,
    `postures` and `policies`. The default is all of those, and the scenario's own rules. A GURPS
    rule that is data is tried on top of those in play, and `house-rules` is every one. `guarding`,
    `wall` and `shield-wall-training` bring in the party. `all` tries everything.
    A `day` is that many fights in a row.

    `levels` picks among the scenario's levels, and empty is all of them. A scenario with none is
    then played by typical fighters. `weights` changes how much foes count, by their names.
    `ready` hears each row as soon as it is known.

    >>> comparison = mantlet.compare(mantlet.load("fighter-and-orc"), tries=["cover"])
    >>> {row.name: round(row.p_win, 3) for row in comparison.rows if row.name in ("book", "cover")}
    {'book': 0.831, 'cover': 0.859}
    """
    tries = split_tries(tries)
    party = party or any(each.casefold() in FOR_A_PARTY for each in tries)
    programme = Programme(scenario, fighter, levels, weights, party, day)
    comparer: Comparer
    if isinstance(scenario, OsrScenario):
        trials = Trials(programme, True, fights, seed)
        comparer = OsrComparer(programme, trials, tries, two_handed)
    else:  # an exact GURPS duel takes ten times as long as one that is near enough
        trials = Trials(programme, False, fights, seed)
        comparer = GurpsComparer(programme, tries, two_handed)
    options, rows = list(comparer.options()), []
    for option, row in zip(options, trials.rows(options, executor, progress), strict=True):
        rows.append(comparer.assess(option, row))
        if ready:
            ready(rows[-1])
    for again in trials.rows(list(comparer.follow_ups(options, rows))):
        rows = [replace(row, both=again.both) if row.name == again.name else row for row in rows]
    meetings, verdict = programme.meetings, comparer.verdict(options, rows)
    caveats = (
        *programme.caveats(),
        *comparer.caveats,
        *one_sided_fights(rows, meetings),
        *trials.caveats(),
    )
    warnings = [warning for row in rows for warning in row.warnings]
    return Comparison(
        fighter=programme.who,
        foes=tuple(meeting.foe for meeting in meetings),
        rows=tuple(rows),
        warnings=(*_worse_than_none(rows, meetings, comparer), *warnings, *comparer.warnings(rows)),
        verdict=tuple(verdict.paragraphs),
        notes=(*comparer.notes, *caveats),
        fights=trials.fights,
        seed=seed,
        meetings=meetings,
        cast=programme.cast(comparer.as_played),
        featured=tuple(dict.fromkeys(row.name for row in verdict.featured)),
        caveats=caveats,
        survey=tuple(verdict.survey),
    )


def _worse_than_none(
    rows: list[Row], meetings: Sequence[Meeting], comparer: Comparer
) -> Iterator[str]:
    bare, levels = named(rows, NO_SHIELD), by_level(meetings)
    for row in (row for row in rows if row.group in comparer.like_for_like):
        fault = f"{row.title}: the shield is worse than none"
        pairs = zip(meetings, row.trials, bare.trials, strict=True)
        foes = [each.foe for each, it, none in pairs if it.p_win.high < none.p_win.low - 1e-6]
        at = [str(n) for n, its in levels.items() if row.among(its) < bare.among(its) - 1e-6]
        if at and len(at) < len(levels):
            yield f"{fault} at level{'s' if len(at) > 1 else ''} {listed(at)}."
        elif bare.beats(row):
            yield f"{fault}, winning {percentage(row.p_win)} against {percentage(bare.p_win)}."
        elif foes:
            yield f"{fault} against {listed(foes)}."
