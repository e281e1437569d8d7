"""What a GURPS shield's size and fit cost its bearer, in words."""

from mantlet.engine.ledger import total
from mantlet.gurps.shields import Wielded


def drawbacks(held: Wielded) -> list[str]:
    """Each drawback in a few words."""
    if held.useless:
        return [held.useless]
    found = {
        "full cover from the front, with no vision": held.full_cover,
        "no active defense": not held.can_defend,
        "no attacks": not held.can_attack,
        f"{total(held.combat)} to combat skills and Vision": total(held.combat),
        f"{total(held.melee)} to melee attacks": total(held.melee),
        f"{total(held.dodge)} to Dodge": total(held.dodge),
        f"{total(held.handling)} to Shield skill": total(held.handling),
        "no bash or rush": held.can_attack and not held.can_bash,
        "no rush": held.can_bash and not held.can_rush,
    }
    return [text for text, applies in found.items() if applies]
