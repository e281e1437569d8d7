"""Parties and monsters from other saved fights, on offer to this one."""

from contextlib import suppress
from pathlib import Path

from msgspec import json

from mantlet.errors import MantletError
from mantlet.narration.words import listed
from mantlet.scenario import AnyFighter
from mantlet.table.state import Combatant
from mantlet.table.store.saved import Moment, SavedFight

_MOST_FIGHTS = 20


def kept_fighters(moment: Moment, folder: Path) -> dict[str, str]:
    """Each side, and each kind of fighter, of the latest fights of this game.

    They are keyed by an `add` action's `fighters`, as JSON.
    """
    offers: dict[str, str] = {}
    for name in SavedFight.names(folder)[:_MOST_FIGHTS]:
        with suppress(MantletError):
            other = SavedFight(name, folder).now(0)
            if other.name == moment.name or other.fight.game != moment.fight.game:
                continue
            for side in other.fight.sides:
                members = [each for each in other.fight.combatants if each.side == side]
                kinds = {str(each.keys.get("name", each.name)): each for each in members}
                if len(members) > 1:
                    offers.setdefault(
                        _packed(members), f"{other.name}: all of {side} ({listed(kinds)})"
                    )
                for kind, member in kinds.items():
                    offers.setdefault(_packed([member]), f"{other.name}: {kind}")
    return offers


def _packed(members: list[Combatant[AnyFighter]]) -> str:
    fresh = [each.keys | {"side": each.side, "hp_left": None} for each in members]
    return json.encode(fresh).decode()
