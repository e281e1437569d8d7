"""Who is in a fight: its start, those who join or leave, and a party carried into the next."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.remarks import Remark, as_remark, led_by
from mantlet.errors import InputError, blame, pick_name
from mantlet.narration.effects import condition_name
from mantlet.narration.words import they
from mantlet.readers.characters import read_fighters
from mantlet.readers.checking import plain_keys
from mantlet.readers.entrants import Entrant, Files, build_entrant, read_options, unused_name
from mantlet.readers.reading import Reading
from mantlet.scenario import AnyFighter, Origin, Scenario, game_name
from mantlet.table.actions import Add, Remove
from mantlet.table.draft import Draft, Drafting, F, Summary
from mantlet.table.ranks import find_wards, follow_a_rename, set_formation
from mantlet.table.state import MAX_FIGHTERS, WOUND_KEYS, Combatant, Departed, Fight, Stowed
from mantlet.table.turn_order import rank_of_newcomer, sort_roster

_OF_JOINING = {"side", "count", "asked"}  # keys that alone make no fighter
PLAYERS, FOES = "Party", "Foes"  # the sides that the page offers at first


class Party(Struct, frozen=True):
    """A side as it leaves a fight, with its wounds and wear. The `dead` stay behind.

    `timed` names the conditions that end though they had time left.
    """

    living: tuple[Combatant[AnyFighter], ...] = ()
    dead: tuple[str, ...] = ()
    timed: tuple[str, ...] = ()


def party_of(fight: Fight, system: str, side: str | None = None) -> Party:
    """A side that goes on to a fight in this system. By default it is the only one standing."""
    if fight.system != system and "gurps" in (fight.system, system):
        old, new = game_name(fight.system), game_name(system)
        raise InputError(f"that fight is {old}, and the new one is {new}.", "from")
    return Drafting(fight).run(_party, side)


def _party(draft: Draft[F], side: str | None) -> Party:
    sides, everyone = draft.fight.sides, draft.roster.values()
    standing = {each.side for each in everyone if draft.is_able(each)}
    if side is None and len(standing) != 1:
        raise InputError(f"say which side goes on: {' or '.join(sides)}.", "side")
    with blame("side"):
        side = pick_name("side", side, sides) if side else standing.pop()
    for name in [each.name for each in everyone if each.fighter.formation]:
        set_formation(draft, name, None)
    carried = [
        (each, draft.game.carried_on(each.fighter)) for each in everyone if each.side == side
    ]
    return Party(
        tuple(
            Combatant(f, each.keys, (), each.stowed, each.last_shield) for each, f in carried if f
        ),
        tuple(each.name for each, fighter in carried if fighter is None),
        tuple(
            f"{each.name}, {condition_name(condition, draft.game.words.stock)}"
            for each, fighter in carried
            for condition in each.fighter.status.conditions
            if fighter and (condition.turns or 0) > 1
        ),
    )


def fill(draft: Draft[F], scenario: Scenario, party: Party) -> None:
    """Fill a new fight. Those in `party` take the place of the scenario's fighters of that name."""
    fighters: tuple[AnyFighter, ...] = scenario.fighters
    carried = {each.name.casefold(): draft.own(each) for each in party.living}
    if party.dead:
        draft.tell("outcome", f"{they(party.dead, 'stay')} behind, dead or dying.")
    if party.timed:
        text = f"These are taken to have run out since the last fight: {'; '.join(party.timed)}."
        draft.tell("reminder", text)
    for fighter, count in zip(fighters, scenario.counts, strict=True):
        if count == 1 and fighter.name.casefold() in carried:
            carried_in = carried.pop(fighter.name.casefold())
            _add_combatant(
                draft, replace(carried_in, fighter=replace(carried_in.fighter, side=fighter.side))
            )
            continue
        origin = scenario.origins.get(fighter.name, Origin({}))
        opening = scenario.opening if fighter.side == fighters[0].side else {}
        _add_entrant(draft, Entrant(fighter, count, origin), opening, set(carried))
    for carried_in in carried.values():
        _add_combatant(draft, carried_in)
    find_wards(draft, list(draft.roster))
    sort_roster(draft)


def _add_combatant(draft: Draft[F], combatant: Combatant[F]) -> None:
    if len(draft.roster) >= MAX_FIGHTERS:
        raise InputError(f"a saved fight holds up to {MAX_FIGHTERS} fighters.", "count")
    draft.change(last_id=draft.fight.last_id + 1)
    rank = rank_of_newcomer(draft, combatant)
    draft.roster[combatant.name] = replace(combatant, rank=rank, id=draft.fight.last_id)


def _add_entrant(
    draft: Draft[F], entrant: Entrant, opening: dict[str, Any], reserved: set[str]
) -> list[str]:
    """Add `count` fighters of one kind, each with a name of their own. Returns the names."""
    origin, kind = entrant.origin, entrant.fighter.name
    keys = {key: value for key, value in origin.keys.items() if key != "count"} | {"name": kind}
    stowed = tuple(map(Stowed, origin.spare_shields))
    assumed = tuple(as_remark(each).fact for each in origin.assumed)
    model = draft.own(Combatant(entrant.fighter, keys, assumed, stowed, opening=opening))
    taken, names, rolled = reserved | {name.casefold() for name in draft.roster}, [], []
    numbered = entrant.count > 1 or f"{kind} 1".casefold() in taken
    if numbered:
        taken.add(kind.casefold())
    for _ in range(min(entrant.count, MAX_FIGHTERS + 1)):
        name = draft.play.about = unused_name(kind, taken, 1 if numbered else 2)
        fighter = draft.turns.muster(replace(model.fighter, name=name), draft.play)
        _add_combatant(draft, replace(model, fighter=fighter))
        taken.add(name.casefold())
        names.append(name)
        if fighter.hp != model.fighter.hp:
            rolled.append(str(fighter.hp_left))
    if rolled:
        text = f"Hit points for {kind} ({model.fighter.hp}): {', '.join(rolled)}."
        draft.tell("hit-points", text, *names)
    if origin.assumed:
        draft.tell("assumed", led_by(f"Assumed for {kind}:", *origin.assumed), *names, aside=True)
    return names


def add(draft: Draft[F], action: Add) -> Summary:
    """Bring fighters in."""
    fight, table = draft.fight, plain_keys(action.fighter)
    table |= {
        key: value for key, value in (("side", action.side), ("count", action.count)) if value
    }
    if action.like:
        with blame("like"):
            model = draft.find(action.like)
        fresh = {key: value for key, value in model.keys.items() if key not in WOUND_KEYS}
        table = fresh | {"side": model.side} | table
    if texts := ({"": action.text} if action.text and action.text.strip() else {}) | action.texts:
        entrants = []
        for file, text in texts.items():
            with blame("" if file else "text", file=file):
                entrants += _read(draft, text, table, action.own_sides)
    elif action.fighters or set(table) - _OF_JOINING:
        tables = [plain_keys(each) | table for each in action.fighters or [{}]]
        entrants = [build_entrant(each, fight.rules, Files(None)) for each in tables]
    else:
        raise InputError(
            Remark("give a sheet or a stat block.", "Or give a fighter's keys."), "text"
        )

    names = []
    for entrant in entrants:
        name = entrant.fighter.name or "Fighter"
        side = entrant.fighter.side or name
        entrant.fighter = replace(entrant.fighter, name=name, side=draft.side_called(side))
        names += _add_entrant(draft, entrant, {}, set())
    find_wards(draft, names)
    sort_roster(draft)
    return Summary(they(names, "join"), names)


def _read(draft: Draft[F], text: str, table: dict[str, Any], own_sides: bool) -> list[Entrant]:
    readings = read_fighters(text, read_options(table, draft.fight.system))
    for reading in readings:
        for problem in reading.unread:
            draft.tell("unread", problem)
        if reading.ignored:
            ignored = led_by(f"Ignored for {reading.name}:", *reading.ignored)
            draft.tell("ignored", ignored, aside=True)
    tables = _on_their_own_sides(draft, readings, table) if own_sides else [table] * len(readings)
    return [
        build_entrant(theirs, draft.fight.rules, Files(None), reading)
        for theirs, reading in zip(tables, readings, strict=True)
    ]


def _on_their_own_sides(
    draft: Draft[F], readings: list[Reading], table: dict[str, Any]
) -> list[dict[str, Any]]:
    """The keys to lay over each reading, without the side for those that name another.

    These are asked their choices if their allies are. A new side is, but for a mob or the foes.
    """
    sides = [str(each.table.get("side") or "").casefold() for each in readings]
    counts = (str(each.table.get("count") or 1) for each in readings)
    mobs = (side for side, count in zip(sides, counts, strict=True) if count != "1")
    is_asked = dict.fromkeys([*mobs, FOES.casefold()], False)
    is_asked |= {each.side.casefold(): each.fighter.asked for each in draft.roster.values()}
    common = {key: value for key, value in table.items() if key != "side"}
    return [
        table
        if side in ("", str(table.get("side")).casefold())
        else common | {"asked": reading.table.get("asked", is_asked.get(side, True))}
        for side, reading in zip(sides, readings, strict=True)
    ]


def rename(draft: Draft[F], old: str, new: str) -> None:
    """Give a fighter another name, wherever the fight holds it."""
    if not new or any(name.casefold() == new.casefold() and name != old for name in draft.roster):
        raise InputError("give a name that nobody else in the fight has.", "name")

    def moved(name: str) -> str:
        return new if name == old else name

    draft.update(old, keys=draft.roster[old].keys | {"name": new})
    draft.change(current=draft.fight.current and moved(draft.fight.current))
    draft.roster = {
        moved(name): replace(
            each,
            fighter=draft.game.renamed(each.fighter, old, new),
            poised=each.poised and draft.game.renamed(each.poised, old, new),
            last_target=each.last_target and moved(each.last_target),
            engaged_by=tuple(map(moved, each.engaged_by)),
        )
        for name, each in draft.roster.items()
    }
    follow_a_rename(draft, old, new)


def remove(draft: Draft[F], action: Remove) -> Summary:
    """Take fighters out.

    Morale still counts them among those who started, unless they leave before the first turn.
    """
    names = draft.everyone_in(action.who)
    departed, under_way = dict(draft.fight.departed), draft.under_way
    for name in names:
        leaver = draft.roster.pop(name)
        gone = departed.get(leaver.side, Departed())
        if not draft.is_up(leaver):
            departed[leaver.side] = replace(gone, fallen=gone.fallen + 1)
        elif under_way:
            departed[leaver.side] = replace(gone, withdrawn=gone.withdrawn + 1)
    draft.change(departed=departed)
    return Summary(they(names, "leave"), names)
