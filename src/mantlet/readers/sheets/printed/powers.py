"""A block's list of spells, and its special abilities."""

import re

from msgspec.structs import replace

from mantlet.readers.sheets.abilities import names_an_ability
from mantlet.readers.sheets.character import Ability, Attack, Character, Spell, label
from mantlet.readers.sheets.follow_ups import resistance_in
from mantlet.readers.sheets.printed.damage import modes_in
from mantlet.readers.sheets.printed.heads import SENTENCE, AttackText
from mantlet.readers.sheets.printed.labels import LABELS
from mantlet.readers.sheets.printed.lists import COST, HOW_BOUGHT, items_of
from mantlet.readers.sheets.printed.passage import Passage
from mantlet.readers.sheets.spell_words import MISSILES

_SPELL = re.compile(
    r"(?:and )?([A-Z][^\d,;:.()]{1,40}?(?: \([^()\d]{1,30}\))?)[ :(-]{1,4}([0-9]{1,2})\)?"
    r"(?: ?\(([^()]{1,100})\))?[*†‡]*"
)
_A_FIGURE = re.compile(rf"(?:^|\b(?!.*-))(?:{LABELS}|Points?)[ :-]+[0-9]")
_PARAGRAPH = re.compile(r"^[A-Z][\w' -]{2,40}: [^\n]{1,900}$", re.MULTILINE)
_THROWING = ("innate attack (projectile)", "innate attack (any)", "innate attack")
_LONGEST = 900


def read_spells(lists: list[Passage], character: Character) -> None:
    """Give the character each spell that is listed with a level."""
    for item in (each for text in lists for each in items_of(text)):
        bare = item.less(COST).less(HOW_BOUGHT) if "[" in item.text else item
        found = _SPELL.fullmatch(bare.text.strip(" ."))
        if found and not (SENTENCE.search(found[1]) or _A_FIGURE.search(found[0])):
            item.claim()
            spell = Spell(label(found[1]), int(found[2]), notes=label(found[3] or ""))
            if book := MISSILES.get(spell.name.casefold()):
                spell.kind, spell.cost, spell.time = "Missile", "1-Magery", "1-3 sec"
                _add_missile(spell, book, character)
            character.spells.append(spell)


def _add_missile(spell: Spell, book: Attack, character: Character) -> None:
    """Put the book's row in place of any that the block prints, keeping that one's skill."""
    own = [each for each in character.attacks if each.item.casefold() == book.item.casefold()]
    skills = [*(each.skill for each in own), *map(character.skills.get, _THROWING)]
    skill = next(filter(None, skills), None)
    if skill is None and character.dx:
        skill = character.dx - 4  # B201
        character.remarks.assumed.append(f"With no Innate Attack, spells are thrown at {skill}.")
    if own:
        spell.notes = f"The block has {label(own[0].damage.replace(';', ''), 200)}. {spell.notes}"
    others = [each for each in character.attacks if each not in own]
    character.attacks = [*others, replace(book, skill=skill, innate=True)]


def is_special(attack: AttackText) -> bool:
    """Whether a line that looks like an attack is a gaze or the like, which is no blow."""
    if attack.in_gear or (attack.skill and modes_in(attack.said.text)):
        return False
    resisted = resistance_in(attack.head.text if modes_in(attack.said.text) else attack.whole.text)
    return bool(resisted) or (names_an_ability(attack.name) and not modes_in(attack.said.text))


def read_abilities(special: list[AttackText], loose: list[Passage]) -> list[Ability]:
    """These attacks, and each paragraph that is headed with an ability's name."""
    abilities = []
    for attack in special:
        said = attack.whole[: min(len(attack.whole.text.partition("\n\n")[0]), _LONGEST)]
        abilities.append(Ability(attack.name.partition(" (")[0], said.text, attack.skill))
        said.claim()
    for line in (each for text in loose for each in text.matching(_PARAGRAPH)):
        name, _, words = line.text.partition(": ")
        if names_an_ability(name) and not line.is_touched:
            abilities.append(Ability(name, words))
            line.claim()
    return abilities
