"""A saved fight as one JSON file, to move between machines."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from mantlet.engine.dice import Dice, parse_dice
from mantlet.errors import InputError
from mantlet.gurps.model import Fighter as GurpsFighter
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.gurps.traits import TRAITS
from mantlet.readers.entrants import system_of
from mantlet.table.apply import Entry
from mantlet.table.pending import Pending
from mantlet.table.state import MAX_FIGHTERS, Fight
from mantlet.table.store.database import FORMAT_VERSION, pack, too_new
from mantlet.table.store.migrations import WRONG_SHAPE, upgraded
from mantlet.table.store.records import create
from mantlet.table.store.saved import SavedFight

MAX_EXPORT_BYTES = 512 * 1024 * 1024


class _Header(Struct):
    format: Literal["mantlet-fight"]
    version: int


class _Item(Struct):
    entry: Entry
    state: Fight


class Export(_Header):
    """An exported fight."""

    name: str
    head: int
    log: list[_Item]
    pending: Pending | None = None

    @property
    def history(self) -> list[tuple[Entry, Fight]]:
        """The log as `SavedFight` gives and takes it."""
        return [(item.entry, item.state) for item in self.log]


def export_fight(saved: SavedFight) -> bytes:
    """The whole fight, with its history and anything undone."""
    history, head = saved.history()
    items = [_Item(entry, state) for entry, state in history]
    return msgspec.json.encode(
        Export(
            "mantlet-fight", FORMAT_VERSION, (now := saved.now(0)).name, head, items, now.pending
        )
    )


def import_fight(text: str, name: str | None = None, folder: Path | None = None) -> SavedFight:
    """Save an exported fight, under its own name or another."""
    export = read_export(text)
    saved = SavedFight(name or export.name, folder)
    rows = ((pack(entry), pack(fight)) for entry, fight in export.history)
    create(saved.name, saved.folder, rows, export.head, export.pending)
    return saved


def read_export(text: str) -> Export:
    """An exported fight that is whole, and fit to play."""
    try:
        if (version := msgspec.json.decode(text, type=_Header).version) > FORMAT_VERSION:
            raise too_new(version)
        if version < FORMAT_VERSION:
            old = msgspec.json.decode(text)
            log = upgraded((item["entry"], item["state"]) for item in old["log"])
            items = [{"entry": entry, "state": state} for entry, state in log]
            text = msgspec.json.encode(old | {"log": items}).decode()
        export = msgspec.json.decode(text, type=Export)
    except (msgspec.DecodeError, RecursionError, *WRONG_SHAPE) as error:
        raise InputError(f"this is not a whole exported fight: {error}.") from None
    if not 0 <= export.head < len(export.log):
        raise InputError("this exported fight's head is outside its log.", "head")
    for index, item in enumerate(export.log):
        if fault := _fault(item.state):
            raise InputError(f"this exported fight has {fault}.", f"log[{index}]")
    return export


def _fault(fight: Fight) -> str:
    """What the types alone would let through, and play could not survive."""
    gurps, names = isinstance(fight.rules, GurpsRules), {each.name for each in fight.combatants}
    if system_of(fight.rules) != fight.system or fight.system == "gurps3":
        return "rules of another game"
    if len(names) < len(fight.combatants) or len(names) > MAX_FIGHTERS:
        return "too many fighters, or two of one name"
    for each in fight.combatants:
        fighter = each.fighter
        if isinstance(fighter, GurpsFighter) != gurps:
            return "a fighter of another game"
        if isinstance(fighter, GurpsFighter):
            damages = [weapon.damage for weapon in fighter.weapons if weapon.damage]
            sizes = [fighter.hp, *(w.hp for w in fighter.weapons), *(d.divisor for d in damages)]
            dice = [damage.dice for damage in damages]
            if min(*sizes, fighter.shield.hp if fighter.shield else 1) <= 0:
                return "something with no HP"
            if not all(held.id in TRAITS and held.level > 0 for held in fighter.traits):
                return "an unknown trait"
        else:
            dice = [fighter.hp, *(s.damage for way in fighter.every_way for s in way.routine)]
        if not all(map(_within_limits, dice)):
            return "impossible dice"
    return ""


def _within_limits(dice: Dice) -> bool:
    try:
        return parse_dice(str(dice)).pools == dice.pools
    except InputError:
        return False
