"""Ids for the fighters of a fight that was saved without them."""

from typing import Any


class FighterIds:
    """Follows the fighters through a fight's states, so that each keeps one id."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}
        self._last = 0

    def assign(self, state: dict[str, Any]) -> None:
        """Give ids to the next state's fighters."""
        in_order = sorted(state.get("combatants", ()), key=_order_of_initiative_dice)
        present = {each["fighter"]["name"]: each for each in in_order}
        left = [name for name in self._ids if name not in present]
        joined = [name for name in present if name not in self._ids]
        if len(left) == len(joined) == 1:  # no action but a rename does both
            self._ids[joined.pop()] = self._ids[left[0]]
        # Initiative dice now go by id. They went to sides, or to fighters, alphabetically.
        roller = "name" if state.get("system") == "bfrpg" else "side"
        for name in sorted(joined, key=lambda name: present[name]["fighter"].get(roller, "")):
            self._last += 1
            self._ids[name] = self._last
        self._ids = {name: self._ids[name] for name in present}
        for name, combatant in present.items():
            combatant["id"] = self._ids[name]
        state["last_id"] = self._last


def _order_of_initiative_dice(combatant: dict[str, Any]) -> tuple[int, str, str]:
    """Initiative is rolled in the order of the ids, so they follow the order that it had."""
    fighter = combatant["fighter"]
    return combatant.get("listed", 0), fighter.get("side", ""), fighter["name"]
