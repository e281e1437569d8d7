"""The list of equipment, less the attacks in it."""

import re

from mantlet.engine.unplayed import Unplayed
from mantlet.readers.sheets.character import Attack, Remarks, label
from mantlet.readers.sheets.printed.arms import skill_for
from mantlet.readers.sheets.printed.leftovers import bearing_of
from mantlet.readers.sheets.printed.lists import is_prose
from mantlet.readers.sheets.printed.passage import Passage

_PRICE_OR_WEIGHT = re.compile(
    r"(?i)(?:, ?)?(?:\$[0-9][0-9,.]{0,12}(?<![,.])|(?<![\w.,])[0-9][0-9.,]{0,8} ?(?:lbs?|kg)\b\.?)"
)
_BETWEEN_ITEMS = r"[;\n]|,(?! ?(?:DR|[0-9]+ vs))|(?<!vs)\.(?:\s|$)"
_ARMOR = re.compile(
    r"(?i)\b(?:armou?r|(?:chain)?mail|plate|leather|scale|helm(?:et)?|breastplate|corselet|cuirass"
    r"|hauberk|gambeson|brigandine)\b"
)
_LONGEST_NAME = 80


def gear_items(lists: list[Passage]) -> list[Passage]:
    """Each item, without its price and weight."""
    return [item.less(_PRICE_OR_WEIGHT) for text in lists for item in text.split(_BETWEEN_ITEMS)]


def name_gear(items: list[Passage], attacks: list[Attack], has_dr: bool, remarks: Remarks) -> None:
    """Name the unread items together. Armor is in the DR, and a weapon in its attack."""
    used = {word for row in attacks for word in re.findall(r"\w{3,}", row.item.casefold())}
    names = []
    for item in items:
        name = label(item.text, _LONGEST_NAME)
        untouched = not item.is_touched and name == item.text
        outside = item.mask.casefold()
        if not untouched or is_prose(item) or ":" in outside or not re.search("[a-z]{3}", outside):
            continue
        armor = _ARMOR.search(outside)
        if (armor and has_dr) or used.intersection(re.findall(r"\w+", outside)[-2:]):
            if "_" not in outside:
                item.claim()
        elif not re.fullmatch(r"(?i)none|no \w+", name):
            item.claim()
            names.append(name)
            arm = skill_for(name, {}) or skill_for(name, {}, ranged=True)
            if when := "defending" if armor else "over-a-fight" if arm else bearing_of(name):
                remarks.unplayed.append(Unplayed(name, when))
    if names:
        remarks.ignored.append(f"Gear with no figures that are played: {'; '.join(names)}.")
