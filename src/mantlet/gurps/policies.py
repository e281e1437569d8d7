"""What a fighter is willing to try when nobody chooses for them."""

from mantlet.gurps.model import Fighter
from mantlet.gurps.parts import DefenseRule


def would_try(fighter: Fighter, defense: DefenseRule) -> bool:
    """Whether the fighter's policy allows a defense. Any that interposes is desperate."""
    policy = fighter.policy
    if isinstance(policy, tuple):
        is_allowed = defense.id in policy or not defense.interposes
    else:
        is_bold = policy == "least-injury" or (policy == "desperate-when-hurt" and fighter.hurt)
        is_allowed = is_bold or not defense.interposes
    return is_allowed and can_afford(fighter, defense) and defense.id not in fighter.shuns


def can_afford(fighter: Fighter, defense: DefenseRule) -> bool:
    """Whether a defense's cost stops short of making the fighter very tired, which halves Dodge."""
    return not (
        defense.cost and fighter.but(fatigue=fighter.status.fatigue + defense.cost).very_tired
    )
