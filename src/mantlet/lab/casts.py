"""The fighters that a question is about: two sides, each the user's own or an example."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from mantlet.engine.remarks import fact
from mantlet.errors import InputError, blame, quoted
from mantlet.lab.compare.bouts import hero_of, is_by_level
from mantlet.narration.words import plural
from mantlet.readers.characters import read_fighters
from mantlet.readers.checking import check
from mantlet.readers.entrants import Files, build_entrant, read_options, unused_name
from mantlet.readers.house_rules import rule_table
from mantlet.readers.keys import RawKeys
from mantlet.readers.scenarios import Source
from mantlet.scenario import Origin, OsrScenario, Scenario, game_of

Side = Literal["us", "them"]
SIDES: tuple[Side, ...] = ("us", "them")
MOST_KINDS = 80
_SIDE_NAMES: dict[Side, str] = {"us": "Party", "them": "Foes"}


class Member(Struct, frozen=True, omit_defaults=True):
    """A fighter's keys, with what was assumed and what was ignored in reading them."""

    keys: RawKeys
    assumed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    is_example: bool = False

    @property
    def name(self) -> str:
        """What the fighter is called."""
        return str(self.keys.get("name") or "Fighter")

    @property
    def count(self) -> int:
        """How many of them there are."""
        with blame("count"):
            return check(self.keys.get("count", 1), int)

    @property
    def is_for_a_level(self) -> bool:
        """Whether this is an example foe, who meets the typical fighter at one level."""
        return self.is_example and bool(self.keys.get("meets"))


Members = Annotated[tuple[Member, ...], Meta(max_length=MOST_KINDS)]


class Cast(Struct, frozen=True, omit_defaults=True):
    """Two sides, in a `setting` that holds a scenario's other keys.

    The side that `leads` makes its `[attack]`; with None, it is the one that does in the example.
    `unread` tells of any who could not be brought in. In a cast that is `by_level`, our fighters
    are one character at several levels.
    """

    setting: RawKeys
    us: Members = ()
    them: Members = ()
    leads: Side | None = "us"
    unread: tuple[str, ...] = ()
    by_level: bool = False

    @classmethod
    def empty(cls, system: str) -> "Cast":
        """A game with nobody in it yet: GURPS under the articles' rules, and others by the book."""
        rules = {} if game_of(system) == "gurps" else {"rules": ["book"]}
        return cls({"system": system} | rules, leads=None)

    @property
    def system(self) -> str:
        """The game."""
        return str(self.setting["system"])

    def side(self, side: Side) -> tuple[Member, ...]:
        """One side's members."""
        return self.us if side == "us" else self.them

    def size(self, side: Side) -> int:
        """How many fighters a side has."""
        return sum(each.count for each in self.side(side))

    def own(self, side: Side) -> tuple[Member, ...]:
        """Those of a side who are the user's, and not examples."""
        return tuple(each for each in self.side(side) if not each.is_example)

    @property
    def has_own(self) -> bool:
        """Whether the user has brought anyone."""
        return any(map(self.own, SIDES))

    def with_side(self, side: Side, members: Sequence[Member]) -> "Cast":
        """The cast with one side changed. Of two with one name, the newer gets another."""
        if len(members) > MOST_KINDS:
            raise InputError(f"a side has room for {MOST_KINDS} kinds of fighter.")
        other: Side = "them" if side == "us" else "us"
        everyone, taken = [*self.side(other), *members], set[str]()
        for index, member in sorted(enumerate(everyone), key=lambda each: each[1].is_example):
            name = unused_name(member.name, taken)
            taken.add(name.casefold())
            everyone[index] = replace(member, keys=member.keys | {"name": name})
        split = len(self.side(other))
        changed = replace(self, **{other: tuple(everyone[:split]), side: tuple(everyone[split:])})
        return replace(changed, by_level=self.by_level and len(changed.us) > 1)

    def joined(self, side: Side, newcomers: Sequence[Member]) -> "Cast":
        """The cast with more of the user's fighters on a side, whose examples make way."""
        cast = self.with_side(side, (*self.own(side), *newcomers))
        if side == self.leads and not self.own(side):  # that attack was the example's
            cast = replace(cast, setting=cast.setting | {"attack": {}})
        return replace(cast, by_level=cast.by_level and side == "them")

    def reading(self, side: Side, text: str) -> "Cast":
        """The cast, joined by those in a sheet, a roster or some stat blocks."""
        rules = Source(self.setting).build().rules
        readings = read_fighters(text, read_options({}, self.system))
        joining = []
        for reading in readings:
            with blame(reading.name):
                origin = build_entrant({}, rules, Files(None), reading).origin
            joining.append(Member(origin.keys, _facts(origin.assumed), _facts(reading.ignored)))
        unread = self.unread + _facts(problem for each in readings for problem in each.unread)
        if lines := readings[0].passed_over:
            more = f", nor {plural(len(lines) - 1, 'other line')}" if lines[1:] else ""
            unread += (f"{quoted(lines[0])} was not read as part of any stat block{more}.",)
        return replace(self.joined(side, joining), unread=unread)

    def in_order(self) -> list[tuple[Side, Member]]:
        """Everyone, as their scenario lists them."""
        order = SIDES[::-1] if self.leads == "them" else SIDES
        return [(side, member) for side in order for member in self.side(side)]

    def scenario(self) -> Scenario:
        """Everyone as a scenario."""
        listed = self.in_order()
        tables = [self._placed(member, side) for side, member in listed]
        scenario = Source(self.setting | {"fighters": tables}).build()
        origins = {
            name: replace(origin, assumed=_facts((*member.assumed, *origin.assumed)))
            for (name, origin), (_, member) in zip(scenario.origins.items(), listed, strict=True)
        }
        return replace(scenario, origins=origins)

    def _placed(self, member: Member, side: Side) -> RawKeys:
        """A member's keys on their side, guarding only those who are still on it."""
        keys = member.keys | {"side": _SIDE_NAMES[side]}
        meets = keys.pop("meets", 0)
        if self.by_level and side == "them":
            keys["meets"] = meets
        if isinstance(wards := keys.get("guards"), list):
            there = [each.name for each in self.side(side)]
            keys["guards"] = [name for name in wards if name in there]
        return keys

    def fighters(self, side: Side, scenario: Scenario) -> list[Any]:
        """One side's fighters in that scenario."""
        fighters: tuple[Any, ...] = scenario.fighters
        return [fighter for fighter in fighters if fighter.side == _SIDE_NAMES[side]]


def _facts(remarks: Iterable[str]) -> tuple[str, ...]:
    """Remarks once each, without their advice, since a cast is only for the page."""
    return tuple(dict.fromkeys(map(fact, remarks)))


def cast_of(scenario: Scenario, fighter: str | None = None) -> Cast:
    """A scenario's fighters. Our side is that of `fighter`, or of the players, or of a shield."""
    fighters: tuple[Any, ...] = scenario.fighters
    players = [each for each in fighters if each.asked]
    if len(scenario.sides) < 2 or (fighter is None and 0 < len(players) < len(fighters)):
        ours = next(
            iter([each for each in players if each.has_shield] or players or fighters), None
        )
    else:
        ours = hero_of(scenario, fighter)
    sides: dict[bool, list[Member]] = {True: [], False: []}
    for each, count in sorted(
        zip(fighters, scenario.counts, strict=True), key=lambda e: e[0] is not ours
    ):
        origin = scenario.origins.get(each.name, Origin({}))
        keys = {key: value for key, value in origin.keys.items() if key not in ("side", "count")}
        keys |= {"name": each.name} | ({"count": count} if count > 1 else {})
        sides[ours is not None and each.side == ours.side].append(
            Member(keys, _facts(origin.assumed))
        )
    setting = {
        "system": scenario.system,
        "rules": list(scenario.rules.on),
        "rulings": to_builtins(scenario.rules.rulings),
        "attack": scenario.opening,
    }
    if scenario.house_rules or isinstance(scenario, OsrScenario):
        setting["house_rules"] = [*map(rule_table, scenario.house_rules)]
    if isinstance(scenario, OsrScenario):
        setting["ac_style"] = "descending" if scenario.rules.descending else "ascending"
    if scenario.initiative != Source({"system": scenario.system}).build().initiative:
        setting["initiative"] = scenario.initiative
    leads: Side = "us" if ours is None or fighters[0].side == ours.side else "them"
    return Cast(setting, tuple(sides[True]), tuple(sides[False]), leads, (), is_by_level(scenario))
