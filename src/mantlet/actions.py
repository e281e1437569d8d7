"""The actions of a saved fight, as classes: `from mantlet import actions`."""

from mantlet.table.actions import (
    Act,
    Add,
    Attack,
    ChangeRules,
    Check,
    Damage,
    FormUp,
    Guard,
    Heal,
    Modify,
    Next,
    Overrule,
    Remove,
    Rest,
    SetCondition,
    Swap,
    Use,
)

__all__ = [
    "Act", "Add", "Attack", "ChangeRules", "Check", "Damage", "FormUp", "Guard", "Heal", "Modify",
    "Next", "Overrule", "Remove", "Rest", "SetCondition", "Swap", "Use",
]  # fmt: skip
