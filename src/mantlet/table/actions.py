"""What can be done in a fight. The command line, the page and bots all send these."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import asdict

from mantlet.engine.formations import Formation
from mantlet.errors import InputError, unknown
from mantlet.gurps.model import DefenseId
from mantlet.gurps.status import AttackManeuver, Family, Posture
from mantlet.readers.checking import check, plain_keys, slug
from mantlet.readers.keys import Bonus, Count, Keys, ModifierKeys, Name, RawKeys, doc
from mantlet.table.state import MAX_FIGHTERS

Names = Name | Annotated[list[Name], Meta(max_length=MAX_FIGHTERS)]
Who = Annotated[Name, doc("A fighter: any part of the name that only they have, or `#` and id.")]
Group = Annotated[Names, doc("A fighter or several. `Orc*` or a side's name means all of them.")]
Damageable = Literal["body", "shield", "weapon", "fp"]
ToPart = Annotated[Damageable, doc("What gains or loses the points.")]
Amount = Annotated[
    Annotated[int, Meta(ge=1, le=100_000)] | Annotated[str, Meta(max_length=60)],
    doc("How many points, or dice that are rolled once for everyone."),
]
Turns = Annotated[int, Meta(ge=1, le=10_000)]
OtherManeuver = Literal[
    "all-out-defense", "all-out-defense-double", "feint", "aim", "evaluate", "ready",
    "change-posture", "other", "wait",
]  # fmt: skip
# The key of a maneuver that says what it is about.
MANEUVER_DETAIL = {
    "feint": "whom", "aim": "whom", "evaluate": "whom", "ready": "item",
    "change-posture": "posture", "all-out-defense": "increased",
}  # fmt: skip
EndTurn = Annotated[bool, doc("Pass the turn on afterwards.")]


class Attack(Keys, tag="attack"):
    """An attack. Attackers, or one fighter's attacks, pair off with the targets in order."""

    who: Annotated[Names, doc("Attackers. `Goblin*` or a side's name means all of them.")]
    whom: Annotated[Names, doc("Targets, in the same way.")]
    attack: Annotated[RawKeys, doc("The keys of a scenario's `[attack]`.")] = {}
    maneuver: Annotated[AttackManeuver | None, doc("GURPS. Default: `attack`.")] = None
    defense: Annotated[
        DefenseId | None, doc("GURPS: a defense's id. Default: by the target's policy.")
    ] = None
    times: Annotated[Annotated[int, Meta(ge=1, le=100)], doc("Repeat it, as for a volley.")] = 1
    end_turn: EndTurn = False


class Act(Keys, tag="maneuver"):
    """A GURPS maneuver that is not an attack. `wait` holds the turn for their next action."""

    who: Group
    maneuver: Annotated[OtherManeuver, doc("Which one.")]
    whom: Annotated[Name | None, doc("The foe to feint at, aim at or evaluate.")] = None
    item: Annotated[Name | None, doc("What to ready. Default: whatever is unready.")] = None
    posture: Annotated[Posture | None, doc("The new posture.")] = None
    end_turn: EndTurn = False
    increased: Annotated[
        Family | None, doc("The defense that `all-out-defense` helps. Default: the first tried.")
    ] = None


class Next(Keys, tag="next"):
    """End this turn and start the next."""


class Damage(Keys, tag="damage"):
    """Injury or wear dealt directly, past any DR, with the rolls that it calls for."""

    who: Group
    amount: Amount
    to: ToPart = "body"


class Heal(Keys, tag="heal"):
    """HP given back to a fighter, shield or weapon; or FP."""

    who: Group
    amount: Amount
    to: ToPart = "body"


class Overrule(Keys, tag="set"):
    """Overrule any number or condition."""

    who: Annotated[Name, doc("A fighter. `Zombie*` or a side's name means all of them.")]
    values: Annotated[RawKeys, doc("Conditions such as `hp_left`, or any of a fighter's keys.")]


class Swap(Keys, tag="swap"):
    """Take up another shield. The old one is stowed, and keeps its wear."""

    who: Who
    shield: Annotated[Name, doc("A stowed shield, a stock one, or `none`.")]


class Guard(Keys, tag="guard"):
    """Say whom a fighter stands beside, and may meet a blow for. It takes no turn."""

    who: Group
    whom: Annotated[Names, doc("Their allies, in place of any before. Default: nobody.")] = []


class FormUp(Keys, tag="formation"):
    """Form a shield wall or a turtle, in the order named, or leave one. It takes no turn."""

    who: Group
    formation: Annotated[Literal[Formation, "none"], doc("Which one.")] = "wall"


class Modify(Keys, tag="modifier"):
    """A labelled modifier on a fighter."""

    who: Group
    label: Annotated[Name, doc("The reason. Using a label again replaces it; 0 removes it.")]
    amount: Annotated[Bonus, doc("What it adds.")]
    to: Annotated[Literal["attack", "defense", "damage"], doc("What it adds to.")] = "attack"
    turns: Annotated[
        Turns | None, doc("How many of the fighter's turns it lasts. Default: one roll.")
    ] = None


class Use(Keys, tag="use"):
    """A power, which takes the turn. One that takes several is used again on each of them."""

    who: Who
    power: Annotated[Name, doc("Any part of its name that only it has.")]
    whom: Annotated[Names, doc("Targets. `Orc*` or a side's name means all of them.")] = []
    values: Annotated[RawKeys, doc("Any of the power's keys, changed for this use.")] = {}
    modifiers: Annotated[
        Annotated[list[ModifierKeys], Meta(max_length=50)], doc("On its own roll, as for range.")
    ] = []
    new: Annotated[bool, doc("Make it up from `values`, or take the stock power of its name.")] = (
        False
    )
    keep: Annotated[bool, doc("The fighter keeps the power as it is used here.")] = False
    end_turn: EndTurn = False


class SetCondition(Keys, tag="condition"):
    """Give a condition, or renew it, or end it."""

    who: Group
    condition: Annotated[
        Name | RawKeys, doc("A stock id, or a table as in a fighter's `conditions`.")
    ]
    turns: Annotated[
        Turns | Annotated[str, Meta(max_length=60)] | None,
        doc("How many of their own turns it lasts, or dice. Default: until it is ended."),
    ] = None
    off: Annotated[bool, doc("End the one of this id or name.")] = False


class Check(Keys, tag="roll"):
    """A roll that goes in the log and takes no turn."""

    who: Group
    what: Annotated[
        Name, doc("A skill, attribute, save or number, with any modifier: `HT-2`, `12`, `2-in-6`.")
    ]
    against: Annotated[Name | None, doc("GURPS: a foe who rolls it too, in a Quick Contest.")] = (
        None
    )
    versus: Annotated[Name | None, doc("What that foe rolls, if it is something else.")] = None


class Rest(Keys, tag="rest"):
    """Give back FP, uses and Luck, and end the conditions that have a set time."""

    who: Group
    heal: Annotated[bool, doc("Give back all HP too.")] = False


class Add(Keys, tag="add"):
    """Fighters join. Hit dice are rolled for each."""

    text: Annotated[str | None, doc("The content of a sheet, roster or stat blocks.")] = None
    fighter: Annotated[RawKeys, doc("A fighter's keys, alone or on top of `text`.")] = {}
    like: Annotated[Name | None, doc("Or a fighter in the fight, to add more of.")] = None
    side: Annotated[Name | None, doc("Their side.")] = None
    count: Annotated[Count | None, doc("How many of each.")] = None
    texts: Annotated[
        Annotated[dict[str, str], Meta(max_length=MAX_FIGHTERS)],
        doc("Several such texts, each under its file's name."),
    ] = {}
    fighters: Annotated[
        Annotated[list[RawKeys], Meta(max_length=MAX_FIGHTERS)], doc("Or several fighters' keys.")
    ] = []
    own_sides: Annotated[
        bool, doc("Those whose text names their side join that one, and `side` is for the rest.")
    ] = False


class Remove(Keys, tag="remove"):
    """Fighters leave."""

    who: Annotated[Names, doc("Who leaves.")]


class ChangeRules(Keys, tag="rules"):
    """Change the rules from here on."""

    rules: Annotated[list[Name] | None, doc("Ids. Default: as they are.")] = None
    rulings: Annotated[RawKeys, doc("Switches to change.")] = {}
    ac_style: Annotated[Literal["ascending", "descending"] | None, doc("How to show AC.")] = None
    turn_on: Annotated[list[Name], doc("Ids to add, whatever else is on.")] = []
    turn_off: Annotated[list[Name], doc("Ids to take out first.")] = []
    house_rules: Annotated[
        Annotated[list[RawKeys], Meta(max_length=50)],
        doc("Rules of your own to define or replace, before any is named."),
    ] = []


Action = (
    Attack | Act | Use | Next | Damage | Heal | SetCondition | Check | Rest | Overrule | Swap
    | Guard | FormUp | Modify | Add | Remove | ChangeRules
)  # fmt: skip
ACTIONS: dict[str, type[Action]] = {
    str(kind.__struct_config__.tag): kind for kind in get_args(Action)
}


def parse_action(table: object) -> Action:
    """An action from a table whose `type` names its kind. One that is built already is checked."""
    if isinstance(table, Keys):
        table = {"type": table.__struct_config__.tag, **asdict(table)}
    if not isinstance(table, Mapping):
        raise InputError('an action is a table, such as {"type": "next"}.', "action")
    keys = plain_keys(dict(table))
    kind = slug(keys.pop("type", ""))
    if kind not in ACTIONS:
        raise unknown("action", kind, ACTIONS, "type")
    return check(keys, ACTIONS[kind])
