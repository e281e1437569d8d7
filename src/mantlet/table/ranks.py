"""Guards, walls and turtles in a saved fight."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from mantlet.engine.formations import Formation, Lineup, Soldier, check_ward
from mantlet.errors import InputError, RuleError, blame
from mantlet.narration.words import listed, named_or_counted, they
from mantlet.readers.keys import MAX_GUARDED, RawKeys
from mantlet.table.actions import FormUp, Guard
from mantlet.table.draft import Draft, F, Summary


def guard(draft: Draft[F], action: Guard) -> Summary:
    """Say whom some fighters guard."""
    names = draft.everyone_in(action.who, draft.is_up)
    with blame("whom"):
        wards = list(dict.fromkeys(draft.group(action.whom, draft.is_alive))) if action.whom else []
        for name in names:
            _check_wards(draft, name, wards, is_alone=len(names) == len(wards) == 1)
            _set_wards(draft, name, (each for each in wards if each != name))
    for name in names if wards else ():
        if reason := draft.game.why_no_guard(draft.roster[name].fighter):
            draft.tell("reminder", reason, name)
    whom = named_or_counted([each for each in wards if [each] != names]) or "nobody"
    return Summary(f"{they(names, 'guard')} {whom}", [*names, *wards])


def _check_wards(draft: Draft[F], name: str, wards: list[str], is_alone: bool) -> None:
    if len(wards) > MAX_GUARDED:
        raise InputError(f"a fighter can guard up to {MAX_GUARDED} others.")
    for ward in wards:
        check_ward(draft.roster[name].fighter, draft.roster[ward].fighter, is_alone)


def _set_wards(draft: Draft[F], name: str, wards: Iterable[str]) -> None:
    old, names = draft.roster[name], tuple(dict.fromkeys(wards))
    keys = _with_key(old.keys, "guards", list(names))
    draft.update(name, fighter=replace(old.fighter, guards=names), keys=keys)


def _with_key(keys: RawKeys, key: str, value: object) -> RawKeys:
    """The keys with this one set, or left out if its value is empty."""
    others = {name: held for name, held in keys.items() if name != key}
    return others | {key: value} if value else others


def find_wards(draft: Draft[F], newcomers: Iterable[str]) -> None:
    """Turn the names that newcomers' keys give into allies here. A kind's name means all of it."""
    for name in newcomers:
        me, found = draft.roster[name], list[str]()
        allies = [e for e in draft.roster.values() if e.side == me.side and e.name != name]
        for given in me.fighter.guards:
            wanted = given.casefold()
            wards = [each.name for each in allies if each.name.casefold() == wanted]
            wards = wards or [
                e.name for e in allies if str(e.keys.get("name")).casefold() == wanted
            ]
            if not wards:
                draft.tell("reminder", f"{name} has no ally called {given} to guard.", name)
            found += wards
        if me.fighter.guards:
            _set_wards(draft, name, found[:MAX_GUARDED])


def follow_a_rename(draft: Draft[F], old: str, new: str) -> None:
    """Have those who guard a fighter know them by their new name."""
    for name, each in draft.roster.items():
        if old in each.fighter.guards:
            _set_wards(draft, name, (new if ward == old else ward for ward in each.fighter.guards))


def form_up(draft: Draft[F], action: FormUp) -> Summary:
    """Draw fighters up in a line. Of a side or a pattern, it is those who can, as they joined."""
    formation = None if action.formation == "none" else action.formation
    given = [action.who] if isinstance(action.who, str) else action.who
    groups = (draft.everyone_in(each) for each in given)
    by_id = (sorted(group, key=lambda name: draft.roster[name].id) for group in groups)
    names = list(dict.fromkeys(name for group in by_id for name in group))
    if formation is None:
        if not (names := [name for name in names if draft.roster[name].fighter.formation]):
            raise RuleError("none of them is in a formation.", "who")
        for name in names:
            set_formation(draft, name, None)
        return Summary(f"{they(names, 'break')} ranks", names)
    able = [name for name in names if draft.roster[name].fighter.holds_a_line]
    if len(able) < 2 or len({draft.roster[name].side for name in able}) > 1:
        raise RuleError(
            f"a {formation} takes two or more of one side, standing with shields.", "who"
        )
    if others := [name for name in names if name not in able and draft.is_up(draft.roster[name])]:
        text = f"{they(others, 'stay')} out of it, for want of a shield or of footing."
        draft.tell("reminder", text, *others)
    line = _next_line(draft)
    for index, name in enumerate(able):
        set_formation(draft, name, formation)
        draft.update(name, place=(line, index))
    draft.tell("maneuver", f"The line runs: {listed(able)}.", *able)
    if note := draft.game.note_on(formation, [draft.roster[name].fighter for name in able]):
        draft.tell("reminder", note)
    what = "shield wall" if formation == "wall" else formation
    return Summary(f"{they(able, 'form')} a {what}", able)


def set_formation(draft: Draft[F], name: str, formation: Formation | None) -> None:
    """Put one fighter in a formation, or in none. `take_posts` gives them a place in it."""
    old = draft.roster[name]
    keys = _with_key(old.keys, "formation", formation)
    draft.update(name, fighter=draft.game.drawn_up(old.fighter, formation), keys=keys, place=None)


def _next_line(draft: Draft[F]) -> int:
    return 1 + max((each.place[0] for each in draft.roster.values() if each.place), default=0)


def take_posts(draft: Draft[F]) -> None:
    """Bring guards and formations up to date with who has come, gone or fallen."""
    everyone = draft.roster.values()
    if not any(e.fighter.guards or e.fighter.formation or e.fighter.status.post for e in everyone):
        return
    for each in sorted(everyone, key=lambda each: each.id):
        there = (draft.roster[name] for name in each.fighter.guards if name in draft.roster)
        if (wards := tuple(e.name for e in there if e.side == each.side)) != each.fighter.guards:
            _set_wards(draft, each.name, wards)
        if each.fighter.formation and each.place is None:
            place = _end_of_the_line(draft, each.side, each.fighter.formation)
            draft.update(each.name, place=place)
    before, exposed = [each.fighter for each in draft.roster.values()], list[str]()
    for was, fighter in zip(before, lineup(draft).posted(before), strict=True):
        draft.put(fighter)
        if fighter.formation and fighter.holds_a_line and _neighbors(fighter) < _neighbors(was):
            exposed.append(fighter.name)
    if exposed:
        text = f"The line opens beside {listed(exposed)}. Forming it again closes the gap."
        draft.tell("maneuver", text, *exposed)


def _neighbors(fighter: Soldier) -> int:
    return fighter.status.post.neighbors if fighter.status.post else 0


def _end_of_the_line(draft: Draft[F], side: str, formation: Formation) -> tuple[int, int]:
    alike = (e for e in draft.roster.values() if (e.side, e.fighter.formation) == (side, formation))
    line, last = max((each.place for each in alike if each.place), default=(_next_line(draft), -1))
    return line, last + 1


def lineup(draft: Draft[F]) -> Lineup:
    """How everyone is drawn up, by their places in the roster."""
    lines: dict[tuple[str, int], dict[int, int]] = defaultdict(dict)
    for number, each in enumerate(draft.roster.values()):
        if each.place:
            lines[each.side, each.place[0]][each.place[1]] = number
    spans = [[line.get(n) for n in range(min(line), max(line) + 1)] for line in lines.values()]
    return Lineup.of([each.fighter for each in draft.roster.values()], spans)


def guards_by_ward(draft: Draft[F]) -> dict[str, list[str]]:
    """Those who are there to guard each fighter, in the order that they are asked."""
    fighters = [each.fighter for each in draft.roster.values()]
    if not any(each.guards or each.formation for each in fighters):
        return {}
    drawn_up = lineup(draft)
    return {
        ward.name: [fighters[each].name for each in drawn_up.guards_of(place, fighters)]
        for place, ward in enumerate(fighters)
    }


def guards_against(draft: Draft[F], attacker: str, ward: str) -> tuple[F, ...]:
    """Those who may meet this attacker's blow at this ward."""
    names = guards_by_ward(draft).get(ward, ())
    return tuple(draft.roster[name].fighter for name in names if name != attacker)
