"""A working copy of a fight, which one action changes. Nothing is kept unless it all succeeds."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, ParamSpec, Protocol, TypeGuard, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.choices import ChoiceSource
from mantlet.engine.conditions import Conditions
from mantlet.engine.dice import DiceSource
from mantlet.engine.play import NO_DICE
from mantlet.engine.steps import StepKind, told
from mantlet.errors import InputError, blame, pick_name
from mantlet.gurps.model import Fighter as GurpsFighter
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.narration.told import ToldPlay
from mantlet.scenario import AnyFighter
from mantlet.table.games.fighters import with_conditions
from mantlet.table.games.gurps import GurpsBookkeeper
from mantlet.table.games.osr import OsrBookkeeper
from mantlet.table.games.protocol import Bookkeeper
from mantlet.table.state import Combatant, Fight

GM = "The GM"  # who makes a roll that is no fighter's
F = TypeVar("F", bound=AnyFighter)
P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Outcome(Struct, frozen=True):
    """Whether a fight is over, and if so the side left standing, if any."""

    over: bool = False
    winner: str | None = None


class Summary(Struct, frozen=True):
    """An action in a line, and the fighters who did it or suffered it."""

    text: str
    who: Sequence[str] = ()


class BlowCount(Struct):
    """Counts the blows that an attack has `finished`. With a `limit`, it ends after so many."""

    limit: int | None = None
    finished: int = 0

    @property
    def cut_short(self) -> bool:
        """Whether the limit has ended the attack."""
        return self.finished == self.limit


class Draft(Generic[F]):
    """The fight, its combatants by name in turn order, and the play that tells what they do."""

    def __init__(self, fight: Fight, game: Bookkeeper[F], play: ToldPlay) -> None:
        self.fight, self.game, self.turns, self.play = fight, game, game.turns, play
        self.blows = BlowCount()
        self.roster = {each.name: self.own(each) for each in fight.combatants}
        self.figures: dict[str, int] = {}
        self.stepped_in: dict[str, None] = {}  # guards whom the action has changed
        play.left_to_policy = {each.name for each in fight.combatants if not each.fighter.asked}
        play.lucky = self._lucky = [
            n for n, each in self.roster.items() if game.has_luck(each.fighter)
        ]

    def own(self, combatant: Combatant[AnyFighter]) -> Combatant[F]:
        """Narrow a combatant's type. The readers and the importer admit no other game's."""
        return cast(Combatant[F], combatant)

    def finished(self) -> Fight:
        """The fight as the action leaves it."""
        return replace(self.fight, combatants=tuple(e.with_views() for e in self.roster.values()))

    def spend_luck(self) -> None:
        """Mark the Luck that this action has used."""
        for name in self._lucky:
            if name not in self.play.lucky:
                self.put(self.game.overrule(self.roster[name].fighter, {"luck": False}))

    def change(self, **changes: Any) -> None:
        """Change the fight."""
        self.fight = replace(self.fight, **changes)

    def update(self, name: str, **changes: Any) -> None:
        """Change a combatant."""
        self.roster[name] = replace(self.roster[name], **changes)

    def put(self, fighter: F) -> None:
        """Take a changed fighter."""
        self.update(fighter.name, fighter=fighter)

    def change_conditions(self, name: str, change: Callable[[Conditions], Conditions]) -> None:
        """Change a fighter's conditions, and those with which they are poised to strike."""
        combatant = self.roster[name]
        for field, fighter in (("fighter", combatant.fighter), ("poised", combatant.poised)):
            if fighter and (new := change(fighter.status.conditions)) != fighter.status.conditions:
                self.update(name, **{field: with_conditions(fighter, new)})

    def tell(self, kind: StepKind, text: str, *who: str, aside: bool = False) -> None:
        """Add a step that comes from the table's bookkeeping, and not from a rule."""
        self.play.note(told(kind, text, *who, aside=aside))

    def find(self, name: str) -> Combatant[F]:
        """A combatant, by an id such as `#3`, or by any part of the name that only they have."""
        by_id = (each for each in self.roster.values() if f"#{each.id}" == name)
        found = self.roster.get(name) or next(by_id, None)
        return found or self.roster[pick_name("fighter", name, self.roster)]

    def side_called(self, side: str) -> str:
        """The side of this name, as the fight spells it if it has one."""
        sides = (each.side for each in self.roster.values())
        return next((each for each in sides if each.casefold() == side.casefold()), side)

    def group(self, given: str | list[str], *fits: Callable[[Combatant[F]], bool]) -> list[str]:
        """The fighters whom some names, sides or patterns such as `Goblin*` stand for, in order.

        A side or pattern is filtered by the first test in `fits` that leaves anyone.
        """
        names: list[str] = []
        for each in [given] if isinstance(given, str) else given:
            wanted = each.strip().casefold()
            members = [
                other
                for other in self.roster.values()
                if other.side.casefold() == wanted
                or (wanted.endswith("*") and other.name.casefold().startswith(wanted[:-1]))
            ]
            if not members or any(name.casefold() == wanted for name in self.roster):
                names.append(self.find(each).name)
                continue
            passing = ([other for other in members if fit(other)] for fit in fits)
            names += (other.name for other in next(filter(None, passing), [] if fits else members))
        if not names:
            raise InputError("name at least one fighter who is still in the fight.")
        return names

    def everyone_in(self, who: str | list[str], *fits: Callable[[Combatant[F]], bool]) -> list[str]:
        """The `group` that an action's `who` stands for, once each."""
        with blame("who"):
            return list(dict.fromkeys(self.group(who, *fits)))

    @property
    def current(self) -> Combatant[F] | None:
        """Whose turn it is."""
        return None if self.fight.current is None else self.roster.get(self.fight.current)

    @property
    def under_way(self) -> bool:
        """Whether anyone has taken a turn. Until then the fight is still being set up."""
        return self.fight.round > 1 or any(e.done or e.actions for e in self.roster.values())

    @property
    def outcome(self) -> Outcome:
        """The fight is over when there were two sides or more, and at most one fights on."""
        met = {each.side for each in self.roster.values()} | set(self.fight.departed)
        standing = {each.side for each in self.roster.values() if self.fights_on(each)}
        if len(met) < 2 or len(standing) > 1:
            return Outcome()
        return Outcome(True, next(iter(standing), None))

    def is_up(self, combatant: Combatant[F]) -> bool:
        """Whether the combatant has not fallen."""
        return not self.turns.is_out(combatant.fighter)

    def has_acted(self, combatant: Combatant[F]) -> bool:
        """Whether the combatant has taken all the actions that their turn allows."""
        return combatant.actions >= self.turns.actions_allowed(combatant.fighter)

    def stands_ground(self, combatant: Combatant[F]) -> bool:
        """Whether the combatant has neither fallen nor fled."""
        return self.is_up(combatant) and not combatant.fighter.status.fleeing

    def is_able(self, combatant: Combatant[F]) -> bool:
        """Whether the combatant stands their ground, and is not helpless."""
        return self.stands_ground(combatant) and not self.turns.is_helpless(combatant.fighter)

    def is_alive(self, combatant: Combatant[F]) -> bool:
        """Whether the combatant is not past healing."""
        return not self.game.is_dead(combatant.fighter)

    def fights_on(self, combatant: Combatant[F]) -> bool:
        """Whether the combatant is able, or was stopped with a simultaneous blow to strike."""
        return combatant.last_gasp or self.is_able(combatant)

    def moment(self, combatant: Combatant[F]) -> tuple[float, ...]:
        """A sort key for the turn order. The lowest goes first."""
        return (self.turns.is_slow(combatant.fighter), *(-part for part in combatant.rank or (0,)))

    def strikes_with(self, combatant: Combatant[F], moment: tuple[float, ...]) -> bool:
        """Whether the combatant is tied with this `moment`, and has yet to act."""
        at_once = self.turns.simultaneous and self.fight.initiative == "side"
        tied = at_once and self.moment(combatant) == moment
        waiting = not (combatant.done or combatant.actions) and self.fights_on(combatant)
        return tied and waiting and not self.turns.is_surprised(combatant.fighter)


def is_gurps(draft: Draft[Any]) -> TypeGuard[Draft[GurpsFighter]]:
    """The way into what only GURPS has: maneuvers, and shields that are stowed with their wear."""
    return isinstance(draft.game, GurpsBookkeeper)


class Work(Protocol[P, T_co]):
    """A function that works on a draft of any game."""

    def __call__(self, draft: Draft[F], /, *args: P.args, **kwargs: P.kwargs) -> T_co: ...


class Drafting:
    """Makes a draft with the right game's bookkeeper, and runs some work on it."""

    def __init__(
        self, fight: Fight, dice: DiceSource = NO_DICE.dice, choices: ChoiceSource | None = None
    ) -> None:
        self._fight, self._dice, self._choices = fight, dice, choices

    def run(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do some work on a fresh draft of the fight."""
        rules = self._fight.rules
        if isinstance(rules, GurpsRules):
            return work(self._draft(GurpsBookkeeper(rules)), *args, **kwargs)
        return work(self._draft(OsrBookkeeper(rules)), *args, **kwargs)

    def _draft(self, game: Bookkeeper[F]) -> Draft[F]:
        return Draft(self._fight, game, ToldPlay(game.narrator(), self._dice, self._choices))
