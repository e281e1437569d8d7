"""A told result: one step for each thing that happened, as facts beside a sentence."""

from typing import Literal, get_args

from msgspec import Struct

from mantlet.engine.remarks import Remark, as_remark

# `concerned` is the GM, and a player who may see the figures of everyone in the step's `who`.
Audience = Literal["everyone", "concerned", "gm"]

_SeenByAll = Literal[
    "turn",  # a round or a turn begins, or is lost
    "initiative",
    "attack",  # who attacks whom, and with what
    "maneuver",
    "contact",  # where a blow lands, or what stops it
    "critical",  # a result from a critical hit or miss table
    "damage",  # the damage roll, before DR
    "condition",
    "outcome",
    "rulings",
]
# These give away HP, DR, AC, a skill, an attribute or a trait.
_WithFigures = Literal[
    "armor-class",
    "attack-roll",
    "defense",
    "check",  # any other roll against a fighter's own score, such as HT or a save
    "injury",
    "wear",  # damage to a shield or a weapon
    "hit-points",
]
_ForTheGm = Literal["note", "morale", "assumed", "ignored", "unread", "unplayed", "reminder"]
StepKind = Literal[_SeenByAll, _WithFigures, _ForTheGm]

_AUDIENCES: dict[StepKind, Audience] = {
    **dict.fromkeys(get_args(_SeenByAll), "everyone"),
    **dict.fromkeys(get_args(_WithFigures), "concerned"),
    **dict.fromkeys(get_args(_ForTheGm), "gm"),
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
    value: bool | int | str | None = None


class Step(Struct, frozen=True):
    """One thing that happened. An `aside` is not for reading aloud.

    `who` names the fighters concerned, and `audience` is who may see it. In a step for those
    `concerned`, `who` is exactly the fighters whose figures it gives away, and anyone else is told
    what is `outward`, if anything. `advice` is about keys and flags, so the page leaves it out.
    """

    text: str
    reasons: tuple[Reason, ...] = ()
    aside: bool = False
    kind: StepKind = "note"
    who: tuple[str, ...] = ()
    audience: Audience = "gm"
    rulings: tuple[Ruling, ...] = ()
    advice: str = ""
    outward: str = ""

    @property
    def with_advice(self) -> Remark:
        """The text as a terminal or a file shows it."""
        return Remark(self.text, self.advice)


def told(
    kind: StepKind,
    text: str,
    *who: str,
    reasons: tuple[Reason, ...] = (),
    aside: bool = False,
    outward: str | None = None,
) -> Step:
    """A step with the audience of its kind. If `text` is a `Remark`, its advice is kept apart.

    With any `outward` text, even an empty one, it is for those concerned.
    """
    remark, audience = as_remark(text), _AUDIENCES[kind] if outward is None else "concerned"
    return Step(remark.fact, reasons, aside, kind, who, audience, (), remark.advice, outward or "")
