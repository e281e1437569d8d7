"""The house rules and rulings that the table has agreed on."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.remarks import Remark
from mantlet.errors import RuleError
from mantlet.gurps.house_rules import BOOK_DEFENSES, DESPERATE, Combined, combined
from mantlet.gurps.parts import HouseRule

ArticleRule = Literal["size", "posture", "relative-size", "shield-damage", "desperate"]
RuleId = Literal[ArticleRule, "critical-tables"]
HOUSE_RULES: tuple[RuleId, ...] = get_args(ArticleRule)  # these are on unless a scenario says
RULE_IDS: tuple[RuleId, ...] = get_args(RuleId)
FOURTH_EDITION_ONLY: tuple[RuleId, ...] = ("shield-damage", "desperate", "critical-tables")


class Rulings(Struct, frozen=True, rename="kebab"):
    """The rulings that a GM may change. Each is explained in the register under its id."""

    full_cover_attacks: bool = False
    forgo_in_any_posture: bool = True
    poor_grip: Literal["penalty", "forbid", "buckler"] = "penalty"
    breath_block: Literal["desperate", "any", "never"] = "desperate"
    desperate_parry_db: bool = False
    size_edge_both_ways: bool = False
    unready_on_success: bool = False
    large_area_eye: bool = False
    heroic_archer_moves: bool = False


class Detail(Struct, frozen=True, rename="kebab"):
    """Consequences that a fight tracks. The exact duel turns them off to keep its states few."""

    weapon_wear: bool = True
    crippling: bool = True
    falls: bool = True
    fumbles: bool = True
    battered_shields: bool = True
    death_rolls: bool = True
    rebounds: bool = True


# What rebounds on the attacker ties the two fighters' states together, so no table can keep it.
REBOUNDS = "rebounds"
DETAILS = tuple(name for name in Detail.__struct_encode_fields__ if name != REBOUNDS)


class Rules(Struct, frozen=True, cache_hash=True, tag="gurps", tag_field="game"):
    """The edition, the house rules that are on, and the rulings. With none on it is the book.

    `parts` holds those of the rules that are data, whose ids are in `on` too.
    """

    on: tuple[str, ...] = HOUSE_RULES
    rulings: Rulings = Rulings()
    edition: Literal[3, 4] = 4
    detail: Detail = Detail()
    parts: tuple[HouseRule, ...] = ()

    @property
    def house(self) -> Combined:
        """The defenses, and all else that rules as data decide."""
        return _house(self)

    @property
    def shields_are_struck(self) -> bool:
        """Whether damage is rolled for a blow that meets a shield by its DB or its cover."""
        return "shield-damage" in self.on or self.house.shield_as_armor

    def with_parts(self, parts: Iterable[HouseRule]) -> "Rules":
        """These rules, with other rules as data in place of their own."""
        by_id = {part.id: part for part in parts}
        fixed = (each for each in self.on if each in RULE_IDS)
        return replace(self, on=(*fixed, *by_id), parts=tuple(by_id.values()))


@lru_cache(maxsize=256)
def _house(rules: Rules) -> Combined:
    desperate, why_not = DESPERATE.defenses, ""
    if rules.edition == 3:
        why_not = "Desperate Defenses are fourth edition"
    elif DESPERATE.id not in rules.on:
        why_not = "the desperate rule is off"
    if rules.rulings.desperate_parry_db:
        desperate = tuple(replace(e, db_times=1) if e.family == "parry" else e for e in desperate)
    withdrawn: dict[str, str] = {each.id: why_not for each in desperate if why_not}
    return combined(rules.parts, BOOK_DEFENSES + desperate, withdrawn)


def require_fourth_edition(rules: Rules, wanted: str) -> None:
    """Refuse what the third edition's notes do not cover."""
    if rules.edition == 3:
        raise RuleError(
            Remark(
                f"{wanted} needs injury and shield damage, which are fourth edition.",
                "gurps3 gives the shield, the defense targets and the chance that a blow lands. "
                'Use system = "gurps".',
            ),
            "system",
        )
