"""What release 1.0 stored differently about a combatant."""

from typing import Any


def upgrade(combatant: dict[str, Any]) -> None:
    """Keep one-offs out of the habit, and give one who fell in a tie the state to strike in."""
    habit, fighter = combatant.get("habit", {}), combatant["fighter"]
    one_off = "damage" in habit or habit.get("kind") == "magic"
    kept = () if one_off else ("weapon", "kind")
    combatant["habit"] = {key: value for key, value in habit.items() if key in kept}
    if combatant.get("last_gasp") and combatant.get("poised") is None:
        combatant["poised"] = fighter | {"status": fighter["status"] | {"injury": 0}}
