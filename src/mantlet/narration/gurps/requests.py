"""GURPS rolls and choices, as they are put to players."""

from fractions import Fraction

from mantlet.engine.choices import ChoiceRequest, Option
from mantlet.engine.dice import Distribution
from mantlet.engine.dice.sources import RollName
from mantlet.engine.play import Choice, Id
from mantlet.gurps.attack.damage import Landing
from mantlet.gurps.attack.effect import Toll
from mantlet.gurps.attack.odds import defense_odds, tolls
from mantlet.gurps.attack.rolls import DefenseChoice, PickChoice
from mantlet.gurps.model import Defense, Pick
from mantlet.narration.gurps.names import DEFENSE_NAMES, costs, part_name, place_name, uses_up
from mantlet.narration.words import chance

_PURPOSES: dict[RollName, str] = {
    "arm": "roll for where the blow passes the shield (1 or 2 is the shield arm)",
    "break": "roll for the parrying weapon to break",
    "knockdown": "HT roll against knockdown",
    "death": "HT roll against death",
    "consciousness": "HT roll to stay conscious as their turn starts",
    "recovery": "HT roll to shake off the stun",
    "balance": "roll to stay up",
    "distance": "roll for the yards that the weapon flies",
    "feint": "Feint",
    "resist": "roll to resist the Feint",
}
_TABLES = {
    ("location", ""): "roll for the hit location",
    ("location", "hand"): "roll for which hand (4 to 6 is the shield hand)",
    ("location", "own"): "roll for where they hit themselves (1 to 3 is the arm, 4 to 6 the leg)",
    ("critical", "hit"): "roll on the critical hit table",
    ("critical", "head"): "roll on the critical head blow table",
    ("critical", "miss"): "roll on the critical miss table",
}
_WORTH_TELLING = Fraction(1, 20)


def purpose(name: RollName, of: str) -> str:
    """What a roll is for, such as `HT roll against death`. It follows `Pip's`."""
    if name == "defense":
        return next(label for defense, label in DEFENSE_NAMES.items() if defense == of)
    if name == "gear":
        return f"roll for the {of} to hold together"
    return _TABLES.get((name, of)) or _PURPOSES.get(name, name)


def request(choice: Choice[Id]) -> ChoiceRequest:
    """A choice as a question."""
    if isinstance(choice, DefenseChoice):
        return _which_defense(choice)
    assert isinstance(choice, PickChoice)
    return _what_to_strike(choice)


def _which_defense(choice: DefenseChoice) -> ChoiceRequest:
    exchange, blow = choice.exchange, choice.exchange.blow
    place = place_name(
        choice.who, "shield" if blow.attack.location == "shield" else choice.hit.place
    )
    order = sorted(
        (offer.defense for offer in exchange.offers),
        key=lambda defense: (defense != choice.usual, defense == "none"),
    )
    return ChoiceRequest(
        "defense",
        choice.who,
        f"{blow.by}'s {blow.weapon.name} ({blow.damage}) is about to hit {place}. "
        f"How does {choice.who} defend?",
        tuple(_defense(choice, defense) for defense in order),
        choice.usual,
        {refusal.defense: refusal.reason for refusal in exchange.refusals},
    )


def _defense(choice: DefenseChoice, defense: Defense) -> Option:
    odds = defense_odds(choice.exchange, defense, choice.hit)
    outlook, figures = _outlook(odds.effects.map(lambda effect: effect.toll))
    if odds.p_weapon_breaks:
        outlook += f", {chance(odds.p_weapon_breaks)} that the weapon breaks"
    figures["p_weapon_breaks"] = float(odds.p_weapon_breaks)
    cost, free = uses_up(odds.offer, choice.exchange), not costs(odds.offer, choice.exchange)
    return Option(defense, DEFENSE_NAMES[defense], outlook, cost, odds.target, figures, free=free)


def _what_to_strike(choice: PickChoice) -> ChoiceRequest:
    exchange, landings = choice.exchange, choice.landings
    one_limb = landings["object"] == landings["arm"]
    picks: list[Pick] = ["target", "arm"] if one_limb else ["target", "object", "arm"]
    options = []
    for pick in picks:
        landing = landings[pick]
        outlook, figures = _outlook(tolls(exchange.target, landing, exchange.blow.impact))
        if landing.on == "weapon":
            outlook += ", and the weapon is unready"
        label = f"The {_struck(landing)}"
        free = pick == "target"
        cost = "nothing" if free else f"the hit on the {_struck(landings['target'])}"
        also = ("object",) if one_limb and pick == "arm" else ()
        options.append(Option(pick, label, outlook, cost, None, figures, also, free))
    return ChoiceRequest(
        "on-failure",
        choice.who,
        f"{exchange.defender}'s {DEFENSE_NAMES[choice.offer.defense]} has failed. "
        f"What does {choice.who} strike?",
        tuple(options),
        "arm" if one_limb and choice.usual == "object" else choice.usual,
    )


def _struck(landing: Landing) -> str:
    return {"arm": "weapon arm", "random": "body"}.get(landing.on) or part_name(landing.on)


def _outlook(possible: Distribution[Toll]) -> tuple[str, dict[str, float]]:
    """A blow's chances and mean damage, as a phrase and as numbers."""
    figures = {
        "p_injury": possible.mean(lambda toll: toll.injury > 0),
        "mean_injury": possible.mean(lambda toll: toll.injury),
        "p_major_wound": possible.mean(lambda toll: toll.major),
        "p_crippling": possible.mean(lambda toll: bool(toll.crippled)),
        "mean_shield_damage": possible.mean(lambda toll: toll.shield_damage),
        "mean_weapon_damage": possible.mean(lambda toll: toll.weapon_damage),
    }
    words = [
        f"{chance(figures['p_injury'])} hurt",
        f"{float(figures['mean_injury']):.1f} injury on average",
    ]
    if figures["p_crippling"] >= _WORTH_TELLING:
        words.append(f"{chance(figures['p_crippling'])} crippled")
    for item in ("shield", "weapon"):
        if (loss := figures[f"mean_{item}_damage"]) >= _WORTH_TELLING:
            words.append(f"{float(loss):.1f} HP off the {item}")
    return ", ".join(words), {name: float(figure) for name, figure in figures.items()}
