"""GURPS rolls and choices, as they are put to players."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from mantlet.engine.choices import ChoiceRequest, Option
from mantlet.engine.dice import Distribution
from mantlet.engine.dice.sources import RollName
from mantlet.engine.play import Choice, Id
from mantlet.gurps.attack.choosing import switched
from mantlet.gurps.attack.damage import Landing
from mantlet.gurps.attack.effect import Toll
from mantlet.gurps.attack.guards import LETS_IT_BY
from mantlet.gurps.attack.meeting import GuardChoice
from mantlet.gurps.attack.odds import defense_odds, tolls
from mantlet.gurps.attack.options import why_not
from mantlet.gurps.attack.rolls import AttackRoll, DefenseChoice, PickChoice
from mantlet.gurps.attack.to_hit import Exchange
from mantlet.gurps.checks import THREE_DICE, LuckChoice, succeeds
from mantlet.gurps.model import DEFENSE_OPTIONS, DefenseId, Fighter, GuardAnswer, Pick
from mantlet.gurps.resistance import Rider, rider_odds
from mantlet.narration.gurps.names import (
    OPTION_COSTS,
    OPTION_NAMES,
    costs,
    part_name,
    place_name,
    uses_up,
)
from mantlet.narration.riders import CARRIED, with_rider_named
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
    "acrobatics": "Acrobatics roll",
    "ready": "roll to ready the bow",
}
_TABLES = {
    ("location", ""): "roll for the hit location",
    ("location", "hand"): "roll for which hand (4 to 6 is the shield hand)",
    ("location", "own"): "roll for where they hit themselves (1 to 3 is the arm, 4 to 6 the leg)",
    ("critical", "hit"): "roll on the critical hit table",
    ("critical", "head"): "roll on the critical head blow table",
    ("critical", "miss"): "roll on the critical miss table",
    ("will", "focus"): "Will roll to keep concentrating",
    ("will", "exertion"): "Will roll to act at 0 FP or less",
    ("check", ""): "roll",
}
_NAMED = {
    "gear": "roll for the {} to hold together",
    "cast": "roll to cast {}",
    "save": "roll to resist {}",
    "check": "{} roll",
}
_WORTH_TELLING = Fraction(1, 20)


def purpose(name: RollName, of: str) -> str:
    """What a roll is for, such as `HT roll against death`. It follows `Pip's`."""
    if name == "defense":
        return of
    if name == "guard":
        return f"{of} for an ally"
    if of and name in _NAMED:
        return _NAMED[name].format(of)
    return _TABLES.get((name, of)) or _PURPOSES.get(name, name)


def request(choice: Choice[Id]) -> ChoiceRequest:
    """A choice as a question."""
    if isinstance(choice, DefenseChoice):
        return with_rider_named(_which_defense(choice), choice.exchange.rider)
    if isinstance(choice, GuardChoice):
        return with_rider_named(_whether_to_guard(choice), choice.exchange.rider)
    if isinstance(choice, LuckChoice):
        return _whether_lucky(choice)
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
        tuple(_defense(exchange, defense, choice.hit) for defense in order),
        choice.usual,
        {refusal.defense: refusal.reason for refusal in exchange.refusals} | _barred(choice),
        switches=tuple(_switches(choice, choice.defender, order)) if choice.defender else (),
    )


def _barred(choice: DefenseChoice) -> dict[str, str]:
    """Why each option that cannot be taken cannot."""
    if (defender := choice.defender) is None:
        return {}
    blow, rules = choice.exchange.blow, choice.exchange.rules
    return {each: why for each in DEFENSE_OPTIONS if (why := why_not(each, defender, blow, rules))}


def _switches(choice: DefenseChoice, defender: Fighter, order: list[DefenseId]) -> Iterator[Option]:
    """Each option that changes some defense, with the odds of the first one that it changes."""
    now = choice.exchange
    for option in DEFENSE_OPTIONS:
        if why_not(option, defender, now.blow, now.rules):
            continue
        is_on = getattr(now.blow.attack, option)
        switch = f"no-{option}" if is_on else option
        then = switched(defender, now, switch)
        changed = (each for each in order if each != "none" and then.offer(each) != now.offer(each))
        if defense := next(changed, None):
            odds, name = _defense(then, defense, choice.hit), OPTION_NAMES[option]
            yield replace(
                odds,
                id=switch,
                label=f"No {name}" if is_on else name,
                outlook=f"with a {odds.label}, {odds.outlook}",
                cost="nothing" if is_on else OPTION_COSTS[option],
                free=is_on,
            )


def _whether_to_guard(choice: GuardChoice) -> ChoiceRequest:
    exchange, blow = choice.exchange, choice.exchange.blow
    own, ally = exchange.guards[0].exchange, exchange.defender
    answers: list[GuardAnswer] = [*(offer.defense for offer in own.offers), LETS_IT_BY]
    order = sorted(answers, key=lambda each: each != choice.usual)
    return ChoiceRequest(
        "guard",
        choice.who,
        f"{blow.by}'s {blow.weapon.name} ({blow.damage}) is about to hit "
        f"{place_name(ally, choice.hit.place)}. Does {choice.who} step in?",
        tuple(_guard_option(choice, each) for each in order),
        choice.usual,
        {refusal.defense: refusal.reason for refusal in own.refusals},
    )


def _guard_option(choice: GuardChoice, defense: GuardAnswer) -> Option:
    """The ally's odds if the guard tries this and the ally then defends, and the guard's own."""
    exchange = choice.exchange
    guard, *others = exchange.guards
    guards = tuple(others) if defense == LETS_IT_BY else (replace(guard, usual=defense),)
    odds = defense_odds(replace(exchange, guards=guards), choice.defense, choice.hit)
    outlook, figures = _outlook(odds.effects.map(lambda effect: effect.toll), exchange.rider)
    outlook = f"{exchange.defender}: {outlook}"
    if defense == LETS_IT_BY or odds.guard_effects is None:
        return Option(defense, "Let it by", outlook, "nothing", None, figures, free=True)
    own, offer = guard.exchange, guard.exchange.offer(defense)
    theirs, its_figures = _outlook(odds.guard_effects.map(lambda effect: effect.toll), own.rider)
    figures |= {f"guard_{name}": figure for name, figure in its_figures.items()}
    if not its_figures["p_injury"]:
        loss = its_figures["mean_shield_damage"]
        theirs = f"unhurt, {loss:.1f} HP off the shield" if loss >= _WORTH_TELLING else "unhurt"
    is_a_leap = offer.rule.like == "dodge"
    label = f"{offer.rule.name} {'into the blow' if is_a_leap else f'for {exchange.defender}'}"
    return Option(
        defense, label, f"{outlook}. {guard.name}: {theirs}", uses_up(offer, own), offer.target,
        figures, free=not costs(offer, own),
    )  # fmt: skip


def _whether_lucky(choice: LuckChoice) -> ChoiceRequest:
    check, is_own = choice.check, choice.who == choice.by
    ways = THREE_DICE.ways()
    passes = Fraction(sum(n for roll, n in ways.items() if succeeds(roll, check.target)), 216)
    turns = 1 - (1 - passes if is_own else passes) ** 2
    outlook = f"{chance(turns)} that it {'succeeds' if is_own else 'misses'} after all"
    options = (
        Option("no", "Let it stand", "Luck is kept", "nothing", free=True),
        Option("yes", "Use Luck", outlook, "Luck, until the GM gives it back", check.target),
    )
    what = f"{choice.by}'s {purpose(choice.name, choice.of)}"
    does = f"Does {choice.who} use Luck?"
    question = f"{what} rolled {check.roll} against {check.target}. {does}"
    asked = ChoiceRequest("luck", choice.who, question, options, choice.usual)
    if is_own:
        return asked
    return replace(asked, gives_away=(choice.by,), outward=f"{what} has come off. {does}")


def _defense(exchange: Exchange, defense: DefenseId, hit: AttackRoll) -> Option:
    odds = defense_odds(exchange, defense, hit)
    outlook, figures = _outlook(odds.effects.map(lambda effect: effect.toll), exchange.rider)
    if odds.p_weapon_breaks:
        outlook += f", {chance(odds.p_weapon_breaks)} that the weapon breaks"
    figures["p_weapon_breaks"] = float(odds.p_weapon_breaks)
    cost, free = uses_up(odds.offer, exchange), not costs(odds.offer, exchange)
    return Option(defense, odds.offer.rule.name, outlook, cost, odds.target, figures, free=free)


def _what_to_strike(choice: PickChoice) -> ChoiceRequest:
    exchange, landings = choice.exchange, choice.landings
    one_limb = landings["object"] == landings["arm"]
    picks: list[Pick] = ["target", "arm"] if one_limb else ["target", "object", "arm"]
    options = []
    for pick in picks:
        landing = landings[pick]
        possible, rider = tolls(exchange.target, landing, exchange.blow.impact), exchange.rider
        outlook, figures = _outlook(possible, rider, rider.effect.name if rider else "")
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
        f"{exchange.defender}'s {choice.offer.rule.name} has failed. "
        f"What does {choice.who} strike?",
        tuple(options),
        "arm" if one_limb and choice.usual == "object" else choice.usual,
        gives_away=(exchange.defender,),
    )


def _struck(landing: Landing) -> str:
    return {"arm": "weapon arm", "random": "body"}.get(landing.on) or part_name(landing.on)


def _outlook(
    possible: Distribution[Toll], rider: Rider | None, rider_name: str = CARRIED
) -> tuple[str, dict[str, float]]:
    """A blow's chances and mean damage, as a phrase and as numbers."""
    figures = {
        "p_injury": possible.mean(lambda toll: toll.injury > 0),
        "mean_injury": possible.mean(lambda toll: toll.injury),
        "p_major_wound": possible.mean(lambda toll: toll.major),
        "p_crippling": possible.mean(lambda toll: bool(toll.crippled)),
        "mean_shield_damage": possible.mean(lambda toll: toll.shield_damage),
        "mean_weapon_damage": possible.mean(lambda toll: toll.weapon_damage),
    }
    if rider:
        carried = rider_odds(rider)
        figures["p_effect"] = figures["p_injury"] * carried.p_effect
        figures["p_major_wound"] = carried.p_major_wound(
            figures["p_injury"], figures["p_major_wound"]
        )
        figures["mean_injury"] += figures["p_injury"] * carried.injury.mean(lambda more: more)
    words = [
        f"{chance(figures['p_injury'])} hurt",
        f"{float(figures['mean_injury']):.1f} injury on average",
    ]
    if rider:
        words.append(f"{chance(figures['p_effect'])} {rider_name}")
    if figures["p_crippling"] >= _WORTH_TELLING:
        words.append(f"{chance(figures['p_crippling'])} crippled")
    for item in ("shield", "weapon"):
        if (loss := figures[f"mean_{item}_damage"]) >= _WORTH_TELLING:
            words.append(f"{float(loss):.1f} HP off the {item}")
    return ", ".join(words), {name: float(figure) for name, figure in figures.items()}
