"""The keys that both games share."""

from typing import Annotated, Literal

from msgspec import Meta

from mantlet.engine.formations import Formation
from mantlet.engine.ledger import Modifier
from mantlet.engine.unplayed import Bearing, Unplayed
from mantlet.gurps.damage_dice import DamageType
from mantlet.readers.keys.effects import Conditions, Labels, Powers
from mantlet.readers.keys.values import (
    MAX_GUARDED,
    MAX_UNPLAYED,
    Bonus,
    Count,
    Keys,
    Morale,
    Name,
    PointsLeft,
    Text,
    doc,
)


class ModifierKeys(Keys):
    """A labelled bonus or penalty of the GM's own."""

    label: Annotated[Name, doc("The reason, such as range or darkness.")]
    amount: Annotated[Bonus, doc("What it adds.")]
    to: Annotated[Literal["attack", "defense", "damage"], doc("What it adds to.")] = "attack"

    def built(self) -> Modifier:
        """The modifier as an attack holds it."""
        return Modifier(self.label, self.amount, self.to)


class UnplayedKeys(Keys):
    """A trait or attack that is not played, and is named in each result that it could change."""

    what: Annotated[Annotated[str, Meta(max_length=400)], doc("Its name, or a line about it.")]
    when: Annotated[Bearing, doc("When it bears on a result.")] = "always"
    weapon: Annotated[Name | None, doc("The one attack that it belongs to, if any.")] = None
    damage: Annotated[DamageType | None, doc("The one type of damage that it bears on.")] = None


class FighterKeys(Keys):
    """Keys of a fighter in any game."""

    name: Annotated[Name | None, doc("What the output calls the fighter.")] = None
    side: Annotated[Name | None, doc("Fighters of one side fight together.")] = None
    count: Annotated[Count, doc("How many such fighters there are.")] = 1
    sheet: Annotated[
        Text | None, doc("A sheet, stat block or roster file, relative to the scenario.")
    ] = None
    statblock: Annotated[Text | None, doc("A pasted stat block to read the fighter from.")] = None
    pick: Annotated[Name | None, doc("Which fighter to take from a text with several.")] = None
    hp_left: Annotated[PointsLeft | None, doc("Hit points left, if wounded already.")] = None
    morale: Annotated[Morale | None, doc("Holds on 2d6 at or below this.")] = None
    weight: Annotated[
        Annotated[float, Meta(ge=0, le=1000)], doc("In a comparison, how much this foe counts.")
    ] = 1
    asked: Annotated[
        bool, doc("`false` leaves their choices to their policy, even when choices are asked for.")
    ] = True
    unplayed: Annotated[
        Annotated[list[UnplayedKeys | Name], Meta(max_length=MAX_UNPLAYED)],
        doc("What the fighter has that is not played. Readers fill it in; `[]` silences it."),
    ] = []
    conditions: Annotated[Conditions, doc("Stock ids, or tables.")] = []
    powers: Annotated[Powers, doc("Tables, or the names of old-school stock powers.")] = []
    immune: Annotated[
        Labels, doc("Conditions, powers or riders that do nothing to them, by id or name.")
    ] = []
    guards: Annotated[
        Name | Annotated[list[Name], Meta(max_length=MAX_GUARDED)],
        doc("The allies whom they stand beside, and may meet a blow for."),
    ] = []
    formation: Annotated[
        Literal[Formation, "none"] | None,
        doc("Those of a side who have the same one stand in a line, in the order listed."),
    ] = None

    def wards(self) -> tuple[str, ...]:
        """The `guards` key as a fighter holds it."""
        names = [self.guards] if isinstance(self.guards, str) else self.guards
        return tuple(dict.fromkeys(filter(None, names)))

    def drawn_up(self) -> Formation | None:
        """The `formation` key as a fighter holds it."""
        return None if self.formation == "none" else self.formation

    def not_played(self) -> tuple[Unplayed, ...]:
        """The `unplayed` key as a fighter holds it."""
        return tuple(
            Unplayed(each)
            if isinstance(each, str)
            else Unplayed(each.what, each.when, each.weapon, each.damage)
            for each in self.unplayed
        )
