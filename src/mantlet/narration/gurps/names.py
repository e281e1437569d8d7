"""What GURPS's defenses, maneuvers and ledger lines are called."""

from collections.abc import Iterable

from mantlet.engine.ledger import Ledger
from mantlet.engine.steps import Reason, Step, told
from mantlet.gurps.attack.defenses import Offer
from mantlet.gurps.attack.to_hit import Exchange, Guard
from mantlet.gurps.attack.wounds import Wounding
from mantlet.gurps.house_rules import NO_DEFENSE
from mantlet.gurps.model import DefenseId, DefenseOption, Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.status import Maneuver
from mantlet.gurps.traits import TRAITS, Held
from mantlet.narration.register import register
from mantlet.narration.words import reasons

MANEUVER_NAMES: dict[Maneuver, str] = {
    "attack": "Attack",
    "all-out-determined": "All-Out Attack (Determined)",
    "all-out-double": "All-Out Attack (Double)",
    "all-out-strong": "All-Out Attack (Strong)",
    "all-out-feint": "All-Out Attack (Feint)",
    "move-and-attack": "Move and Attack",
    "all-out-defense": "All-Out Defense",
    "all-out-defense-double": "All-Out Defense (Double)",
    "feint": "Feint",
    "aim": "Aim",
    "evaluate": "Evaluate",
    "ready": "Ready",
    "change-posture": "Change Posture",
    "wait": "Wait",
    "concentrate": "Concentrate",
    "other": "Something else",
}
OPTION_NAMES: dict[DefenseOption, str] = {
    "retreat": "Retreat",
    "drop": "Dodge and Drop",
    "feverish": "Feverish Defense",
    "acrobatic": "Acrobatic Dodge",
}
OPTION_COSTS: dict[DefenseOption, str] = {
    "retreat": "the turn's retreat",
    "drop": "ending prone",
    "feverish": "1 FP",
    "acrobatic": "the turn's Acrobatic Dodge",
}
_DIRECTIONS = {"front": "", "rear": " from behind"}


def defense_name(defense: DefenseId, rules: Rules) -> str:
    """What a defense is called, on offer or not."""
    return next(each.name for each in (NO_DEFENSE, *rules.house.defenses) if each.id == defense)


def why(ledger: Ledger) -> tuple[Reason, ...]:
    """A GURPS ledger in words."""
    return reasons(ledger, register("gurps"))


def why_dr(how: Wounding) -> tuple[Reason, ...]:
    """The lines that sum to a wound's DR, or none if there is only one."""
    return why(how.dr_lines) if len(how.dr_lines) > 1 else ()


def trait_name(held: Held) -> str:
    """A trait as a sheet would list it."""
    trait = TRAITS[held.id]
    level = {"level": f" {held.level}", "cause": f" ({held.cause} x{held.level})"}
    return trait.name + level.get(trait.takes, "")


def part_name(part: str) -> str:
    """A hit location's name: `shield-arm` becomes `shield arm`."""
    return part.replace("-", " ")


def declaration(exchange: Exchange) -> str:
    """Who attacks whom, with what, and where."""
    blow, attack, defender = exchange.blow, exchange.blow.attack, exchange.defender
    whence = _DIRECTIONS.get(attack.direction, f" from the {part_name(attack.direction)}")
    how = ", ".join(str(each) for each in (blow.weapon.name, blow.kind, blow.damage) if each)
    if blow.damage and blow.damage.cause:
        how += f", as {blow.damage.cause}"
    if blow.slams:
        how += f", at {attack.velocity} yards a second"
    return f"{blow.by} attacks {place_name(defender, attack.location)}{whence} ({how})."


def why_in_front(exchange: Exchange) -> list[Step]:
    """A step that says so, if a wall has turned a blow to the front."""
    text = f"{exchange.defender} has a shield on each side, so the blow comes from the front."
    return [told("contact", text, exchange.defender)] if "wall-front" in exchange.rulings else []


def why_no_block(guard: Guard) -> str:
    """Why a guard has no Block for an ally, as the end of a sentence; or nothing if they have."""
    reasons = (each.reason for each in guard.exchange.refusals if each.defense == "block")
    return "".join(f", and has no Block for an ally: {reason}" for reason in reasons)


def place_name(who: str, place: str) -> str:
    """A place on a fighter, as in `Pip's shield arm`."""
    return f"{who} at a random location" if place == "random" else f"{who}'s {part_name(place)}"


def other_body(fighter: Fighter) -> str:
    """A warning that the random locations do not fit this fighter."""
    return f"Random locations are a humanoid's, and {fighter.name}'s body is {fighter.body}."


def rulings_of(exchange: Exchange, offers: Iterable[Offer]) -> list[str]:
    """The rulings that bear on an exchange with these defenses."""
    guarded = [each for guard in exchange.guards[:1] for each in guard.exchange.rulings]
    return [*exchange.rulings, *guarded, *(each for offer in offers for each in offer.rulings)]


def uses_up(offer: Offer, exchange: Exchange) -> str:
    """The `costs` of a defense as a phrase."""
    return ", and ".join(costs(offer, exchange)) or "nothing"


def costs(offer: Offer, exchange: Exchange) -> list[str]:
    """What trying this defense costs the defender for the rest of the turn."""
    cost = _own_cost(offer, exchange) if offer.defense != "none" else ""
    fatigue = f"{offer.rule.cost} FP" if offer.rule.cost else ""
    retreat = OPTION_COSTS["retreat"] if offer.retreats else ""
    options = (OPTION_COSTS[each] for each in offer.options)
    aim = "the Aim" if exchange.defender_aims and offer.defense != "none" else ""
    focus = (
        "a roll to keep the spell" if exchange.defender_casts and offer.defense != "none" else ""
    )
    return [each for each in (cost, fatigue, retreat, *options, aim, focus) if each]


def _own_cost(offer: Offer, exchange: Exchange) -> str:
    rules, weapon = exchange.rules, exchange.target.weapon
    if offer.rule.like == "block":
        is_only = rules.house.further_blocks is None and "second-shield" not in offer.rulings
        cost = "the turn's one Block" if is_only else "one of the turn's Blocks"
        at_stake = "" if rules.house.shield_as_armor else "shield HP"
    elif offer.rule.like == "parry":
        cost = f"a parry (the next with the {weapon.name if weapon else 'weapon'} is at a penalty)"
        at_stake = "weapon HP" + (" and its readiness" if rules.rulings.unready_on_success else "")
    elif offer.rule.like == "unarmed-parry":
        cost = "a bare-handed parry (the next is at -4)"
        at_stake = f"the {part_name(offer.limb)} takes the hit"
    else:
        return "a Dodge (the next is at a penalty)" if rules.house.further_dodges else ""
    return f"{cost}, and {at_stake}" if offer.rule.interposes and at_stake else cost
