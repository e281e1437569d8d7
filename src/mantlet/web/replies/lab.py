"""What the lab's jobs come to."""

from typing import Annotated, Literal, TypedDict

from mantlet.lab.compare.rows import Meeting, Trial
from mantlet.lab.results import Estimate, SideResult
from mantlet.readers.keys import RawKeys, doc
from mantlet.render.replies import holds


class FightResult(TypedDict):
    """How a duel or a battle goes."""

    p_attacker_wins: float
    p_defender_wins: float
    p_draw: float
    p_unfinished: float
    mean_rounds: float | None
    method: Literal["exact", "simulated"]
    margin: Annotated[float, doc("The 95% margin of the chances to win.")]
    fights: Annotated[int | None, doc("How many were simulated.")]
    seed: int | None
    rounds: Estimate | None
    sides: list[SideResult]
    left_out: Annotated[list[str], doc("The details that the model does not track.")]
    notes: list[str]
    assumed: list[str]


class ComparedOption(TypedDict):
    """One option against every foe, and what it costs at the table."""

    group: str
    name: Annotated[str, doc("Its ids.")]
    title: Annotated[str, doc("Its name for people.")]
    text: str
    against: Annotated[str, doc("The `name` of the option to read it against.")]
    is_own: bool
    p_win: float
    margin: float
    rounds: float | None
    by_level: Annotated[dict[str, float], doc("The chance to win at each level, if several.")]
    trials: Annotated[list[Trial], doc("One for each of the `meetings`.")]
    both: Annotated[list[Trial], doc("The same when the foes use it too.")]
    extra_rolls: Annotated[float, doc("For each attack on the fighter.")]
    tracks: list[str]
    flat_ac: Annotated[int | None, doc("The flat bonus to AC that wins as often.")]
    warnings: list[str]


class _Programme(TypedDict):
    fighter: str
    meetings: list[Meeting]
    cast: Annotated[list[str], doc("Each fighter's figures in a line.")]
    fights: Annotated[int, doc("How many were played for each simulated figure.")]
    seed: int
    notes: list[str]
    caveats: Annotated[list[str], doc("The `notes` that tell what is not played.")]


class ComparisonResult(_Programme):
    """Options side by side. `featured` names the rows that the verdict does."""

    foes: list[str]
    rows: list[ComparedOption]
    verdict: list[str]
    warnings: list[str]
    featured: list[str]


class FoundRule(ComparedOption):
    """A rule that was designed to order, and what it adds to the chance to win."""

    rule: Annotated[RawKeys, holds("RuleKeys")]
    file: Annotated[str, doc("The rule as a TOML file.")]
    gain: float
    on_target: bool


class SearchResult(_Programme):
    """The rules `found` for a `wanted` gain, the best first, out of so many `tried`."""

    found: list[FoundRule]
    wanted: float
    within: float
    tried: int
    baselines: list[ComparedOption]


JobResult = FightResult | ComparisonResult | SearchResult
