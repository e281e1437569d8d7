"""Duels and battles, from a scenario to a result."""

from collections.abc import Iterable
from concurrent.futures import Executor

from msgspec.structs import replace

from mantlet.engine.dice.sources import fresh_seed
from mantlet.engine.steps import Step
from mantlet.errors import InputError, unknown
from mantlet.gurps.rules import DETAILS, REBOUNDS, Detail
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.lab.caveats import caveats
from mantlet.lab.match import MAX_ROUNDS, Match, match_of
from mantlet.lab.results import Result, result_of
from mantlet.lab.simulate.pieces import simulate
from mantlet.lab.simulate.plain import play_narrated
from mantlet.lab.solve.methods import MEMORY_MB, has_a_method, solve
from mantlet.lab.solve.obstacles import NotExactError
from mantlet.lab.solve.walkover import walkover
from mantlet.lab.tactics.gurps import GurpsTactics
from mantlet.lab.workers import Progress
from mantlet.narration.rounds import day_in_words
from mantlet.scenario import Scenario

FALLBACK_DUELS = 100_000
FULL_FIGHTS = 10_000
BATTLES = 10_000
GUARDED_FIGHTS = 2_000  # a guard ties fighters together, so each of these is rolled die by die
_FEW_ENOUGH_TO_ROLL = 2_000  # fighters in all; below this, tables cost more than they save


def simplified(match: Match, keep: Iterable[str] = ()) -> tuple[Match, tuple[str, ...]]:
    """The match with GURPS's details off, but for those kept; and the names of those left out."""
    kept = list(keep)
    if not isinstance(match.rules, GurpsRules):
        if kept:
            raise InputError(
                "old-school fights leave nothing out, so nothing needs keeping.", "keep"
            )
        return match, ()
    every = (*DETAILS, REBOUNDS)
    for name in kept:
        if name not in every:
            raise unknown("detail", name, every, "keep")
    detail = Detail(*(name in kept for name in every))
    tactics = GurpsTactics(match.rules, match.attacks)
    rebounds = any(tactics.rebounds(tactics.own(fighter)) for fighter, _ in match.attacks)
    left_out = tuple(name for name in (every if rebounds else DETAILS) if name not in kept)
    return replace(match, rules=replace(match.rules, detail=detail)), left_out


def usual_count(match: Match, fights: int) -> int:
    """So many fights, or fewer if each will be slow."""
    return min(fights, GUARDED_FIGHTS) if match.is_guarded else fights


def settle(
    match: Match,
    fights: int | None,
    seed: int | None,
    *,
    full: bool = False,
    keep: Iterable[str] = (),
    memory_mb: float = MEMORY_MB,
    fallback: int = FALLBACK_DUELS,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Result:
    """The match's result: simulated so many `fights`, or with none given, exact if it can be."""
    notes, match = match.run(caveats), match.stripped()
    match, left_out = (match, ()) if full else simplified(match, keep)
    alone = match.sizes == [1, 1]
    names = [side[0].fighter.name if alone else side[0].fighter.side for side in match.sides]
    if over := match.run(walkover):
        kinds = replace(match, day=1).kinds
        return replace(result_of(over, names, kinds, exact=True), notes=tuple(notes))
    needs_plain_loop = isinstance(match.rules, GurpsRules) and match.rules.detail.rebounds
    if fights is None and has_a_method(match) and not (full or needs_plain_loop):
        try:
            result = result_of(solve(match, memory_mb), names, match.kinds, exact=True)
            return replace(result, left_out=left_out, notes=tuple(notes), day=match.day)
        except NotExactError as error:
            notes.append(error.note(memory_mb))
    if fights is None:
        fights = usual_count(match, FULL_FIGHTS if full or needs_plain_loop else fallback)
    seed = fresh_seed() if seed is None else seed
    is_small = fights * sum(match.sizes) <= _FEW_ENOUGH_TO_ROLL
    rolled = needs_plain_loop or is_small or match.is_guarded
    tally = simulate(match, fights, seed, rolled=rolled, executor=executor, progress=progress)
    result = result_of(tally, names, match.kinds, False, MAX_ROUNDS * (match.rounds == MAX_ROUNDS))
    return replace(result, seed=seed, left_out=left_out, notes=tuple(notes), day=match.day)


def duel(
    scenario: Scenario,
    *,
    simulate: int | None = None,
    full: bool = False,
    keep: Iterable[str] = (),
    seed: int | None = None,
    memory_mb: float = MEMORY_MB,
    executor: Executor | None = None,
    progress: Progress | None = None,
    day: int = 1,
) -> Result:
    """The attacker against the defender, to the end.

    The result is exact unless `simulate` gives a number of fights, `full` asks for every GURPS
    detail, or no exact method fits, as when it would pass `memory_mb`. Then the `notes` say why.
    `keep` names single details to track. In a `day` of several fights the defender meets that many
    fresh attackers in turn, healed between them, with the shield as the last fight left it.

    >>> result = mantlet.duel(mantlet.load("fighter-and-orc"))
    >>> result.method, round(result.p_defender_wins, 3)
    ('exact', 0.892)
    """
    if memory_mb < 0:
        raise InputError(f"{memory_mb:g} MB will not do. Give 0 or more.", "memory")
    pair = scenario.between()
    result = settle(
        match_of(pair, melee_answer=True).for_a_day(day), simulate, seed,
        full=full, keep=keep, memory_mb=memory_mb, executor=executor, progress=progress,
    )  # fmt: skip
    notes = [day_in_words(day, pair.defender.name, False)] if day > 1 else []
    notes += result.notes
    if others := pair.bystanders:
        notes.append(f"This is one against one. A battle would bring in the other {others:,}.")
    return replace(result, notes=tuple(notes))


def battle(
    scenario: Scenario,
    battles: int | None = None,
    *,
    morale: bool = True,
    approach: int = 0,
    rounds: int | None = None,
    full: bool = False,
    keep: Iterable[str] = (),
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Result:
    """Both sides, to the end or for so many `rounds`, simulated `battles` times.

    The default is 10,000, or 2,000 if anyone steps in for an ally.
    For the first `approach` rounds only ranged attacks are made. A seed gives the same result
    with any executor or none.

    >>> goblins, party = mantlet.battle(mantlet.load("goblin-mob"), 1000, seed=1).sides
    >>> party.name, party.p_win.value, round(party.p_win.margin, 2)
    ('Party', 0.75, 0.03)
    """
    if not 0 <= approach <= MAX_ROUNDS or not 1 <= (1 if rounds is None else rounds) <= MAX_ROUNDS:
        raise InputError(f"rounds run from 1 to {MAX_ROUNDS:,}, and the approach from 0.")
    match = replace(
        match_of(scenario), morale=morale, approach=approach, rounds=rounds or MAX_ROUNDS
    )
    battles = usual_count(match, BATTLES) if battles is None else battles
    return settle(match, battles, seed, full=full, keep=keep, executor=executor, progress=progress)


def narrate(
    scenario: Scenario, *, seed: int | None = None, full: bool = True, rounds: int = 200
) -> tuple[Result, list[Step]]:
    """One duel, blow by blow: its result, and its steps.

    >>> result, steps = mantlet.narrate(mantlet.load("fighter-and-orc"), seed=1)
    >>> [step.text for step in steps[1:3]]
    ['Round 1.', 'Orc attacks Fighter (melee).']
    """
    match = replace(match_of(scenario.between(), melee_answer=True), rounds=rounds)
    notes, match = match.run(caveats), match.stripped()
    match, left_out = (match, ()) if full else simplified(match)
    seed = fresh_seed() if seed is None else seed
    tally, log = match.run(play_narrated, seed)
    result = result_of(tally, [side[0].fighter.name for side in match.sides], match.kinds, False)
    return replace(result, seed=seed, left_out=left_out, notes=tuple(notes)), log
