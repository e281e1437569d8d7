"""A fight's fighters as the Table lays them out: by side, with like ones together."""

from typing import NamedTuple

from mantlet.narration.figures import numbers, powers_left
from mantlet.table.standings import Standing
from mantlet.table.state import Fight

# Past either of these, cards keep only their defenses, so that all of them fit a laptop's screen.
_ROOM_FOR_FIGHTERS, _ROOM_FOR_PARTS = 10, 8


class Card(NamedTuple):
    """One fighter, with the lines of their numbers. One who `has_gone` is done for the round."""

    standing: Standing
    kind: str
    numbers: tuple[str, ...]
    assumed: tuple[str, ...]
    has_gone: bool


class Band(NamedTuple):
    """The fighters of one kind on one side, with the fallen last."""

    cards: list[Card]

    @property
    def numbers(self) -> tuple[str, ...]:
        """The lines that are shown once for them all: those of one whom the least has befallen."""
        up = (each for each in self.cards if not each.standing.out)
        typical = min(up, key=lambda each: len(each.standing.conditions), default=None)
        return typical.numbers if typical else ()

    @property
    def is_out(self) -> bool:
        """Whether all of them have fallen."""
        return all(each.standing.out for each in self.cards)


class Side(NamedTuple):
    """A side's fighters: first those who are one of a kind, then the `bands`."""

    name: str
    singles: list[Card]
    bands: list[Band]

    @property
    def members(self) -> list[Standing]:
        """Everyone on the side."""
        banded = (each for band in self.bands for each in band.cards)
        return [each.standing for each in (*self.singles, *banded)]

    @property
    def is_asked(self) -> bool:
        """Whether any of them has their choices asked for, as players do."""
        return any(each.asked for each in self.members)


class Cast(NamedTuple):
    """The `cards` by name in turn order, and the `sides` with the players' first."""

    cards: dict[str, Card]
    sides: list[Side]

    @property
    def is_crowded(self) -> bool:
        """Whether there are too many to show all of each one's numbers."""
        kinds = sum(len(side.singles) + len(side.bands) for side in self.sides)
        parts = kinds + len(self.sides)  # each side has a heading
        return len(self.cards) > _ROOM_FOR_FIGHTERS or parts > _ROOM_FOR_PARTS

    @property
    def yet_to_go(self) -> list[str]:
        """Those whose turn in this round is not over, in order."""
        waiting = (each.standing for each in self.cards.values() if not each.has_gone)
        return [each.name for each in waiting if each.is_able]


def cast_of(fight: Fight, everyone: list[Standing]) -> Cast:
    """The layout goes by order of joining, so that a new round's initiative moves no card."""
    cards = {
        each.name: Card(
            standing,
            str(each.keys.get("name", each.name)),
            tuple(filter(None, [*numbers(each.fighter, fight.rules), powers_left(each.fighter)])),
            each.assumed,
            each.done,
        )
        for each, standing in zip(fight.combatants, everyone, strict=True)
    }
    kinds: dict[str, dict[str, list[Card]]] = {}
    for card in sorted(cards.values(), key=lambda each: each.standing.id):
        kinds.setdefault(card.standing.side, {}).setdefault(card.kind, []).append(card)
    sides = [_side(name, list(theirs.values())) for name, theirs in kinds.items()]
    return Cast(cards, sorted(sides, key=lambda side: not side.is_asked))


def _side(name: str, kinds: list[list[Card]]) -> Side:
    singles = _fallen_last([cards[0] for cards in kinds if len(cards) == 1])
    bands = (Band(_fallen_last(cards)) for cards in kinds if len(cards) > 1)
    return Side(name, singles, sorted(bands, key=lambda band: band.is_out))


def _fallen_last(cards: list[Card]) -> list[Card]:
    return sorted(cards, key=lambda each: each.standing.out)
