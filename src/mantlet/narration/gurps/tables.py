"""Results from the critical hit and miss tables, paraphrased."""

from mantlet.engine.steps import Step, told
from mantlet.gurps.attack.criticals import Critical, CriticalRoll
from mantlet.gurps.attack.fumbles import Fumble, FumbleRoll

_FUMBLES: dict[Fumble, str] = {
    "breaks": "the weapon breaks",
    "hits-self": "they hit themselves",
    "grazes-self": "they hit themselves, for half damage",
    "off-balance": "they lose their balance",
    "unready": "the weapon twists in their hand",
    "dropped": "the weapon slips",
    "flies": "the weapon gets away from them",
    "strains": "they wrench a shoulder",
    "falls": "they lose their footing",
    "knocked-out": "they knock themselves out",
    "sprains": "they sprain what they struck with",
    "jars": "they hit something hard",
    "bruises": "they hit something hard, for half damage",
    "stumbles": "they blunder past the foe",
    "trips": "they trip",
    "tears": "they tear a muscle",
}
_DR = {"half-down": "half DR, rounded down", "half-up": "half DR, rounded up", "none": "no DR"}


def tell_critical(rolled: CriticalRoll, crushing: bool, victim: str) -> Step:
    """What a critical hit does."""
    result = ", and ".join(_effects(rolled.critical, crushing)) or "nothing more"
    if rolled.roll is None:
        return told("critical", f"The GM gives the blow {result}.", victim)
    table = "critical head blow" if rolled.head else "critical hit"
    return told("critical", f"The {table} table rolls {rolled.roll}: {result} (B556).", victim)


def _effects(critical: Critical, crushing: bool) -> list[str]:
    mark = "deafens" if crushing else "leaves a scar"
    effects = {
        "double damage" if critical.times == 2 else "triple damage": critical.times > 1,
        "the most damage that the dice allow": critical.most_damage,
        _DR.get(critical.dr, ""): critical.dr != "whole",
        "any injury is a major wound": critical.major,
        "any injury does double shock and numbs a limb": critical.hits_a_nerve,
        "the target drops a weapon": critical.drops == "weapon",
        "the target drops what they hold": critical.drops == "everything",
        "it finds the eye": critical.hits_the_eye,
        "the target reels": critical.loses_turn,
        f"any injury {mark}, as the GM sees fit": critical.marks,
    }
    return [words for words, applies in effects.items() if applies]


def tell_fumble(rolled: FumbleRoll) -> Step:
    """What a critical miss does."""
    result = _FUMBLES[rolled.result]
    if rolled.again:
        result = f"{result} only if a second roll agrees"
    who = rolled.fumbler.name
    return told("critical", f"{who}'s critical miss rolls {rolled.roll}: {result} (B556).", who)
