"""The shield that a block names, or that its Block implies."""

import re

from mantlet.engine.remarks import Remark
from mantlet.readers.sheets.character import Shield, label
from mantlet.readers.sheets.defenses import plain_defense
from mantlet.readers.sheets.printed.heads import AttackText
from mantlet.readers.sheets.printed.passage import Passage
from mantlet.readers.sheets.printed.stats import Stats
from mantlet.readers.sheets.shields import USUAL_DB, stock_db
from mantlet.readers.sheets.totals import Totals

_QUALITY = r"(?:small|medium|large|light|heavy|iron|wooden|steel|spiked|round|tower|kite|heater)"
_NAMED = re.compile(
    rf"(?<!\bno )(?<!without )(?<!without a )\b((?:{_QUALITY},? ){{0,3}}(?:shield|buckler)"
    r"|(?:light|heavy) cloak)s?\b(?![ -](?:bash|rush|wall|skill|spell|arm|[0-9]))"
    r"(?:[,:]? ?\(?(small|medium|large)\b(?! \w))?(?=([^.;\n]{0,60}))",
    re.IGNORECASE,
)
_DB = re.compile(r"\bDB:? ?\+?([1-9])\b|\b([1-9]) ?DB\b")
_BONUS = re.compile(r"\+ ?([1-9]) (?:(?:for|from|with) )?(?:[a-z]+ ){0,2}(?:shield|buckler)", re.I)
_OWN_FIGURE = re.compile(
    r"(?:D[BR]|HP|DR/HP):? ?\+?[0-9/]+|[0-9]+ ?(?:D[BR]|HP|lbs?)|SM ?[+-]?[0-9]|\$[0-9,]+"
)
_SIZES = {1: "Small", 2: "Medium", 3: "Large"}


def find_shield(
    carried: list[Passage],
    notes: list[Passage],
    bashes: list[AttackText],
    stats: Stats,
    skills: dict[str, int],
    totals: Totals,
) -> Shield | None:
    """A shield takes a Block, a place in the gear, or a word in the notes and the skill for it."""
    defenses = "; ".join(stats.text(name) for name in ("block", "parry", "dodge"))
    text, mention = _mention([*carried, *notes, *(Passage.of(bash.name) for bash in bashes)])
    score = re.search(r"[0-9]{1,2}", "" if stats.denied("block") else stats.text("block"))
    block = int(score[0]) if score else None
    cloak = mention is not None and "cloak" in mention[1].lower()
    skill = _shield_skill(skills, cloak) or next((each.skill for each in bashes), None)
    in_hand = not cloak and (_mention(carried)[1] or bashes or "DB" in defenses)
    if not (block or in_hand or (mention and skill and not stats.denied("block"))):
        if mention and not cloak:
            totals.remarks.ignored.append("The notes speak of a shield, but there is no Block.")
        return None
    if mention:
        text.claim(*mention.span())
        text[mention.end() : mention.end() + len(_own_notes(mention[3]))].take_all(_OWN_FIGURE)
    return _read_shield(mention, defenses, block, skill, totals)


def _mention(texts: list[Passage]) -> tuple[Passage, re.Match[str] | None]:
    """The first shield whose size is told, or else the first of all, and the text it is in."""
    mentions = [(text, found) for text in texts for found in _NAMED.finditer(text.text)]
    sized = (each for each in mentions if stock_db(_name(each[1])) or _DB.search(each[1][3]))
    return next(sized, mentions[0] if mentions else (Passage.of(""), None))


def _shield_skill(skills: dict[str, int], cloak: bool) -> int | None:
    """The best listed skill with a shield."""
    wanted = "cloak" if cloak else r"shield(?: \(.*)?|buckler"
    return max(
        (level for name, level in skills.items() if re.fullmatch(wanted, name)), default=None
    )


def _read_shield(
    mention: re.Match[str] | None,
    defenses: str,
    block: int | None,
    skill: int | None,
    totals: Totals,
) -> Shield:
    """The shield, with the DB that is printed, or that its size or the Block's surplus gives."""
    name, notes = (_name(mention), _own_notes(mention[3])) if mention else ("Shield", "")
    stated = _DB.search(notes) or _DB.search(defenses) or _BONUS.search(defenses)
    db = int(stated[stated.lastindex or 1]) if stated else stock_db(name)
    if db is None:
        bonuses = totals.reflexes + totals.enhanced_block
        surplus = block - plain_defense(skill) - bonuses if block and skill else 0
        db = surplus if surplus in _SIZES else 1 if "Buckler" in name else USUAL_DB
        why = "as far as Block stands above the skill" if surplus in _SIZES else "as a guess"
        totals.remarks.assumed.append(
            Remark(
                f"The shield's size is not printed, so it is given DB {db}, {why}.",
                "`shield` sets the shield's size.",
            )
        )
    if name in ("Shield", "Buckler") and db in _SIZES:
        name = f"{_SIZES[db]} {name}"
    return Shield(name=name, db=db, skill=skill, notes=notes, modifiers=[notes])


def _name(mention: re.Match[str]) -> str:
    return label(f"{mention[2] or ''} {mention[1]}").title()


def _own_notes(after: str) -> str:
    """What is said of the shield, up to the next piece of gear."""
    own = re.match(r" ?\([^()]*|[:,]? ?(?:(?:D[BR]|HP|DR/HP):? ?\+?[0-9/]+,? ?)+", after)
    return own[0] if own else ""
