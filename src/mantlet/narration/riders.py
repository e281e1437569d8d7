"""What a hit carries, in a question. The GM hears its name, and a player only that it is there."""

from typing import Protocol

from msgspec.structs import replace

from mantlet.engine.choices import ChoiceRequest, Option
from mantlet.engine.effects import PowerEffect

CARRIED = "{carried}"  # stands in an outlook until `with_rider_named` fills it in


class _Rider(Protocol):
    @property
    def effect(self) -> PowerEffect: ...
    @property
    def by(self) -> str: ...


def with_rider_named(asked: ChoiceRequest, rider: _Rider | None) -> ChoiceRequest:
    """The question with both wordings of each outlook."""
    if rider is None:
        return asked

    def named(option: Option) -> Option:
        outward = option.outlook.replace(CARRIED, "something worse")
        outlook = option.outlook.replace(CARRIED, rider.effect.name)
        return replace(option, outlook=outlook, outward=outward)

    options, switches = tuple(map(named, asked.options)), tuple(map(named, asked.switches))
    return replace(asked, options=options, switches=switches, gives_away=(rider.by,))
