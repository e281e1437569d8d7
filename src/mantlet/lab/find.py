"""Design an old-school shield rule to order: the simplest few that give a wanted gain."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from mantlet.errors import InputError
from mantlet.lab.compare.bouts import Programme, is_by_level
from mantlet.lab.compare.osr import OsrComparer
from mantlet.lab.compare.rows import Meeting, Row
from mantlet.lab.compare.trials import FIGHTS, Trials
from mantlet.lab.questions import check_points
from mantlet.lab.workers import Progress
from mantlet.narration.words import percentage
from mantlet.osr.parts import ShieldRule
from mantlet.osr.rules import Rules
from mantlet.readers.checking import slug
from mantlet.readers.keys import RawKeys
from mantlet.readers.shield_rules import OSR_RULES
from mantlet.scenario import OsrScenario, Scenario

BUDGET_SECONDS = 60


class Family(NamedTuple):
    """Rules of one pattern, which grow stronger with one figure, from 1 to `most`."""

    name: str
    most: int
    table: Callable[[int], RawKeys]

    def rule(self, figure: int) -> RawKeys:
        name = self.name.format(figure, die=_DICE[figure - 1] if figure <= len(_DICE) else 0)
        words = "".join(each if each.isalnum() else " " for each in name.replace("+", "plus "))
        return {"id": slug(words), "name": name} | self.table(figure)


def _stop(die: int, faces: int) -> RawKeys:
    return {"stop": {"die": die, "at_or_under": faces}}


def _by_kind(melee: int, missile: int) -> RawKeys:
    return {"ac": {"default": melee, "missile": missile, "boulder": missile}}


_DICE = (2, 3, 4, 6, 8, 10, 12)
# The simplest first.
FAMILIES = (
    Family("+{} AC", 8, lambda n: {"ac": n}),
    Family("{} less damage", 6, lambda n: {"reduce": n}),
    Family("{} in 6 to stop a hit", 5, lambda n: _stop(6, n)),
    Family("+{} AC and saves", 8, lambda n: {"ac": n, "save": n}),
    Family("+{} AC and 1 less damage", 6, lambda n: {"ac": n, "reduce": 1}),
    Family("A d{die} off each hit", len(_DICE), lambda n: {"reduce": f"1d{_DICE[n - 1]}"}),
    Family("{} in 20 to stop a hit", 19, lambda n: _stop(20, n)),
    Family("+{} AC and splintering", 6, lambda n: {"ac": n, "sacrifice": True}),
    Family("+{} AC and 2 less damage", 6, lambda n: {"ac": n, "reduce": 2}),
    Family("+{} AC, 1 more against missiles", 7, lambda n: _by_kind(n, n + 1)),
    Family("+{} AC, 2 more against missiles", 6, lambda n: _by_kind(n, n + 2)),
    Family("+1 AC and {} in 12 to stop a hit", 11, lambda n: {"ac": 1} | _stop(12, n)),
    Family("+{} AC against one attack a round", 10, lambda n: {"ac": n, "uses_per_round": 1}),
    Family("+{} AC at -1 to attack", 8, lambda n: {"ac": n, "attack_penalty": 1}),
    Family("+{} AC at -2 to attack", 8, lambda n: {"ac": n, "attack_penalty": 2}),
    Family("{} less damage at -1 to attack", 6, lambda n: {"reduce": n, "attack_penalty": 1}),
    Family("{} percent to stop a hit", 99, lambda n: _stop(100, n)),
)


class Found(Struct, frozen=True):
    """A rule, as a table that `house_rules` takes, and what it adds to the chance to win.

    It is `on_target` if that is as near to what was asked as it had to be.
    """

    rule: RawKeys
    gain: float
    on_target: bool
    row: Row


class Search(Struct, frozen=True):
    """The rules `found` for a `wanted` gain, the best first, out of so many `tried`.

    The rest is as a `Comparison` has it.
    """

    found: tuple[Found, ...]
    wanted: float
    within: float
    tried: int
    fighter: str
    baselines: tuple[Row, ...]
    meetings: tuple[Meeting, ...]
    cast: tuple[str, ...]
    notes: tuple[str, ...]
    caveats: tuple[str, ...]
    fights: int
    seed: int


def find(
    scenario: Scenario,
    gain: float,
    *,
    within: float = 1,
    extra_roll: bool = True,
    tracking: bool = True,
    count: int = 4,
    fighter: str | None = None,
    levels: Sequence[int] | None = None,
    weights: Mapping[str, float] | None = None,
    party: bool = False,
    budget: float = BUDGET_SECONDS,
    fights: int | None = None,
    seed: int = 1,
    progress: Progress | None = None,
    day: int = 1,
) -> Search:
    """The simplest rules that add `gain` points, give or take `within`, over having no shield.

    The fighter is the defender, unless one is named. Rules may be kept from needing an
    `extra_roll`, or any `tracking`. If too few are on target, the nearest others follow.
    A search that would take more than about `budget` seconds is refused. A `day` is that many
    fights in a row.

    >>> search = mantlet.find(mantlet.load("fighter-and-orc"), 10, count=1)
    >>> search.found[0].rule["name"]
    '+1 AC and 1 less damage'
    """
    if not isinstance(scenario, OsrScenario):
        raise InputError("rules can be designed only for old-school games.", "system")
    for key, value in (("gain", gain), ("within", within)):
        check_points(value, key)
    if count < 1:
        raise InputError(f"{count:,} will not do. Ask for 1 rule or more.", "count")
    if fighter is None and not is_by_level(scenario):
        fighter = scenario.defender.name
    programme = Programme(scenario, fighter, levels, weights, party, day)
    families = [each for each in FAMILIES if _suits(each, scenario.rules, extra_roll, tracking)]
    _check_budget(programme, families, fights or FIGHTS, budget)
    searcher = _Searcher(programme, gain / 100, within / 100, fights, seed)
    nearest: list[Found] = []
    for done, family in enumerate(families, 1):
        found = searcher.nearest(family)
        if not any(found.row.plays_like(each.row) for each in nearest):
            nearest.append(found)
        if progress:
            progress(done, len(families))
        if sum(each.on_target for each in nearest) >= count:
            break
    nearest.sort(key=lambda each: 0 if each.on_target else abs(each.gain - gain / 100))
    return searcher.report(nearest[:count])


class _Searcher:
    """Tries rules on one programme."""

    def __init__(
        self, programme: Programme, wanted: float, within: float, fights: int | None, seed: int
    ) -> None:
        self._programme, self._wanted, self._within = programme, wanted, within
        self._trials = Trials(programme, True, fights, seed)
        self._comparer = OsrComparer(programme, self._trials)
        self._seed, self._tried = seed, 0
        options, p_effect = self._comparer.baselines(), self._comparer.measures.p_effect
        rows = zip(options, self._trials.rows(options), strict=True)
        self._baselines = tuple(replace(row, p_effect=p_effect(option)) for option, row in rows)
        self._bare = self._baselines[0].p_win
        if self._bare + wanted - within > 1:
            raise InputError(
                f"{programme.who} already wins {percentage(self._bare)} with no shield, so no rule "
                f"can add {100 * wanted:g} points. Ask for less, or give harder foes.",
                "gain",
            )

    def _rules(self, table: RawKeys) -> Rules:
        rules = self._comparer.rules
        return replace(rules, parts=(_built(table), *rules.parts[1:]))

    def _try(self, table: RawKeys) -> Found:
        self._tried += 1
        (row,) = self._trials.rows([self._comparer.option(self._rules(table))])
        gain = row.p_win - self._bare
        return Found(table, gain, abs(gain - self._wanted) <= self._within, row)

    def nearest(self, family: Family) -> Found:
        """The family's rule nearest to the wanted gain, by interpolation search on its figure."""
        tried: list[Found] = []
        (low, below), (high, above) = (0, 0.0), (family.most + 1, 1 - self._bare)
        while high - low > 1:
            guess = low + (high - low) * (self._wanted - below) / max(1e-9, above - below)
            figure = min(max(round(guess), low + 1), high - 1)
            tried.append(found := self._try(family.rule(figure)))
            if abs(found.gain - self._wanted) < self._within / 4:
                break
            if found.gain < self._wanted:
                low, below = figure, found.gain
            else:
                high, above = figure, found.gain
        return min(tried, key=lambda each: round(abs(each.gain - self._wanted), 9))

    def report(self, found: list[Found]) -> Search:
        """The search, with what each rule costs at the table."""
        programme, comparer = self._programme, self._comparer
        assessed = (
            replace(each, row=comparer.assess(comparer.option(self._rules(each.rule)), each.row))
            for each in found
        )
        caveats = (*programme.caveats(), *comparer.caveats, *self._trials.caveats())
        return Search(
            tuple(assessed), self._wanted, self._within, self._tried, programme.who,
            self._baselines, programme.meetings, programme.cast(comparer.as_played),
            tuple(comparer.notes), caveats, self._trials.fights, self._seed,
        )  # fmt: skip


def _built(table: RawKeys) -> ShieldRule:
    return OSR_RULES.read(table)[0]


def _suits(family: Family, rules: Rules, extra_roll: bool, tracking: bool) -> bool:
    alone = replace(rules, parts=(_built(family.rule(1)),))
    return (extra_roll or not alone.adds_rolls) and (tracking or not alone.tracks)


def _check_budget(programme: Programme, families: list[Family], fights: int, budget: float) -> None:
    """Refuse a search that is too long, going by a rough count of the work in its fights."""
    seconds = 0.0
    for bout in programme.bouts:
        hp = [sum(each.most_hp * n for each, n in side) for side in (bout.ours, bout.theirs)]
        crowd = sum(count for _, count in (*bout.ours, *bout.theirs))
        is_simulated = programme.is_party or (crowd > 2 and bout.theirs[0][0].shields)
        if is_simulated:
            seconds += 4e-9 * fights * (sum(hp) + 20 * crowd)
        else:
            seconds += 1e-3 + 1e-5 * hp[1] + 4e-9 * (crowd - 1) * hp[0] ** 2 * min(hp[0], 1500) / 10
    seconds *= programme.day * sum(family.most.bit_length() for family in families)
    if seconds > budget:
        raise InputError(
            f"this search would take about {seconds:,.0f} seconds, and its budget is {budget:g}. "
            "Give fewer or smaller foes, or rule out extra rolls.",
            "budget",
        )
