"""The replies that ask for a roll or a choice."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict, get_args

from msgspec import Meta, convert

from mantlet.api.resuming import Request
from mantlet.engine.choices import ChoiceName, ChoiceRequest, Option
from mantlet.engine.dice import RollRequest
from mantlet.engine.dice.sources import RollName
from mantlet.engine.steps import Step
from mantlet.readers.keys import doc

Story = Annotated[Sequence[Step], doc("What has happened so far.")]
Seed = Annotated[int, doc("Send it back, so that the other dice fall as they did.")]


class AskedRoll(TypedDict):
    """A roll to make. Its answer is the sum of the faces, from `min` to `max`."""

    name: Annotated[str, Meta(extra_json_schema={"enum": sorted(get_args(RollName))})]
    dice: str
    target: int | None
    about: Annotated[str, doc("The attack or the turn that it belongs to.")]
    who: str
    purpose: str
    story: Story
    later: Annotated[bool, doc("The action itself is finished, and this roll follows from it.")]
    min: int
    max: int


def roll_reply(request: RollRequest) -> AskedRoll:
    """A roll that is wanted, with the sums that its dice can show."""
    return {
        "name": request.name,
        "dice": str(request.dice),
        "target": request.target,
        "about": request.about,
        "who": request.who,
        "purpose": request.purpose,
        "story": request.story,
        "later": request.later,
        "min": request.dice.faces[0],
        "max": request.dice.faces[-1],
    }


class _OptionFigures(TypedDict):
    p_injury: NotRequired[Annotated[float, doc("Every option has it, except those for Luck.")]]
    mean_injury: NotRequired[float]
    p_effect: NotRequired[Annotated[float, doc("That what the hit carries takes effect.")]]
    p_major_wound: NotRequired[float]
    p_crippling: NotRequired[float]
    mean_shield_damage: NotRequired[float]
    mean_weapon_damage: NotRequired[float]
    p_weapon_breaks: NotRequired[float]


class ChoiceOption(_OptionFigures):
    """One answer to a choice. Its figures take the hit as given."""

    id: str
    label: str
    outlook: str
    cost: str
    free: Annotated[bool, doc("It costs nothing.")]
    target: int | None
    also: Annotated[Sequence[str], doc("Other ids that mean the same.")]


def _option(option: Option) -> ChoiceOption:
    return {
        **convert(option.figures, _OptionFigures),
        "id": option.id,
        "label": option.label,
        "outlook": option.outlook,
        "cost": option.cost,
        "free": option.free,
        "target": option.target,
        "also": option.also,
    }


class AskedChoice(TypedDict):
    """A choice to make. Its answer is an option's `id`."""

    name: ChoiceName
    who: str
    question: str
    options: list[ChoiceOption]
    switches: Annotated[
        list[ChoiceOption], doc("Answers, such as `retreat`, after which it is asked again.")
    ]
    usual: Annotated[str, doc("The id that stands if the answer is `null`.")]
    refused: Annotated[dict[str, str], doc("Why other ids are not on offer.")]
    story: Story
    asked: bool
    declared: bool


def choice_reply(request: ChoiceRequest) -> AskedChoice:
    """A choice that is wanted. Each option's figures stand beside its id."""
    return {
        "name": request.name,
        "who": request.who,
        "question": request.question,
        "options": [_option(each) for each in request.options],
        "switches": [_option(each) for each in request.switches],
        "usual": request.usual,
        "refused": request.refused,
        "story": request.story,
        "asked": request.asked,
        "declared": request.declared,
    }


class WantedRoll(AskedRoll):
    """A roll to make. Add the sum of its faces, from `min` to `max`, to `rolls` under `name`."""

    seed: Seed


class WantedChoice(AskedChoice):
    """A choice to make. Add an option's `id` to `choices` under `name`."""

    seed: Seed


class NeedsRoll(TypedDict):
    """With `ask`: nothing has changed. Send the same body again, with the seed and this roll."""

    needs: WantedRoll


class NeedsChoice(TypedDict):
    """With `choose`: nothing has changed. Send the same body again, with the seed and an answer."""

    choice: WantedChoice


Pause = NeedsRoll | NeedsChoice


def pause_reply(request: Request, seed: int) -> Pause:
    """The roll that some work `needs`, or the `choice` that it has reached."""
    if isinstance(request, RollRequest):
        return {"needs": {**roll_reply(request), "seed": seed}}
    return {"choice": {**choice_reply(request), "seed": seed}}
