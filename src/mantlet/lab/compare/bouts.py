"""Who meets whom in a comparison, at what level, and how much each fight counts."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from mantlet.errors import InputError, blame, pick_name
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.lab.compare.rows import Meeting
from mantlet.lab.match import Match, Squad, match_of
from mantlet.lab.tactics.gurps import as_armed
from mantlet.narration.figures import described
from mantlet.narration.rounds import day_in_words
from mantlet.narration.words import counted, listed, plural
from mantlet.readers.scenarios import load
from mantlet.scenario import AnyRules, Origin, OsrScenario, Scenario

TYPICAL = "across-levels"
MOST_FOES = 12
MOST_BOUTS = 60

Roster = tuple[tuple[Any, int], ...]  # fighters of one game, with their counts
Change = Callable[[Any], Any]


def unchanged(fighter: Any) -> Any:
    """A `Change` that does nothing."""
    return fighter


class Bout(Struct, frozen=True):
    """The two sides of one meeting."""

    meeting: Meeting
    ours: Roster
    theirs: Roster


class Programme:
    """The bouts of a comparison: one fighter against each foe, or a `party` against them all.

    In a `day` of several fights, each bout's foes come afresh that many times.
    """

    def __init__(
        self,
        scenario: Scenario,
        fighter: str | None = None,
        levels: Sequence[int] | None = None,
        weights: Mapping[str, float] | None = None,
        party: bool = False,
        day: int = 1,
    ) -> None:
        if levels is not None and not is_by_level(scenario):
            scenario, fighter = _with_typical_cast(scenario, hero_of(scenario, fighter)), None
        self.scenario, self.hero = scenario, hero_of(scenario, fighter)
        self.mine = int(self.hero.side != scenario.fighters[0].side)
        self.day, self._notes = day, list[str]()
        self._attacks: dict[Meeting, list[tuple[Any, Any]]] = {}
        roster: Roster = tuple(zip(scenario.fighters, scenario.counts, strict=True))
        ours = tuple(each for each in roster if each[0].side == self.hero.side)
        theirs = tuple(each for each in roster if each[0].side != self.hero.side)
        others = sum(count for _, count in ours) - 1
        self.who = self.who_mid_sentence = self.hero.name
        if is_by_level(scenario):
            bouts = self._by_level(ours, theirs, levels)
            if len(ours) > 1:
                self.who, self.who_mid_sentence = "The fighter", "the fighter"
        elif party and others:
            foes = tuple((replace(foe, side=theirs[0][0].side), count) for foe, count in theirs)
            bouts = [Bout(Meeting(listed(map(_called, foes)), 1), ours, foes)]
            self.who, self.who_mid_sentence = "The party", "the party"
        else:
            bouts = [self._bout(self.hero, foe) for foe in _not_too_many(theirs)]
            if others:
                self._notes.append(
                    f"{self.hero.name} fights alone here, without the {plural(others, 'other')} "
                    "on that side. Compare for the whole party to bring them in."
                )
        self.bouts = _weighted(bouts, weights or {})
        self.meetings = tuple(bout.meeting for bout in self.bouts)
        if day > 1:
            self._notes.append(day_in_words(day, self.who_mid_sentence, self.is_party))

    def _bout(self, hero: Any, foe: tuple[Any, int]) -> Bout:
        origin = _origin(self.scenario, foe[0])
        return Bout(Meeting(_called(foe), origin.weight, origin.meets), ((hero, 1),), (foe,))

    def _by_level(self, ours: Roster, theirs: Roster, levels: Sequence[int] | None) -> list[Bout]:
        heroes, bouts = {hero.level: hero for hero, _ in ours}, []
        for foe in theirs:
            meets = _origin(self.scenario, foe[0]).meets
            for level in (level for level in heroes if not meets or meets == level):
                bout = self._bout(heroes[level], foe)
                bouts.append(replace(bout, meeting=replace(bout.meeting, level=level)))
        if not 0 < len(bouts) <= MOST_BOUTS:
            raise InputError(
                f"the foes meet a fighter of level {listed(map(str, heroes))} in {len(bouts)} "
                f"fights. Give 1 to {MOST_BOUTS}.",
                "meets",
            )
        if len(heroes) < len(ours):
            self._notes.append("Of two fighters of one level, only the later one is played.")
        known = sorted({bout.meeting.level or 0 for bout in bouts})
        if strange := [level for level in levels or () if level not in known]:
            there = listed(map(str, known))
            raise InputError(
                f"there are no fights at level {strange[0]}, only at {there}.", "levels"
            )
        chosen = (bout for bout in bouts if bout.meeting.level in (levels or known))
        return sorted(chosen, key=lambda bout: bout.meeting.level or 0)

    @property
    def is_party(self) -> bool:
        """Whether more than one fights on the side that is being tried."""
        return sum(count for _, count in self.bouts[0].ours) > 1

    @property
    def has_shield(self) -> bool:
        """Whether anyone on that side has a shield."""
        return any(each.has_shield for each, _ in self.bouts[0].ours)

    def match(
        self,
        bout: Bout,
        rules: AnyRules,
        ours: Change,
        theirs: Change = unchanged,
        for_all: bool = False,
    ) -> Match:
        """A bout with each side changed. Of ours, only any shield-bearers are, unless `for_all`."""
        bearers = [each for each, _ in bout.ours if each.has_shield and not for_all]
        sides = [
            [(ours(each) if each in bearers or not bearers else each, n) for each, n in bout.ours],
            [(theirs(each), count) for each, count in bout.theirs],
        ]
        fighters, counts = zip(*sides[self.mine], *sides[1 - self.mine], strict=True)
        match = match_of(replace(self.scenario, rules=rules, fighters=fighters, counts=counts))
        if self.mine == 0 and ours is not unchanged:
            match = replace(match, sides=(_rearmed(match.sides[0], rules), match.sides[1]))
        match = match.for_a_day(self.day, self.mine)
        return replace(match, morale=self.is_party)  # as a battle has it, and a duel does not

    def caveats(self) -> list[str]:
        """Who is left out, what a win is, and whether anyone's morale is not played."""
        scores = (each.morale for bout in self.bouts for each, _ in (*bout.ours, *bout.theirs))
        if self.is_party or not any(scores):
            return self._notes
        return [*self._notes, "Morale is not played here: each fight is to the last."]

    def attacks(self, bout: Bout) -> list[tuple[Any, Any]]:
        """Each of a bout's foes, with the attack that they make."""
        if bout.meeting not in self._attacks:
            foes = self.match(bout, self.scenario.rules, unchanged).sides[1 - self.mine]
            self._attacks[bout.meeting] = [(squad.fighter, squad.attack) for squad in foes]
        return self._attacks[bout.meeting]

    def cast(self, ours: Change) -> tuple[str, ...]:
        """Everyone's figures, a line each."""
        lines: dict[str, None] = {}
        for bout in self.bouts:
            match = self.match(bout, self.scenario.rules, ours)
            for squad in (*match.sides[self.mine], *match.sides[1 - self.mine]):
                name = _called((squad.fighter, squad.count))
                lines[f"{name}: {described(squad.fighter, match.rules, squad.attack)}"] = None
        return tuple(lines)


def _rearmed(side: tuple[Squad, ...], rules: AnyRules) -> tuple[Squad, ...]:
    """The side, with attacks that suit the weapons that an option has left them."""
    if not isinstance(rules, GurpsRules):
        return side
    return tuple(replace(e, attack=as_armed(e.fighter, e.attack, rules)) for e in side)


def hero_of(scenario: Scenario, name: str | None) -> Any:
    """The fighter named, or else whoever has a shield, the defender first."""
    pair: list[Any] = [scenario.defender, scenario.attacker]
    if name is None:
        players = [each for each in pair if _origin(scenario, each).meets is None] or pair
        return next((each for each in players if each.has_shield), players[0])
    by_name = {fighter.name: fighter for fighter in scenario.fighters}
    with blame("fighter"):
        return by_name[pick_name("fighter", name, by_name)]


def _origin(scenario: Scenario, fighter: Any) -> Origin:
    return scenario.origins.get(fighter.name, Origin({}))


def is_by_level(scenario: Scenario) -> bool:
    """Whether its fighters stand for one character at several levels."""
    return any(origin.meets is not None for origin in scenario.origins.values())


def _called(squad: tuple[Any, int]) -> str:
    return counted(squad[0].name, squad[1])


def _not_too_many(foes: Roster) -> Roster:
    if len(foes) > MOST_FOES:
        raise InputError(
            f"there are {len(foes)} kinds of foe, and the limit is {MOST_FOES}. Leave some out."
        )
    return foes


def _with_typical_cast(scenario: Scenario, hero: Any) -> OsrScenario:
    """The bundled fighters and foes, with this scenario's rules and its fighter's shield."""
    if not isinstance(scenario, OsrScenario):
        raise InputError("levels are for old-school games.", "levels")
    typical = load(TYPICAL, {"system": scenario.system})
    assert isinstance(typical, OsrScenario)
    fighters = tuple(
        replace(each, shields=hero.shields) if each.shields and hero.shields else each
        for each in typical.fighters
    )
    kept = {key: getattr(scenario, key) for key in ("rules", "house_rules", "initiative")}
    return replace(typical, fighters=fighters, **kept)


def _weighted(bouts: list[Bout], changes: Mapping[str, float]) -> list[Bout]:
    """The bouts that count, with weights that sum to 1 and that give each level an equal share."""
    names = [bout.theirs[0][0].name for bout in bouts]
    with blame("weight"):
        changed = {pick_name("foe", name, names): weight for name, weight in changes.items()}
        if not all(0 <= weight <= 1000 for weight in changed.values()):
            raise InputError("give a number from 0 to 1000.")
    given = (changed.get(name, b.meeting.weight) for name, b in zip(names, bouts, strict=True))
    counted = [(bout, weight) for bout, weight in zip(bouts, given, strict=True) if weight]
    if not counted:
        raise InputError("every foe has a weight of 0. Let at least one count.", "weight")
    sums: dict[int | None, float] = {}
    for bout, weight in counted:
        sums[bout.meeting.level] = sums.get(bout.meeting.level, 0) + weight
    return [
        replace(
            bout, meeting=replace(bout.meeting, weight=w / sums[bout.meeting.level] / len(sums))
        )
        for bout, w in counted
    ]
