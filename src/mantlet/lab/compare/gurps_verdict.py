"""The verdict on GURPS options: whether each is worth it, in plain words."""

from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from mantlet.lab.compare.protocol import Verdict
from mantlet.lab.compare.rows import (
    AS_GIVEN,
    BASELINE,
    BOOK,
    HOUSE,
    NO_SHIELD,
    Meeting,
    Row,
    Trial,
    mean_of,
    named,
)
from mantlet.lab.compare.wording import (
    MOST_VERDICTS,
    brief,
    cost_of,
    on_average,
    spread,
    too_one_sided,
)
from mantlet.narration.words import capital, percentage, points

Worth = Literal["worth it", "worth a little", "no clear difference", "not worth it"]
_WORTH_IT = 0.05  # one more fight won in twenty
_LEAST_GAIN = 0.005
_GROUPS = {
    HOUSE: "House rules", "rules": "Rule sets", "shields": "Shields", "postures": "Postures",
    "policies": "Ways to choose a defense",
}  # fmt: skip


def worth_of(trials: Sequence[Trial], before: Row) -> Worth:
    """What a change comes to. It has to be more than sampling could explain."""
    now = mean_of(trials)
    gain, margin = now.value - before.p_win, (now.margin**2 + before.margin**2) ** 0.5
    if abs(gain) <= max(margin, _LEAST_GAIN):
        return "no clear difference"
    return "not worth it" if gain < 0 else "worth it" if gain >= _WORTH_IT else "worth a little"


class GurpsVerdict:
    """The words for one comparison, about the fighter `who`."""

    def __init__(
        self, rows: Sequence[Row], who: str, meetings: Sequence[Meeting], has_shield: bool
    ) -> None:
        self._rows, self._who, self._meetings = rows, who, meetings
        self._has_shield = has_shield

    def on_all(self) -> Verdict:
        """A paragraph on each of a few options. Of many, each kind has one."""
        tried = [row for row in self._rows if row.group != BASELINE]
        is_few, own = len(tried) <= MOST_VERDICTS, [row for row in tried if row.is_own]
        alone = [row for row in tried if is_few or row.is_own or row.group not in _GROUPS]
        groups = ([r for r in tried if r.group == group and r not in alone] for group in _GROUPS)
        survey = [self._on_a_group(rows) for rows in groups if rows]
        if own and not is_few:
            others = [self._on_one(row) for row in alone if row not in own]
            return Verdict([*map(self._on_one, own)], own, [*others, *survey])
        said = [*map(self._on_one, alone), *survey]
        return Verdict(said if alone else [self._as_they_are(), *said], alone or tried)

    def _wins(self, name: str) -> str:
        return percentage(named(self._rows, name).p_win)

    def _as_they_are(self) -> str:
        bare = "" if self._has_shield else ", with no shield"
        return f"As they are{bare}, {self._who} wins {self._wins(AS_GIVEN)}. {self._others()}"

    def _others(self) -> str:
        bare, book = self._wins(NO_SHIELD), self._wins(BOOK)
        if not self._has_shield:
            return f"With no house rules it is {book}."
        return f"With no shield it is {bare}, and with no house rules {book}."

    def _on_one(self, row: Row) -> str:
        before, who = named(self._rows, row.against), self._who
        if _is_as_now(row, before):
            return f"{row.title}: that is what {who} has now. {self._as_they_are()}"
        fates = dict(self._changed_falls(row, before))
        worth, no_contest = worth_of(row.trials, before), too_one_sided([row, before])
        lead = f"{row.title}: {worth} for {who}{_if_foes_do(row, before, worth)}."
        if spared := [name for name, change in fates.items() if change < 0]:
            is_moot = no_contest or worth == "no clear difference"
            lead = f"{row.title}: worth it for {spared[0]}." if is_moot else lead
        elif no_contest:
            lead = f"{row.title}. {no_contest}"
        tracks = [each for each in row.tracks if each not in before.tracks]
        is_so_now = row.trials != row.both == named(self._rows, AS_GIVEN).trials
        baselines = self._others() if is_so_now else self._as_they_are()
        fate = self._fall_change((spared or [*fates])[0], row, before) if fates else ""
        findings = [
            self._figures(row, before),
            fate,
            _when_both_do(row, before, is_so_now),
            "" if fate else baselines,
            cost_of(row.extra_rolls - before.extra_rolls, tracks),
        ]
        asides = [baselines] if fate else [spread(row, before, self._meetings)]
        if row.plays_like(before):
            asides = [
                "On this side it never comes into play, or does no better than what they have."
            ]
        return brief(lead, row.text and f"What it is: {row.text}", findings, asides)

    def _figures(self, row: Row, before: Row) -> str:
        how = "With both sides playing by it," if row.is_for_both_sides else "With it,"
        if row.both not in ((), row.trials):
            how = "With it on this side alone,"
        return (
            f"{how} {self._who} wins {percentage(row.p_win)}{on_average(self._meetings)}, against "
            f"{percentage(before.p_win)} without ({points(row.p_win, before.p_win)} points)."
        )

    def _changed_falls(self, row: Row, before: Row) -> list[tuple[str, float]]:
        """Each ally whose chance to fall changes much, with that change, the greatest first."""
        pairs = zip(row.trials[0].kinds, before.trials[0].kinds, strict=True)
        changes = [(now.name, now.p_falls - then.p_falls) for now, then in pairs]
        much = (each for each in changes if abs(each[1]) >= _WORTH_IT)
        return sorted(much, key=lambda each: -abs(each[1]))

    def _fall_change(self, name: str, *rows: Row) -> str:
        now, then = (next(e.p_falls for e in row.trials[0].kinds if e.name == name) for row in rows)
        return f"{name} falls {now:.0%} of the time, against {then:.0%}."

    def _on_a_group(self, rows: Sequence[Row]) -> str:
        befores = [named(self._rows, row.against) for row in rows]
        over = "the book" if rows[0].against == BOOK else "things as they are"
        lead = f"{_GROUPS[rows[0].group]}, in points for {self._who} over {over}."
        return " ".join(
            [lead, too_one_sided([*rows, *befores]) or " ".join(_sorted(rows, befores))]
        )


def _is_as_now(row: Row, before: Row) -> bool:
    """Whether it is the shield, posture or policy that the fighter has already."""
    return row.against == AS_GIVEN and row.group != HOUSE and row.trials == before.trials


def _when_both_do(row: Row, before: Row, is_so_now: bool) -> str:
    if row.both in ((), row.trials):
        return ""
    both, now = mean_of(row.both).value, ", as now" if is_so_now else ""
    return f"If the foes use it too{now}, it is {percentage(both)} ({points(both, before.p_win)})."


def _if_foes_do(row: Row, before: Row, alone: Worth) -> str:
    """A clause, if it turns to a loss once the foes have it too."""
    if alone == "not worth it" or not row.both or worth_of(row.both, before) != "not worth it":
        return ""
    return f", {'and' if alone == 'no clear difference' else 'but'} a loss if the foes use it too"


def _sorted(rows: Sequence[Row], befores: Sequence[Row]) -> Iterator[str]:
    """A sentence for each degree of worth, with the rows that have it."""
    pairs = [pair for pair in zip(rows, befores, strict=True) if not _is_as_now(*pair)]
    for worth in get_args(Worth):
        its = [
            f"{row.title} ({points(row.p_win, before.p_win)})"
            for row, before in pairs
            if worth_of(row.trials, before) == worth
        ]
        if its:
            yield f"{capital(worth)}: {'; '.join(its)}."
