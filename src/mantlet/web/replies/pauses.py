"""The replies that ask for a roll or a choice. Such a reply has changed nothing."""

from typing import Annotated, NotRequired, TypedDict

from mantlet.engine.choices import ChoiceName
from mantlet.engine.dice.sources import RollName
from mantlet.engine.steps import Step
from mantlet.readers.keys import doc


class _Wanted(TypedDict):
    who: str
    story: Annotated[list[Step], doc("What has happened so far.")]
    seed: Annotated[int, doc("Send it back, so that the other dice fall as they did.")]


class WantedRoll(_Wanted):
    """A roll to make. Add the sum of its faces, from `min` to `max`, to `rolls` under `name`."""

    name: RollName
    purpose: str
    dice: str
    target: int | None
    min: int
    max: int
    about: Annotated[str, doc("The attack or the turn that it belongs to.")]
    later: Annotated[bool, doc("The action itself is finished, and this roll follows from it.")]


class ChoiceOption(TypedDict):
    """One answer to a choice. Its figures take the hit as given."""

    id: str
    label: str
    outlook: str
    cost: str
    target: int | None
    also: Annotated[list[str], doc("Other ids that mean the same.")]
    p_injury: float
    mean_injury: float
    p_major_wound: NotRequired[float]
    p_crippling: NotRequired[float]
    mean_shield_damage: NotRequired[float]
    mean_weapon_damage: NotRequired[float]
    p_weapon_breaks: NotRequired[float]


class WantedChoice(_Wanted):
    """A choice to make. Add an option's `id` to `choices` under `name`."""

    name: ChoiceName
    question: str
    options: list[ChoiceOption]
    usual: Annotated[str, doc("The id that stands if the answer is `null`.")]
    refused: Annotated[dict[str, str], doc("Why other ids are not on offer.")]
    asked: bool
    declared: bool


class NeedsRoll(TypedDict):
    """With `ask`: nothing has changed. Send the same body again, with the seed and this roll."""

    needs: WantedRoll


class NeedsChoice(TypedDict):
    """With `choose`: nothing has changed. Send the same body again, with the seed and an answer."""

    choice: WantedChoice


Pause = NeedsRoll | NeedsChoice
