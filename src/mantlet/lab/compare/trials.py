"""Each option played in each bout. A fight that comes up twice is played once."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial

from mantlet.lab.compare.bouts import Change, Programme
from mantlet.lab.compare.protocol import Option
from mantlet.lab.compare.rows import BASELINE, Row, Trial
from mantlet.lab.fights import settle, usual_count
from mantlet.lab.match import Match
from mantlet.lab.results import Result
from mantlet.lab.simulate.pieces import check_size
from mantlet.lab.solve.methods import has_a_method
from mantlet.lab.workers import Progress, each_result

FIGHTS = 20_000
_MEMORY_MB = 300


def _results_of(exact: bool, fights: int | None, seed: int, matches: list[Match]) -> list[Result]:
    return [result_of(each, exact, fights or usual_count(each, FIGHTS), seed) for each in matches]


@lru_cache(maxsize=1024)  # one who tries rule after rule has the same baselines each time
def result_of(match: Match, exact: bool, fights: int, seed: int) -> Result:
    """A match's result: exact if that is wanted and can be had, or else from so many fights."""
    simulated = None if exact and has_a_method(match) else fights
    return settle(match, simulated, seed, memory_mb=_MEMORY_MB, fallback=fights)


class Trials:
    """Plays a programme. A fight is simulated `fights` times, unless it is `exact` and can be."""

    def __init__(self, programme: Programme, exact: bool, fights: int | None, seed: int) -> None:
        sizes = (sum(count for _, count in (*b.ours, *b.theirs)) for b in programme.bouts)
        self._most = FIGHTS if fights is None else fights
        check_size(self._most, max(sizes) * programme.day)
        self._programme, self._play = programme, partial(_results_of, exact, fights, seed)
        self._results: dict[Match, Result] = {}
        self._tried: dict[Match, None] = {}  # those that are more than a baseline

    def rows(
        self,
        options: Sequence[Option],
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> Iterator[Row]:
        """Each option's row as it is ready, without its costs or warnings."""
        plans = [
            (self._matches(o, o.theirs), self._matches(o, o.both) if o.both else [])
            for o in options
        ]
        seen, pieces = set(self._results), []
        for alone, both in plans:
            pieces.append([match for match in dict.fromkeys(alone + both) if match not in seen])
            seen.update(pieces[-1])
        played = each_result(self._play, pieces, executor, progress)
        for option, (alone, both), piece, results in zip(
            options, plans, pieces, played, strict=True
        ):
            self._results.update(zip(piece, results, strict=True))
            self._tried |= {} if option.group == BASELINE else dict.fromkeys(alone + both)
            yield Row(
                option.group, option.name, self._trials(alone), 0, (),
                title=option.title, text=option.text, against=option.against,
                both=self._trials(both), is_own=option.is_own, from_articles=option.from_articles,
            )  # fmt: skip

    def _matches(self, option: Option, theirs: Change) -> list[Match]:
        programme, ours = self._programme, option.ours
        return [
            programme.match(bout, option.rules, ours, theirs, option.for_all)
            for bout in programme.bouts
        ]

    def _trials(self, matches: list[Match]) -> tuple[Trial, ...]:
        trials = []
        for match, meeting in zip(matches, self._programme.meetings, strict=False):
            result, mine = self._results[match], self._programme.mine
            bearers = sum(squad.count for squad in match.sides[mine] if squad.fighter.has_shield)
            lost = result.sides[mine].shields_lost / max(1, bearers)
            ours = result.sides[mine]
            trials.append(Trial(ours.p_win, result.mean_rounds, lost, meeting.weight, ours.kinds))
        return tuple(trials)

    @property
    def fights(self) -> int:
        """The fewest fights behind any simulated figure."""
        counts = (each.fights for each in self._results.values() if each.method == "simulated")
        return min(counts, default=self._most)

    def caveats(self) -> list[str]:
        """What the fights so far had to assume, or to leave out.

        A baseline's notes would mislead, since it takes away the very thing that they are about.
        """
        notes = [
            note for each in self._tried or self._results for note in self._results[each].notes
        ]
        if self.fights < self._most:
            notes.append(
                f"A row in which nobody steps in for an ally has {self._most:,} fights, and the "
                f"others have {self.fights:,}."
            )
        return list(dict.fromkeys(notes))
