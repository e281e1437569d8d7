"""The book's defenses, the Desperate Defenses, and what several house rules come to together."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod

from msgspec import Struct

from mantlet.engine.ledger import HOUSE_RULE, Ledger, Line
from mantlet.gurps.parts import (
    FAMILIES,
    DefenseRule,
    HouseRule,
    Occasion,
    Roll,
    RuleModifier,
)
from mantlet.gurps.status import Family

NO_DEFENSE = DefenseRule("none", "No defense", "dodge")
BOOK_DEFENSES = (
    DefenseRule("dodge", "Dodge", "dodge"),
    DefenseRule("block", "Block", "block"),
    DefenseRule("parry", "Parry", "parry"),
    DefenseRule("unarmed-parry", "Bare-handed Parry", "unarmed-parry"),
)
# It is a value and not a file, since the rules do no I/O and every GURPS scenario needs it.
DESPERATE = HouseRule(
    "desperate", "Desperate Defenses", source="Desperate Defenses",
    defenses=(
        DefenseRule(
            "desperate-block", "Desperate Block", "block", db_times=2, interposes=True,
            ruling="desperate-double-db",
        ),
        DefenseRule(
            "desperate-parry", "Desperate Parry", "parry", bonus=1, db_times=0, interposes=True,
            size_edge="instead", missiles=2, ruling="desperate-parry-db",
        ),
        DefenseRule(
            "desperate-unarmed", "Desperate Unarmed Parry", "unarmed-parry", db_times=0,
            interposes=True, size_edge="added", per_limb=1, ruling="desperate-parry-db",
        ),
    ),
)  # fmt: skip


class Combined(Struct, frozen=True):
    """All the house rules in play, as one.

    `defenses` holds every active defense, and `withdrawn` says why any is not on offer at all.
    `modifiers` are under the names of their rules, and `no_db` names the rule that takes DB from a
    family.
    """

    defenses: tuple[DefenseRule, ...]
    withdrawn: dict[str, str]
    modifiers: tuple[tuple[str, RuleModifier], ...]
    no_db: dict[Family, str]
    further_blocks: Line | None
    further_dodges: tuple[Line, ...]
    block_per_shield: bool
    shield_cover: bool
    shield_as_armor: bool
    shield_dr: int
    shield_hp_times: Fraction
    minds_location: bool

    def in_place_of(self, defense: DefenseRule, occasion: Occasion) -> DefenseRule | None:
        """Any defense that takes this one's place on this occasion."""
        rivals = (each for each in self.defenses if each.replaces == defense.id)
        return next((each for each in rivals if each.holds_on(occasion)), None)

    def lines(self, rolls: Iterable[Roll], occasion: Occasion, retreating: bool = False) -> Ledger:
        """What the modifiers add to these rolls."""
        return tuple(
            Line(HOUSE_RULE, each.amount, name)
            for name, each in self.modifiers
            if each.to in rolls and each.holds_on(occasion) and (retreating or not each.retreating)
        )


def combined(
    rules: tuple[HouseRule, ...], usual: tuple[DefenseRule, ...], withdrawn: dict[str, str]
) -> Combined:
    """These rules on top of the `usual` defenses. Of penalties for further Blocks, the least."""
    own = tuple(defense for rule in rules for defense in rule.defenses)
    modifiers = tuple((rule.name, modifier) for rule in rules for modifier in rule.modifiers)
    further = (
        Line(HOUSE_RULE, rule.further_blocks, rule.name)
        for rule in rules
        if rule.further_blocks is not None
    )
    return Combined(
        defenses=usual + own,
        withdrawn=withdrawn,
        modifiers=modifiers,
        no_db={f: rule.name for rule in rules for f in FAMILIES if f not in rule.db_counts_for},
        further_blocks=max(further, key=lambda line: line.amount, default=None),
        further_dodges=tuple(
            Line(HOUSE_RULE, rule.further_dodges, rule.name)
            for rule in rules
            if rule.further_dodges
        ),
        block_per_shield=any(rule.block_per_shield for rule in rules),
        shield_cover=any(rule.shield_cover for rule in rules),
        shield_as_armor=any(rule.shield_as_armor for rule in rules),
        shield_dr=sum(rule.shield_dr for rule in rules),
        shield_hp_times=prod((Fraction(str(r.shield_hp_times)) for r in rules), start=Fraction(1)),
        minds_location=any(each.location for each in (*own, *(m for _, m in modifiers))),
    )
