"""What happens to a GURPS fighter, in words."""

from mantlet.engine.steps import Step, StepKind, told
from mantlet.gurps.attack.declare import MOST_STUDY
from mantlet.gurps.checks import Check
from mantlet.gurps.events import Event, Happening
from mantlet.gurps.traits import TRAITS
from mantlet.narration.gurps.names import part_name, why
from mantlet.narration.words import plural, success_or_failure

_EVENTS: dict[Happening, str] = {
    "shock": "{who} is at -{amount} to attack next turn, from shock{because}.",
    "spared": "{who} feels no shock{because}.",
    "crippled": "{who}'s {part} is crippled.",
    "breaks-off": "{who}'s {part} breaks off (Brittle).",
    "blinded": "{who} is blinded in one eye. What that costs is the GM's (B421).",
    "useless": "{who}'s {part} is useless for {span}.",
    "off-balance": "{who} is at -2 to defend until their next turn.",
    "wrenched": "{who} is at -1 to attack and defend through their next turn.",
    "loses-turn": "{who} can do nothing next turn, but still defends.",
    "back-turned": "{who} is attacked from behind until their next turn.",
    "balance": "{who} rolls to stay up: {check}.",
    "bowled-over": "One damage roll is at least twice the other, which topples {who} (B371).",
    "mortally-wounded": "{who} is mortally wounded: out of the fight, and dying (B423).",
    "cheats-death": "{who} passes only by Hard to Kill.",
    "unnatural": "{who} is at -1 x HP, and the Unnatural get no roll.",
    "unkillable": (
        "{who} makes no death roll (Supernatural Durability). Whether this kills is the GM's (B89)."
    ),
    "flies": "The {subject} flies {yards}. Where it lands, and on whom, is the GM's.",
    "aim": "{who} aims at {subject}, for {span} so far{enough}.",
    "evaluate": "{who} evaluates {subject}, for +{amount} on the next melee attack{enough}.",
    "loses-aim": "{who} loses their Aim by defending.",
    "rises": "{who} is now {subject}. That is only a step, so their maneuver is still to come.",
    "knockdown": "{who} rolls against knockdown: {check}.",
    "stunned": "{who} is stunned.",
    "falls": "{who} falls down.",
    "drops": "{who} drops the {subject}.",
    "unconscious": "{who} falls unconscious.",
    "death": "{who} rolls against death: {check}.",
    "dead": "{who} is dead.",
    "consciousness": "As their turn starts, {who} rolls to stay conscious: {check}.",
    "recovery": "{who} rolls to shake off the stun: {check}.",
    "recovering": "{who} is no longer stunned, but defends at -4 until their next turn.",
    "unready": "{who}'s {subject} is unready.",
    "holds-together": "{who}'s {subject} rolls to hold together: {check}.",
    "battered": "{who}'s {subject} is at 0 HP or less, and must roll each turn or be disabled.",
    "disabled": "{who}'s {subject} is disabled.",
    "destroyed": "{who}'s {subject} is destroyed.",
    "readies": "{who} readies the {subject}.",
    "posture": "{who} is now {subject}.",
    "exertion": "At 0 FP or less, {who} rolls Will to act: {check}.",
    "concentrates": "{who} concentrates on {subject}, with {span} to go.",
    "keeps-focus": "{who} rolls to keep their mind on {subject}: {check}.",
    "loses-focus": "{who} loses {subject}, at no cost.",
    "holds-missile": "{who} holds a {subject}, to throw on a later turn.",
    "jostled": "{who} is hurt with a {subject} in hand. Roll Will, or it is dropped (B241).",
    "dives": "{who} drops prone.",
    "acrobatics": "{who} rolls Acrobatics: {check}.",
    "ready": "{who} rolls to ready the {subject} at once: {check}.",
}
# Any other event is a change of condition, which everyone can see.
_KINDS: dict[Happening, StepKind] = {
    "shock": "injury",  # with the damage roll, its size gives away DR
    "spared": "injury",
    "breaks-off": "injury",
    "cheats-death": "injury",
    "unnatural": "injury",
    "unkillable": "injury",
    "battered": "wear",
    "aim": "maneuver",
    "evaluate": "maneuver",
    "rises": "maneuver",
    "readies": "maneuver",
    "posture": "maneuver",
    "concentrates": "maneuver",
}
# A spell has no name for an onlooker until it is cast.
_OUTWARD: dict[Happening, str] = {
    "concentrates": "{who} concentrates.",
    "loses-focus": "{who} loses their concentration.",
    "jostled": "",
}


def tell_event(event: Event) -> Step:
    """An event as a step."""
    trait = TRAITS.get(event.subject)
    text = _EVENTS[event.what].format(
        who=event.who,
        subject=event.subject,
        part=part_name(event.subject),
        because=f" ({trait.name})" if trait else "",
        amount=event.amount,
        span=plural(event.amount, "turn") if event.amount else "the rest of the fight",
        yards=plural(event.amount, "yard"),
        enough=", which is as good as it gets" if event.amount == MOST_STUDY else "",
        check=event.check and f"{rolled(event.check)}, {graded(event.check)}",
    )
    kind = "check" if event.check else _KINDS.get(event.what, "condition")
    outward = _OUTWARD[event.what].format(who=event.who) if event.what in _OUTWARD else None
    return told(kind, text, event.who, reasons=why(event.lines), outward=outward)


def rolled(check: Check) -> str:
    """A roll and its target, as in `9 against 12`."""
    return f"{check.roll} against {check.target}"


def graded(check: Check) -> str:
    """How a roll went, as in `a critical success`."""
    return success_or_failure(check.passed, check.is_critical)
