"""A plan, as the Table's template reads it."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct

from mantlet.render.document import Element
from mantlet.scenario import AnyFighter
from mantlet.table.standings import Standing
from mantlet.table.state import Combatant


class Go(Struct):
    """The button that plays the turn."""

    label: str
    action: dict[str, Any]
    figures: list[str] = []


class Share(Struct):
    """One blow of a routine, or one attacker of a group. Its `field` picks its target.

    The `usual` target is the one that it pairs off with.
    """

    field: str
    label: str
    usual: str
    target: str


class Using(Struct):
    """The power that is picked. It is used `on` these ids and sides, out of the `targets`."""

    name: str
    is_made_up: bool
    is_own: bool
    levels: int = 1
    asks: list[str] = []  # the keys that each use must give
    is_blank: bool = False
    or_ends: str = ""  # the conditions that it can end instead
    targets: dict[str, str] = {}
    on: list[str] = []
    odds: list[Element] = []


class Plan(Struct):
    """Who acts, on whom and how. `fields` holds each control's value, and `errors` any fault."""

    attackers: list[Combatant[AnyFighter]]
    targets: list[Combatant[AnyFighter]]
    fields: dict[str, str]
    may_set: Collection[str] | None = None  # an attack's keys that are the planner's, if not all
    weapons: dict[str, str] = {}
    maneuvers: dict[str, str] = {}
    items: list[str] = []
    options: list[str] = []  # the attack's keys that apply to only some attacks, and do to this
    set_aside: dict[str, str] = {}  # fields that wait, unseen, until they apply again
    powers: dict[str, dict[str, str]] = {}  # by group
    using: Using | None = None
    together: str = ""  # the address of the plan in which the whole side attacks
    in_reach: dict[str, list[Standing]] = {}  # whom they could strike, the likely groups first
    shares: list[Share] = []
    headline: str = ""
    go: Go | None = None
    again: Go | None = None  # what `go` would be, for one who has used up their turn
    why: list[Element] = []
    warnings: list[str] = []
    errors: dict[str, str] = {}

    @property
    def one_on_one(self) -> bool:
        """Whether there is one attacker and one target."""
        return len(self.attackers) == len(self.struck) == 1

    @property
    def struck(self) -> list[str]:
        """Those whom the blows go to."""
        shared = dict.fromkeys(each.target for each in self.shares)
        return list(shared) or [each.name for each in self.targets]

    def modifiers(self) -> list[dict[str, str]]:
        """The GM's modifier, if one is typed."""
        amount = self.fields.get("modifier", "").strip()
        if amount in ("", "0", "-", "+"):
            return []
        label, to = self.fields.get("modifier_label"), self.fields.get("modifier_to", "attack")
        return [{"label": label or "GM's call", "amount": amount, "to": to}]
