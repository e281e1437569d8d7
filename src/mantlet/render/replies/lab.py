"""Duels, battles, comparisons and searches."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal, TypedDict

from mantlet.engine.steps import Step
from mantlet.lab.compare.rows import Comparison, Meeting, Row, Trial, by_level
from mantlet.lab.results import Estimate, Result, SideResult
from mantlet.readers.keys import RawKeys, doc
from mantlet.render.replies import holds
from mantlet.render.rule_file import rule_file
from mantlet.scenario import Scenario

if TYPE_CHECKING:
    from mantlet.lab.find import Search  # it loads NumPy, which the API's description does without


class _Fought(TypedDict):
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
    sides: Sequence[SideResult]
    left_out: Annotated[Sequence[str], doc("The details that the model does not track.")]
    notes: Sequence[str]
    day: Annotated[int, doc("The fights in a row that make one win. Every figure is for them all.")]


class FightResult(_Fought):
    """How a duel or a battle goes."""

    assumed: Sequence[str]


class FightStory(_Fought):
    """One duel, blow by blow."""

    steps: Sequence[Step]


class ComparedOption(TypedDict):
    """One option against every foe, and what it costs at the table."""

    group: str
    name: Annotated[str, doc("Its ids.")]
    title: Annotated[str, doc("Its name for people.")]
    text: str
    against: Annotated[str, doc("The `name` of the option to read it against.")]
    is_own: bool
    from_articles: bool
    p_win: float
    margin: float
    rounds: float | None
    by_level: Annotated[dict[str, float], doc("The chance to win at each level, if several.")]
    trials: Annotated[Sequence[Trial], doc("One for each of the `meetings`.")]
    both: Annotated[Sequence[Trial], doc("The same when the foes use it too.")]
    extra_rolls: Annotated[float, doc("For each attack on the fighter.")]
    tracks: Sequence[str]
    flat_ac: Annotated[int | None, doc("The flat bonus to AC that wins as often.")]
    p_effect: Annotated[
        float | None,
        doc("That what a foe's hit carries takes effect, in one attack or old-school routine."),
    ]
    warnings: Sequence[str]


class _Setting(TypedDict):
    fighter: str
    meetings: Sequence[Meeting]
    cast: Annotated[Sequence[str], doc("Each fighter's figures in a line.")]
    fights: Annotated[int, doc("How many were played for each simulated figure.")]
    seed: int
    notes: Sequence[str]
    caveats: Annotated[Sequence[str], doc("The `notes` that tell what is not played.")]


class ComparisonResult(_Setting):
    """Options side by side. `featured` names the rows that the verdict does."""

    foes: Sequence[str]
    rows: Sequence[ComparedOption]
    verdict: Annotated[Sequence[str], doc("A paragraph for each thing that was asked about.")]
    survey: Annotated[Sequence[str], doc("If that is one's own rule among many: the others.")]
    warnings: Sequence[str]
    featured: Sequence[str]


class FoundRule(ComparedOption):
    """A rule that was designed to order, and what it adds to the chance to win."""

    rule: Annotated[RawKeys, holds("RuleKeys")]
    file: Annotated[str, doc("The rule as a TOML file.")]
    gain: float
    on_target: bool


class SearchResult(_Setting):
    """The rules `found` for a `wanted` gain, the best first, out of so many `tried`."""

    found: Sequence[FoundRule]
    wanted: float
    within: float
    tried: int
    baselines: Sequence[ComparedOption]


JobResult = FightResult | ComparisonResult | SearchResult


def result_reply(scenario: Scenario, result: Result) -> FightResult:
    """A duel or a battle, with what its scenario assumed."""
    return {**result_figures(result), "assumed": scenario.assumed}


def story_reply(result: Result, steps: Sequence[Step]) -> FightStory:
    """A duel that was played once and told."""
    return {**result_figures(result), "steps": steps}


def result_figures(result: Result) -> _Fought:
    """A duel or a battle, apart from any scenario."""
    return {
        "p_attacker_wins": result.p_attacker_wins,
        "p_defender_wins": result.p_defender_wins,
        "p_draw": result.p_draw,
        "p_unfinished": result.p_unfinished,
        "mean_rounds": result.mean_rounds,
        "method": result.method,
        "margin": max(side.p_win.margin for side in result.sides),
        "fights": None if result.method == "exact" else result.fights,
        "seed": result.seed,
        "rounds": result.rounds,
        "sides": result.sides,
        "left_out": result.left_out,
        "notes": result.notes,
        "day": result.day,
    }


def comparison_reply(comparison: Comparison) -> ComparisonResult:
    """A comparison, with each row's averages worked out."""
    return {
        "fighter": comparison.fighter,
        "foes": comparison.foes,
        "rows": [_option(row, comparison.meetings) for row in comparison.rows],
        "warnings": comparison.warnings,
        "verdict": comparison.verdict,
        "survey": comparison.survey,
        "notes": comparison.notes,
        "fights": comparison.fights,
        "seed": comparison.seed,
        "meetings": comparison.meetings,
        "cast": comparison.cast,
        "featured": comparison.featured,
        "caveats": comparison.caveats,
    }


def search_reply(search: "Search") -> SearchResult:
    """A search, with each rule's file and averages."""
    return {
        "found": [
            {
                "rule": each.rule,
                "gain": each.gain,
                "on_target": each.on_target,
                "file": rule_file(each.rule),
                **_option(each.row, search.meetings),
            }
            for each in search.found
        ],
        "wanted": search.wanted,
        "within": search.within,
        "tried": search.tried,
        "fighter": search.fighter,
        "baselines": [_option(row, search.meetings) for row in search.baselines],
        "meetings": search.meetings,
        "cast": search.cast,
        "notes": search.notes,
        "caveats": search.caveats,
        "fights": search.fights,
        "seed": search.seed,
    }


def _option(row: Row, meetings: Sequence[Meeting]) -> ComparedOption:
    return {
        "group": row.group,
        "name": row.name,
        "trials": row.trials,
        "extra_rolls": row.extra_rolls,
        "tracks": row.tracks,
        "flat_ac": row.flat_ac,
        "p_effect": row.p_effect,
        "warnings": row.warnings,
        "title": row.title,
        "text": row.text,
        "against": row.against,
        "both": row.both,
        "is_own": row.is_own,
        "from_articles": row.from_articles,
        "p_win": row.p_win,
        "margin": row.margin,
        "rounds": row.rounds,
        "by_level": {str(level): row.among(its) for level, its in by_level(meetings).items()},
    }
