"""What a shield's name and notes tell, and shields in a scenario's keys."""

import re
from typing import Any

from mantlet.engine.dice import plain_signs
from mantlet.engine.remarks import Remark
from mantlet.gurps.catalog import STOCK
from mantlet.readers.sheets.character import Character, Shield, listed
from mantlet.readers.sheets.defenses import plain_defense

USUAL_DB = 2  # a medium shield's
NOT_A_SHIELD = "Has a Block on the sheet, but is no shield"

_SHIELD_NAME = re.compile(r"\b(?:shield|buckler|cloak|scutum|targe)\b", re.IGNORECASE)
_SIZED_FOR = re.compile(r"\bSM ?([+-]? ?[0-9]{1,2})\b", re.IGNORECASE)
_IRON = re.compile(r"\biron\b(?![ -](?:rim|boss|spike|band|bound))", re.IGNORECASE)
_DR_AND_HP = re.compile(r"\bDR ?/ ?HP:? ?([0-9]{1,5}) ?/ ?([0-9]{1,5})", re.IGNORECASE)
# DR that is not the shield's own: "Cover DR 9", "+1 DR", "DR 4 to the shield hand".
_DECOYS = re.compile(
    r"\bcover DR[:= ]*[0-9]+|[0-9]+ cover DR|(?<![\w])[+-][0-9]+ ?(?:DR|HP)\b"
    r"|\b(?:DR ?[0-9]+|[0-9]+ ?DR) (?:to|on|for|vs|against)\b",
    re.IGNORECASE,
)
_ALL_DEFENSES = re.compile(r"\b(?:db|defen[sc]e bonus|active defen[sc]es?)\b")
_SPECIAL_CASES = re.compile(r"\b(?:wall|formation|deflect|retreat\w*)\b")


def sounds_like_shield(name: str) -> bool:
    """Whether the name could be a shield's. That alone does not make it one."""
    return bool(_SHIELD_NAME.search(name))


def is_db(situation: str) -> bool:
    """Whether a conditional modifier is a plain DB, and not one for a shield wall or the like."""
    text = situation.casefold()
    named = all(defense in text for defense in ("dodge", "parr", "block"))
    return bool(named or _ALL_DEFENSES.search(text)) and not _SPECIAL_CASES.search(text)


def noted(stat: str, notes: str) -> int | None:
    """The DB, DR or HP that free text gives, as "DR 7", "DR30." or "40 HP"."""
    text = _DECOYS.sub(";", " ".join(notes.split()))
    if stat != "DB" and (both := _DR_AND_HP.search(text)):
        return int(both[1 if stat == "DR" else 2])
    sign = r"\+?" if stat == "DB" else ""
    after = rf"\b{stat} ?[:=]? ?{sign}([0-9]{{1,5}})(?![0-9%]| ?(?:D[BR]|HP)\b(?! ?[:=]? ?[0-9]))"
    before = rf"(?<![\w.])([0-9]{{1,5}}) ?{stat}\b"
    match = re.search(after, text, re.IGNORECASE) or re.search(before, text, re.IGNORECASE)
    return int(match[1]) if match else None


def stock_base(name: str) -> str | None:
    """The stock shield that a name such as "Fine Small Shield, Light" stands for."""
    if not sounds_like_shield(name):
        return None
    words = re.findall(r"[a-z]+", name.casefold())
    size = [word for word in words if word in ("small", "medium", "large")][:1]
    build = [word for word in words if word in ("light", "heavy")][:1]
    base = "-".join([*build, "cloak"] if "cloak" in words else size + build)
    return base if base in STOCK else None


def stock_db(name: str) -> int | None:
    """The DB of the stock shield that a name stands for."""
    base = stock_base(name)
    return STOCK[base].db if base else None


def skill_by_name(name: str, skills: dict[str, int], dx: int | None) -> int | None:
    """Skill with a shield whose own row gives none, by the book's defaults (B184, B220)."""
    words = name.casefold()
    wanted = "shield (buckler)" if "buckler" in words else "shield (shield)"
    kinds = ("shield", "shield (shield)", "shield (buckler)", "shield (force shield)")
    if "cloak" in words:
        penalties, from_dx = {"cloak": 0, "net": 4, **dict.fromkeys(kinds, 4)}, 5
    else:
        penalties, from_dx = {**dict.fromkeys(kinds, 2), "shield": 0, wanted: 0}, 4
    levels = [skills[skill] - penalty for skill, penalty in penalties.items() if skill in skills]
    return max(levels + ([] if dx is None else [dx - from_dx]), default=None)


def shield_tables(character: Character) -> list[dict[str, Any]]:
    """Every equipped shield, the best first."""
    tables = [_table(shield) for shield in sorted(character.shields, key=_merit, reverse=True)]
    if not tables:
        return []
    best, *spares = tables
    assumed = character.remarks.assumed
    if spares:
        assumed.append(
            Remark(
                f"Several shields are equipped, and {best['name']} is the best.",
                f"`use_shield` picks another shield: {listed(spare['name'] for spare in spares)}.",
            )
        )
    if best["sized_for"] != character.sm:
        resized = max(0, best["db"] + best["sized_for"] - character.sm)
        assumed.append(
            f"{best['name']} is taken as built for SM {best['sized_for']:+}. The sheet gives DB "
            f"{best['db']}; the size rule makes that DB {resized} at SM {character.sm:+}."
        )
    return tables


def _sized_for(shield: Shield) -> int:
    sizes = (_SIZED_FOR.search(plain_signs(text)) for text in (*shield.modifiers, shield.name))
    return next((int(size[1].replace(" ", "")) for size in sizes if size), 0)


def _merit(shield: Shield) -> tuple[int, int]:
    block = plain_defense(shield.skill or 0) + shield.block_bonus
    return shield.db + _sized_for(shield), block


def _table(shield: Shield) -> dict[str, Any]:
    base = stock_base(shield.name) if stock_db(shield.name) == shield.db else None
    iron = any(_IRON.search(text) for text in (shield.name, *shield.modifiers))
    return {
        "name": shield.name,
        "base": base,
        "db": shield.db,
        "dr": noted("DR", shield.notes),
        "hp": noted("HP", shield.notes) or None,
        "skill": shield.skill,
        "block_bonus": shield.block_bonus,
        "sized_for": _sized_for(shield),
        "buckler": shield.buckler or "buckler" in shield.name.casefold(),
        "iron": (iron and base is not None and "cloak" not in base) or None,
        "weight": shield.weight,
    }
