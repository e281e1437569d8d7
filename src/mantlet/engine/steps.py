"""A told result: one step for each thing that happened, as facts beside a sentence."""

from typing import Literal

from msgspec import Struct

from mantlet.engine.remarks import as_remark

# `concerned` is the GM, and the players of the fighters whose figures a step gives away.
Audience = Literal["everyone", "concerned", "gm"]
StepKind = Literal[
    "note", "turn", "outcome", "rulings", "condition", "hit-points", "assumed", "ignored", "unread",
    "reminder",
]  # fmt: skip
_AUDIENCES: dict[StepKind, Audience] = {
    "turn": "everyone",
    "outcome": "everyone",
    "rulings": "everyone",
    "condition": "everyone",
    "hit-points": "concerned",
}


class Reason(Struct, frozen=True):
    """A ledger line in words. If `off` is set the line did not count, and `off` says why."""

    rule: str
    label: str
    amount: int
    source: str
    off: str = ""


class Ruling(Struct, frozen=True):
    """A ruling that bore on a result. One that is a switch has the `value` that it was set to."""

    id: str
    value: bool | str | None = None


class Step(Struct, frozen=True):
    """One thing that happened. An `aside` is not for reading aloud.

    `who` names the fighters concerned, and `audience` is who may see it. `advice` is about keys
    and flags, so the page leaves it out.
    """

    text: str
    reasons: tuple[Reason, ...] = ()
    aside: bool = False
    kind: StepKind = "note"
    who: tuple[str, ...] = ()
    audience: Audience = "gm"
    rulings: tuple[Ruling, ...] = ()
    advice: str = ""

    @property
    def with_advice(self) -> str:
        """The text as a terminal or a file shows it."""
        return f"{self.text} {self.advice}".strip()


def told(
    kind: StepKind, text: str, *who: str, reasons: tuple[Reason, ...] = (), aside: bool = False
) -> Step:
    """A step of this kind. Only the GM sees a kind that has not been given an audience."""
    remark, audience = as_remark(text), _AUDIENCES.get(kind, "gm")
    return Step(remark.fact, reasons, aside, kind, who, audience, advice=remark.advice)
