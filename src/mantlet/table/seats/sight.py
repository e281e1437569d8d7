"""What a seat may know. All that it is shown is built anew here, from what is allowed."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from mantlet.engine.choices import ChoiceRequest, Option
from mantlet.engine.dice import RollRequest
from mantlet.engine.steps import Step
from mantlet.table.apply import Entry
from mantlet.table.seats.model import Seat, Seating, present
from mantlet.table.state import Fight


class Sight(Struct, frozen=True):
    """A seat's `own` fighters, and the ids of all whose figures are `known` to it."""

    fight: Fight
    own: tuple[str, ...]
    known: frozenset[int]
    shows_own_odds: bool
    shows_all_odds: bool

    @classmethod
    def of(cls, seat: Seat, seating: Seating, fight: Fight) -> "Sight":
        """A player knows their own side. A seat with no fighter knows what every player does."""
        sharing = seating.shared_at(seat.fight_id)
        players = filter(None, (_own_side(each, fight) for each in seating.at(seat.fight_id)))
        known = _own_side(seat, fight) or set.intersection(*(list(players) or [set[int]()]))
        return cls(
            fight,
            tuple(each.name for each in present(seat.fighters, fight)),
            frozenset(known | {each.id for each in present(sharing.revealed, fight)}),
            sharing.odds != "none",
            sharing.odds == "all",
        )

    def knows(self, names: Iterable[str], ids: Mapping[str, int] | None = None) -> bool:
        """Whether the figures of all these are known. `ids` says who bore the names at the time."""
        if ids is None:
            ids = {each.name: each.id for each in self.fight.combatants}
        return all(ids.get(name) in self.known for name in names)

    def gives_odds_against(self, names: Iterable[str]) -> bool:
        """Whether the odds of doing something to these fighters may be shown."""
        return self.shows_all_odds or (self.shows_own_odds and self.knows(names))

    def steps(self, steps: Iterable[Step], ids: Mapping[str, int] | None = None) -> list[Step]:
        """Each step in full, or as an onlooker sees it, or not at all."""
        shown = []
        for each in steps:
            if self._sees_in_full(each, ids):
                shown.append(
                    Step(each.text, each.reasons, each.aside, each.kind, each.who, "everyone")
                )
            elif each.outward:
                shown.append(Step(each.outward, kind=each.kind, who=each.who, audience="everyone"))
        return shown

    def _sees_in_full(self, step: Step, ids: Mapping[str, int] | None) -> bool:
        if step.audience == "everyone":
            return not (step.aside or step.rulings)  # which rulings bore on it can tell of a trait
        return step.audience == "concerned" and bool(step.who) and self.knows(step.who, ids)

    def summary(self, entry: Entry) -> str:
        """An entry's line, which may hold anyone's figures; or else nothing."""
        return entry.summary if entry.who and self.knows(entry.who, entry.ids) else ""

    def roll(self, asked: RollRequest) -> RollRequest:
        """One of the seat's own rolls."""
        is_an_ac = self.fight.game == "osr" and asked.name == "attack"
        concerned = (name for step in asked.story for name in step.who)
        return RollRequest(
            asked.name,
            asked.dice,
            None if is_an_ac and not self.knows(concerned) else asked.target,
            asked.about,
            asked.who,
            asked.purpose,
            tuple(self.steps(asked.story)),
            asked.later,
        )

    def choice(self, asked: ChoiceRequest) -> ChoiceRequest:
        """One of the seat's own choices."""
        return ChoiceRequest(
            asked.name,
            asked.who,
            asked.question if self.knows(asked.gives_away) else asked.outward or asked.question,
            tuple(self._option(each, asked) for each in asked.options),
            asked.usual,
            asked.refused,
            tuple(self.steps(asked.story)),
            switches=tuple(self._option(each, asked) for each in asked.switches),
        )

    def _option(self, option: Option, asked: ChoiceRequest) -> Option:
        outlook = option.outlook if self.gives_odds_against(asked.gives_away) else option.outward
        has_odds = self.shows_own_odds and outlook
        is_own_roll = option.outward or self.knows(asked.gives_away)
        return Option(
            option.id,
            option.label,
            outlook if has_odds else "",
            option.cost,
            option.target if is_own_roll else None,
            option.figures if has_odds else {},
            option.also,
            option.free,
        )


def _own_side(seat: Seat, fight: Fight) -> set[int]:
    """The seat's fighters and their allies. One who has changed sides learns nothing by it."""
    found = [(ref, fighter) for ref in seat.fighters if (fighter := ref.find(fight))]
    sides = {ref.side for ref, fighter in found if fighter.side == ref.side}
    allies = {each.id for each in fight.combatants if each.side in sides}
    return allies | {fighter.id for _, fighter in found}
