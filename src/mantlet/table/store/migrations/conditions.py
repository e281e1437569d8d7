"""Ailments, old-school flags and the table's modifiers, all become a fighter's conditions."""

from typing import Any

Json = dict[str, Any]


def upgrade(combatant: Json) -> None:
    """Move whatever lasts on a combatant into their status."""
    modifiers = [_modifier(each) for each in combatant.get("modifiers", ())]
    combatant["modifiers"] = modifiers
    fighter, poised = combatant["fighter"], combatant.get("poised")
    for each in filter(None, (fighter, poised)):
        # The turn of one who is poised has been closed already, but for its modifiers.
        own = _turn_ended(modifiers) if poised and each is fighter else modifiers
        status = each.setdefault("status", {})
        status["conditions"] = _stock(status, combatant.get("routed", False)) + own
        for weapon in each.get("weapons", ()):
            if weapon.pop("jet", False):
                weapon["area"] = False


def _stock(status: Json, routed: bool) -> list[Json]:
    conditions = [_ailment(each) for each in status.pop("ailments", ())]
    if status.pop("surprised", False):
        conditions.append({"id": "surprised", "turns": 1, "ticks": "round-starts"})
    if status.pop("helpless", False):
        conditions.append({"id": "helpless"})
    if status.pop("fleeing", False) or routed:
        conditions.append({"id": "fleeing"})
    return conditions


def _ailment(old: Json) -> Json:
    """An ailment counted the turns that it would see begin, and ended as the next began."""
    what, turns = old["what"], old.get("turns", 0)
    if what == "loses-turn":
        return {"id": what, "turns": 1, "late": bool(turns)}
    left = None if turns is None else turns + 1
    return {"id": what, "turns": left, "ticks": "turn-starts", "part": old.get("part")}


def _modifier(old: Json) -> Json:
    modifier, to = old["modifier"], old["modifier"].get("to", "attack")
    guards = to == "defense" and old.get("against") is None
    ticks = "roll" if old.get("turns") is None else "turn-starts" if guards else "turn-ends"
    kept = {key: old[key] for key in ("turns", "against", "late", "used") if key in old}
    named = {"id": "gm", "name": modifier["label"], "bonuses": {to: modifier["amount"]}}
    return named | kept | {"ticks": ticks}


def _turn_ended(modifiers: list[Json]) -> list[Json]:
    return [each for each in map(_ticked, modifiers) if each.get("turns") != 0]


def _ticked(modifier: Json) -> Json:
    """A modifier as a turn ends. One that came late in the turn does not count it."""
    if modifier["ticks"] != "turn-ends":
        return modifier
    return modifier | (
        {"late": False} if modifier.get("late") else {"turns": modifier["turns"] - 1}
    )
