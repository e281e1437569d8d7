"""Steps as releases 1.0 and 1.1 stored them, with their rulings and advice inside the text.

This is the only code that reads mantlet's own sentences. They are quoted as those releases wrote
them, so do not reword them.
"""

import re
from functools import lru_cache
from typing import Any

Json = dict[str, Any]

_RULINGS = re.compile(r"Rulings that bore on this: ([a-z0-9-]+(?:, [a-z0-9-]+)*)\.")
# Whole sentences of advice.
_ADVICE = (
    "If it does not, say --no-shield-in-ac (key shield_in_ac = false).",
    "If it does, say --shield-in-ac (key shield_in_ac = true).",
    "If not, say --shield-in-ac (key shield_in_ac).",
    "Overrule `fleeing` if they rally.",
    "Overrule `out` to change that.",
    "Overrule shield.skill to block.",
    "Say --shield-in-ac or --no-shield-in-ac (scenario key shield_in_ac).",
    "Say which with --ac-runs ascending or --ac-runs descending (scenario key ac_runs).",
    "Set attack_bonus.",
    "Set the key ac.",
    "Set the key damage for another.",
    "Set the key hd.",
    "Set the key hp.",
    "The key size overrules that.",
    "Turn on critical-tables, or play the blow again with `critical` set to double, triple, most "
    "or half-dr.",
    "`shield` sets it.",
    "`use_weapon` picks another.",
)
# The old words, what takes their place in the fact, and the advice that they gave.
_REWORDED = {
    **{f" {sentence}": ("", sentence) for sentence in _ADVICE},
    "; --ac-runs (key ac_runs) overrules that": ("", "--ac-runs says which way AC runs."),
    "; --ac-runs descending (key ac_runs) takes the other": (
        "",
        "--ac-runs descending takes the other AC.",
    ),
    "; --system sets that": ("", "--system sets the game."),
    ": set the key size for that": ("", "Set the key size for another size."),
    " (`dr_versus` sets it)": ("", "`dr_versus` sets a split DR."),
    " (descending is `dac`)": ("", "Descending AC is `dac`."),
    "`use_shield` picks another:": ("The others:", "`use_shield` picks another shield."),
}
_NAMES_IN_BACKTICKS = re.compile(
    r"`(level|save|size|two_handed|exploits|dx"  # keys
    r"|swing|thrust|unarmed|thrown|thrown-small|arrow|bolt|bullet|breath)`"  # kinds of attack
)


def steps_as_facts(entry: Json, state: Json) -> Json:
    """A log entry with its steps as this release stores them. `state` is the one after it."""
    switches = state["rules"].get("rulings", {})
    return entry | {"steps": [_as_facts(step, switches) for step in entry.get("steps", ())]}


def keep_facts_assumed(combatant: Json) -> None:
    """Take the advice out of what was assumed about a combatant. The log still has it."""
    combatant["assumed"] = [split_advice(each)[0] for each in combatant.get("assumed", ())]


def _as_facts(step: Json, switches: Json) -> Json:
    if "kind" in step:
        return step
    if named := _RULINGS.fullmatch(step["text"]):
        rulings = [{"id": each, "value": switches.get(each)} for each in named[1].split(", ")]
        return step | {"kind": "rulings", "audience": "everyone", "rulings": rulings}
    text, advice = split_advice(step["text"])
    return step | {"kind": "note", "text": text, "advice": advice}


@lru_cache(maxsize=1024)  # every state repeats each fighter's remarks
def split_advice(text: str) -> tuple[str, str]:
    """A remark from those releases as (fact, advice)."""
    advice = []
    for old, (new, given) in _REWORDED.items():
        if old in text:
            text = text.replace(old, new)
            advice.append(given)
    return _NAMES_IN_BACKTICKS.sub(lambda name: name[1].replace("_", " "), text), " ".join(advice)
