"""Special things that a fighter does, such as a gaze, as `powers` for the GM to fill in."""

import re
from typing import Any

from mantlet.readers.sheets.character import Ability, Attack, Character, label
from mantlet.readers.sheets.follow_ups import resistance_in
from mantlet.readers.sheets.modifiers import parse_trait
from mantlet.readers.sheets.notation import split_damage

_DEEDS = r"affliction|terror|gaze|glare|stare|howl|wail|shriek|scream|turn(?:ing)? undead"
_DEED = re.compile(rf"(?i)\b(?:{_DEEDS}|aff)\b")
_TRAIT = re.compile(
    rf"(?i)(?:(?:\w+ )?(?:{_DEEDS})|(?:faith )?healing|turning|mind control|possession|leech"
    r"|binding|rapier wit)(?: [0-9]+)?(?: \(.*)?|true faith\b.*\bturning\b.*"
)
_NOT_A_DEED = re.compile(r"(?i)immun|resist|\bno\b|\bonly healing")
_CONTEST = re.compile(r"(?i)\bcontest\b|\bvs\b|resisted by")
_LONGEST_TEXT = 1000


def is_ability(trait: str) -> bool:
    """Whether a trait as printed is something that the fighter does."""
    return bool(_TRAIT.fullmatch(trait)) and not _NOT_A_DEED.search(trait.partition("(")[0])


def names_an_ability(name: str) -> bool:
    """Whether an attack or a paragraph of this name is a special ability."""
    return bool(_DEED.search(name)) and not _NOT_A_DEED.search(name)


def take_abilities(character: Character) -> list[dict[str, Any]]:
    """A power for each. The attack rows that these stand for leave `character.attacks`."""
    abilities, blows = list(character.abilities), []
    offered = {each.item.casefold() for each in character.attacks}
    for attack in character.attacks:
        if _is_special(attack):
            said = "; ".join(filter(None, (attack.damage, attack.notes, attack.remarks)))
            abilities.append(Ability(attack.name, said.strip("; "), attack.skill))
        else:
            blows.append(attack)
    character.attacks = blows
    offered |= {each.name.casefold() for each in abilities}
    for trait in map(parse_trait, filter(is_ability, character.traits)):
        name = trait.name.rstrip("0123456789 ")
        if name.casefold() not in offered:
            abilities.append(Ability(name, trait.whole))
    return [_power(each) for each in abilities]


def _is_special(attack: Attack) -> bool:
    if attack.gear or split_damage(attack.damage)[0]:
        return False
    said = f"{attack.damage} {attack.remarks}"
    return names_an_ability(f"{attack.name} {attack.damage}") or bool(resistance_in(said))


def _power(ability: Ability) -> dict[str, Any]:
    """A power's skill is pitted against its save, so a roll to hit goes in the text."""
    save, skill, text = resistance_in(ability.text), ability.skill, ability.text
    if skill and save and not _CONTEST.search(text):
        skill, text = None, f"Roll {skill} to hit. {text}"
    return {"name": label(ability.name), "skill": skill, **save, "text": label(text, _LONGEST_TEXT)}
