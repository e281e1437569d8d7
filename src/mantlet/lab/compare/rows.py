"""What a comparison holds."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from mantlet.lab.results import Estimate, Fate

BASELINE, HOUSE, AS_GIVEN = "baseline", "house-rules", "as given"
NO_SHIELD, TWO_HANDED, BOOK = "no shield", "two-handed weapon", "book"
EVERY_RULE, DESPERATE = "all", "desperate-defenses"


class Meeting(Struct, frozen=True):
    """One fight that each option is put through. The `weight`s of them all sum to 1."""

    foe: str
    weight: float
    level: int | None = None


class Trial(Struct, frozen=True):
    """One option against one foe. `rounds` is None if the fight may never end.

    A party of several kinds has the fate of each in `kinds`.
    """

    p_win: Estimate
    rounds: float | None
    p_shield_lost: float
    weight: float = 1
    kinds: tuple[Fate, ...] = ()


def mean_of(trials: Iterable[Trial]) -> Estimate:
    """The weighted chance to win these fights."""
    weighed = [(trial.p_win, trial.weight) for trial in trials]
    whole = sum(weight for _, weight in weighed)
    value = sum(p.value * weight for p, weight in weighed) / whole
    margin = float(sum((p.margin * weight) ** 2 for p, weight in weighed) ** 0.5) / whole
    return Estimate(value, value - margin, value + margin)


class Row(Struct, frozen=True):
    """One option against every foe, and what it costs at the table.

    `name` is its ids, `title` its name for people, and `text` the rule in a line. It is to be read
    `against` the row of that name, and `both` holds its trials when the foes use it too.
    `extra_rolls` is for each attack on the fighter. `flat_ac` is the flat bonus that wins as often.
    `p_effect` is a rider's chance in one attack or old-school routine, over the foes who have one.
    """

    group: str
    name: str
    trials: tuple[Trial, ...]
    extra_rolls: float
    tracks: tuple[str, ...]
    flat_ac: int | None = None
    warnings: tuple[str, ...] = ()
    title: str = ""
    text: str = ""
    against: str = NO_SHIELD
    both: tuple[Trial, ...] = ()
    is_own: bool = False
    p_effect: float | None = None
    from_articles: bool = False

    @property
    def quoted(self) -> str:
        """The title, as it stands in a sentence."""
        return f"“{self.title}”"

    @property
    def is_for_both_sides(self) -> bool:
        """Whether its figures are for a rule that both sides play by."""
        return self.group == "rules" or (self.group == HOUSE and not self.both)

    @property
    def p_win(self) -> float:
        """The chance to win, averaged over the foes by their weights."""
        return mean_of(self.trials).value

    @property
    def margin(self) -> float:
        """The 95% margin of that average."""
        return mean_of(self.trials).margin

    @property
    def rounds(self) -> float | None:
        """The rounds a fight, averaged likewise."""
        if any(trial.rounds is None for trial in self.trials):
            return None
        return sum((trial.rounds or 0) * trial.weight for trial in self.trials)

    def among(self, meetings: Iterable[int]) -> float:
        """The chance to win some of the fights, given by their places in `trials`."""
        return mean_of(self.trials[index] for index in meetings).value

    def plays_like(self, other: "Row") -> bool:
        """Whether this wins every fight just as often."""
        pairs = zip(self.trials, other.trials, strict=True)
        return all(abs(a.p_win.value - b.p_win.value) < 1e-9 for a, b in pairs)

    def beats(self, other: "Row") -> bool:
        """Whether this wins more often, by more than sampling could explain."""
        return self.p_win - other.p_win > max(5e-4, (self.margin**2 + other.margin**2) ** 0.5)


class Comparison(Struct, frozen=True):
    """Options side by side. `fights` is how many were played for each simulated figure.

    The `verdict` has a paragraph for each thing asked about, and `featured` names their rows. If
    that is the user's own rule among many, the `survey` tells of the others.
    `cast` gives each fighter's figures in a line.
    `caveats` are those of the `notes` that tell what of the fighters is not played as it should be.
    """

    fighter: str
    foes: tuple[str, ...]
    rows: tuple[Row, ...]
    warnings: tuple[str, ...]
    verdict: tuple[str, ...]
    notes: tuple[str, ...]
    fights: int
    seed: int
    meetings: tuple[Meeting, ...] = ()
    cast: tuple[str, ...] = ()
    featured: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()
    survey: tuple[str, ...] = ()


def weighted(figures: Iterable[tuple[float, float]]) -> float | None:
    """The mean of some figures, each with its weight; or None if there are none."""
    pairs = list(figures)
    return sum(x * w for x, w in pairs) / sum(w for _, w in pairs) if pairs else None


def by_level(meetings: Sequence[Meeting]) -> dict[int, list[int]]:
    """The places of each level's meetings. It is empty unless there are several levels."""
    levels: dict[int, list[int]] = {}
    for index, meeting in enumerate(meetings):
        if meeting.level is not None:
            levels.setdefault(meeting.level, []).append(index)
    return levels if len(levels) > 1 else {}


def named(rows: Sequence[Row], name: str) -> Row:
    """The row of this name."""
    return next(row for row in rows if row.name == name)


def split_tries(tries: Iterable[str]) -> list[str]:
    """Each thing to try, where one text may hold several with commas between."""
    return [each.strip() for given in tries for each in given.split(",")]
