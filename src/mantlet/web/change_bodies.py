"""The bodies of changes to a fight, which the GM and the seats both send."""

from typing import Annotated

from msgspec import Meta

from mantlet.readers.checking import slug
from mantlet.readers.keys import Keys, Name, RawKeys, doc
from mantlet.render.replies import holds


class StepBody(Keys):
    """The keys of any change."""

    id: Annotated[
        Annotated[str, Meta(max_length=100)] | None,
        doc("An id of your own for this change, which makes it safe to send again."),
    ] = None
    revision: Annotated[
        int | None, doc("The revision that you saw. If the fight has moved on, the reply is 409.")
    ] = None


class ActionBody(StepBody, kw_only=True):
    """The keys of an action."""

    action: Annotated[RawKeys, holds("Action")]
    file: Annotated[str | None, doc("For an `add`, its `text` as bytes in base64.")] = None
    hold: Annotated[
        bool, doc("Wait in the fight at each question. It implies `choose`, unless that is false.")
    ] = False


class AnswerBody(StepBody):
    """The keys of an answer."""

    answer: Annotated[
        int | Name | None,
        doc("The sum of the faces, or an option's id. `null` has it rolled, or takes the usual."),
    ] = None

    @property
    def given(self) -> int | str | None:
        """The answer, with an id in its plain spelling."""
        return slug(self.answer) if isinstance(self.answer, str) else self.answer
