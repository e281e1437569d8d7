"""A question for the lab, with everyone in it, as the page and `mantlet ask` put it."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from mantlet.engine.remarks import fact
from mantlet.errors import InputError, blame, quoted
from mantlet.lab.compare.bouts import TYPICAL, hero_of, is_by_level
from mantlet.narration.words import plural
from mantlet.readers.characters import read_fighters
from mantlet.readers.entrants import Files, build_entrant, read_options, unused_name
from mantlet.readers.house_rules import rule_table
from mantlet.readers.keys import RawKeys
from mantlet.readers.scenarios import Source, open_example
from mantlet.scenario import Origin, OsrScenario, Scenario

Ask = Literal["duel", "party", "rule", "find", "worth"]
Side = Literal["us", "them"]
MOST_KINDS = 80
_USUAL_CASTS = {
    "duel": ("fighter-and-orc", "sword-and-board"),
    "party": ("goblin-mob", "bridge-skirmish"),
    "rule": (TYPICAL, ""),
    "find": (TYPICAL, ""),
    "worth": ("", "sword-and-board"),
}
_SIDES: dict[Side, str] = {"us": "Party", "them": "Foes"}


class Member(Struct, frozen=True, omit_defaults=True):
    """A fighter's keys, with what was assumed and what was ignored in reading them."""

    keys: RawKeys
    assumed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()


Members = Annotated[tuple[Member, ...], Meta(max_length=MOST_KINDS)]


class Cast(Struct, frozen=True, omit_defaults=True):
    """Two sides, in a `setting` that holds a scenario's other keys.

    The side that `leads` makes its `[attack]`. `unread` tells of any who could not be brought in.
    In a cast that is `by_level`, our fighters are one character at several levels.
    """

    setting: RawKeys
    us: Members = ()
    them: Members = ()
    leads: Side = "us"
    unread: tuple[str, ...] = ()
    by_level: bool = False

    def side(self, side: Side) -> tuple[Member, ...]:
        """One side's members."""
        return self.us if side == "us" else self.them

    def with_side(self, side: Side, members: tuple[Member, ...]) -> "Cast":
        """The cast with one side changed. Each member gets a name of their own."""
        if len(members) > MOST_KINDS:
            raise InputError(f"a side has room for {MOST_KINDS} kinds of fighter.")
        others = self.side("them" if side == "us" else "us")
        taken, named = {str(each.keys.get("name")).casefold() for each in others}, []
        for member in members:
            name = unused_name(str(member.keys.get("name") or "Fighter"), taken)
            taken.add(name.casefold())
            named.append(replace(member, keys=member.keys | {"name": name}))
        changed = replace(self, setting=self.setting | {"title": ""}, **{side: tuple(named)})
        return replace(changed, by_level=self.by_level and len(changed.us) > 1)

    def reading(self, side: Side, text: str) -> "Cast":
        """The cast, joined by those in a sheet, a roster or some stat blocks."""
        rules = Source(self.setting).build().rules
        readings = read_fighters(text, read_options({}, self.setting["system"]))
        joining = []
        for reading in readings:
            with blame(reading.name):
                origin = build_entrant({}, rules, Files(None), reading).origin
            joining.append(Member(origin.keys, _facts(origin.assumed), _facts(reading.ignored)))
        unread = self.unread + _facts(problem for each in readings for problem in each.unread)
        if lines := readings[0].passed_over:
            more = f", nor {plural(len(lines) - 1, 'other line')}" if lines[1:] else ""
            unread += (f"{quoted(lines[0])} was not read as part of any stat block{more}.",)
        return replace(self.with_side(side, (*self.side(side), *joining)), unread=unread)

    def scenario(self) -> Scenario:
        """Everyone as a scenario."""
        order: tuple[Side, ...] = ("us", "them") if self.leads == "us" else ("them", "us")
        every_level = {"meets": 0} if self.by_level else {}
        listed = [(side, member) for side in order for member in self.side(side)]
        tables = [
            (every_level if side == "them" else {}) | self._placed(member, side)
            for side, member in listed
        ]
        scenario = Source(self.setting | {"fighters": tables}).build()
        origins = {
            name: replace(origin, assumed=_facts((*member.assumed, *origin.assumed)))
            for (name, origin), (_, member) in zip(scenario.origins.items(), listed, strict=True)
        }
        return replace(scenario, origins=origins)

    def _placed(self, member: Member, side: Side) -> RawKeys:
        """A member's keys on their side, guarding only those who are still on it."""
        keys = member.keys | {"side": _SIDES[side]}
        if isinstance(wards := keys.get("guards"), list):
            there = [each.keys.get("name") for each in self.side(side)]
            keys["guards"] = [name for name in wards if name in there]
        return keys

    def fighters(self, side: Side, scenario: Scenario) -> list[Any]:
        """One side's fighters in that scenario."""
        fighters: tuple[Any, ...] = scenario.fighters
        return [fighter for fighter in fighters if fighter.side == _SIDES[side]]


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
        "title": scenario.title,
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


def usual_cast(ask: Ask, system: str) -> Cast:
    """The bundled fighters that a question starts with."""
    example = _USUAL_CASTS[ask][system == "gurps"]
    return cast_of(open_example(example).changed({"system": system}).build())


def game_for(ask: Ask, system: str) -> str:
    """The system in which to put a question: this one if it can be, or else the usual one."""
    if _USUAL_CASTS[ask][system == "gurps"]:
        return system
    return "ose" if system == "gurps" else "gurps"


class Question(Struct, frozen=True):
    """What is asked about a cast. `tries` is as `compare` has it, and the next three as `find`.

    In a `day` of several fights, it is our side that goes on.
    """

    ask: Ask
    cast: Cast
    tries: tuple[str, ...] = ()
    gain: float = 10
    extra_roll: bool = True
    tracking: bool = True
    day: int = 1

    def scenario(self) -> Scenario:
        """The fighters, if the question can be put about them."""
        cast, system = self.cast, self.cast.setting["system"]
        if game_for(self.ask, system) != system:
            game = "old-school games" if system == "gurps" else "GURPS"
            raise InputError(f"this question is for {game}, and these fighters are not.")
        for members, who in ((cast.us, "on your side"), (cast.them, "to fight")):
            if not members:
                raise InputError(f"there is nobody {who}. Add a fighter.")
        return cast.scenario()
