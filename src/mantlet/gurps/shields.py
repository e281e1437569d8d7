"""The shield in these hands: its effective DB, and what its size costs the bearer."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.ledger import Ledger, Line, nonzero, total
from mantlet.gurps.model import MELEE, Fighter, Shield
from mantlet.gurps.parts import Stance
from mantlet.gurps.postures import POSTURE_TABLE, posture_of
from mantlet.gurps.rules import Rules

CLUMSY_DB = 3
HAMPERING_DB = 4
FULL_COVER_DB = 5


class Wielded(Struct, frozen=True):
    """A shield as one fighter holds it now. The default is no shield.

    `handling` bears on Shield skill alone, `combat` on every combat skill and on Vision, and
    `melee` on melee attacks alone. `useless` says why the shield does nothing, if so.
    """

    db_lines: Ledger = ()
    db: int = 0
    shield_sm: int = 0
    handling: Ledger = ()
    combat: Ledger = ()
    melee: Ledger = ()
    dodge: Ledger = ()
    full_cover: bool = False
    can_defend: bool = True
    can_attack: bool = True
    can_bash: bool = False
    can_rush: bool = False
    useless: str = "no shield"
    rulings: tuple[str, ...] = ()

    @property
    def shield_skill(self) -> int:
        """Every modifier to Shield skill."""
        return total(self.handling + self.combat)

    @property
    def melee_attack(self) -> int:
        """The shield's own drawback to melee attacks."""
        return total(self.combat + self.melee)

    @property
    def vision(self) -> int:
        """The shield's drawback to Vision rolls. Full cover allows none at all."""
        return total(self.combat)


def shield_sm(db: int, sized_for: int = 0, edition: int = 4) -> int:
    """The shield's own SM as a target. `db` is as listed: PD in the third edition."""
    return db + sized_for - (5 if edition == 3 else 4)


def shield_of(fighter: Fighter, rules: Rules) -> Shield | None:
    """The fighter's shield, with the DR and HP that house rules give it."""
    return under_rules(fighter.shield, rules) if fighter.shield and rules.parts else fighter.shield


def under_rules(shield: Shield, rules: Rules) -> Shield:
    """A shield with the DR and HP that house rules give it."""
    house = rules.house
    dr, hp = max(0, shield.dr + house.shield_dr), ceil(shield.hp * house.shield_hp_times)
    return replace(shield, dr=dr, hp=hp)


def stance_of(fighter: Fighter, held: Wielded, rules: Rules) -> Stance:
    """How the fighter stands, as far as a house rule may ask."""
    in_wall = fighter.status.post is not None
    return Stance(posture_of(fighter, rules), None if held.useless else held.db, in_wall)


def wield(fighter: Fighter, rules: Rules) -> Wielded:
    """What the fighter's shield gives and costs, at the fighter's size and posture."""
    shield, free = fighter.shield, posture_of(fighter, rules) != "hunkered"
    if shield is None:
        return Wielded(can_defend=free, can_attack=free)
    own_sm = shield_sm(shield.db, shield.sized_for, rules.edition)
    if useless := _why_useless(fighter, shield, rules):
        return Wielded(shield_sm=own_sm, can_defend=free, can_attack=free, useless=useless)

    sized = "size" in rules.on
    db_lines, rulings = _db_lines(fighter, shield, rules)
    raw = total(db_lines)
    too_small = sized and raw < 0
    grip = _grip(fighter, shield, rules)
    row = raw - (rules.edition == 3)  # PD runs one higher than DB
    row = row if sized else min(row, CLUMSY_DB)
    full_cover, trained = row >= FULL_COVER_DB, fighter.shield_wall_training
    can_attack = free and (not full_cover or rules.rulings.full_cover_attacks)
    can_bash = can_attack and not too_small and not fighter.status.shield_arm_crippled
    as_buckler = shield.buckler or any(line.rule == "grip-as-buckler" for line in grip)

    combat = melee = dodge = nonzero()
    if row == CLUMSY_DB:
        melee = (Line("large-shield", -2, off="Shield-Wall Training" if trained else ""),)
    elif row == HAMPERING_DB:
        eased = "with Shield-Wall Training" if trained else ""
        combat = (Line("huge-shield", -1 if trained else -2, eased),)
        dodge = (Line("huge-shield", -1),)
        rulings += ("db4-replaces-db3",)
    elif full_cover:
        rulings += ("full-cover-no-defense", "full-cover-attacks")
    return Wielded(
        db_lines=db_lines + ((Line("db-floor", -raw),) if raw < 0 else ()),
        db=max(0, raw),
        shield_sm=own_sm,
        handling=((Line("small-shield", raw),) if too_small else ()) + grip,
        combat=combat,
        melee=melee,
        dodge=dodge,
        full_cover=full_cover,
        can_defend=free and not full_cover,
        can_attack=can_attack,
        can_bash=can_bash,
        can_rush=can_bash and not as_buckler,
        useless="",
        rulings=rulings + (("poor-grip",) if grip else ()),
    )


def _why_useless(fighter: Fighter, shield: Shield, rules: Rules) -> str:
    if (state := fighter.status.shield.state) != "ready":
        return f"the shield is {state}"
    if (weapon := fighter.in_both_hands) and weapon.kind not in MELEE:
        return f"both hands are on the {weapon.item}"
    if rules.rulings.poor_grip == "forbid" and _grip(fighter, shield, rules):
        return "the shield's grip does not fit"
    return ""


def _grip(fighter: Fighter, shield: Shield, rules: Rules) -> Ledger:
    if "size" not in rules.on or shield.grip_sm is None or shield.grip_sm == fighter.sm:
        return ()
    if rules.rulings.poor_grip == "buckler" and shield.grip_sm < fighter.sm and not shield.buckler:
        return (Line("grip-as-buckler", -2),)
    return (Line("grip", -2 * abs(shield.grip_sm - fighter.sm), f"for SM {shield.grip_sm:+}"),)


def _db_lines(fighter: Fighter, shield: Shield, rules: Rules) -> tuple[Ledger, tuple[str, ...]]:
    """The terms of the raw DB, and the rulings behind them."""
    no_size = "" if "size" in rules.on else "the size rule is off"
    lines = (
        Line("listed-db", shield.db),
        *nonzero(
            Line("built-for", shield.sized_for, f"{shield.sized_for:+}", no_size),
            Line("wielder-size", -fighter.sm, f"{fighter.sm:+}", no_size),
            Line("crippled-shield-arm", -fighter.status.shield_arm_crippled),
        ),
    )
    status, posture = fighter.status, posture_of(fighter, rules)
    bonus = POSTURE_TABLE[posture].db
    may_forgo = posture == "crouching" or (
        posture != "hunkered" and rules.rulings.forgo_in_any_posture
    )
    off, ruling = "", ""
    if "posture" not in rules.on:
        off = "the posture rule is off"
    elif posture == "crawling":
        ruling = "crawling-no-bonus"
    elif bonus and (status.fallen or status.dazed):
        off, ruling = "not behind the shield", "fallen-not-behind"
    elif bonus and not status.behind_shield:
        off = "forgone" if may_forgo else ""
        ruling = "" if posture == "crouching" else "forgo-in-any-posture"
    elif bonus and total(lines) < 0:
        ruling = "posture-lifts-db"
    return lines + nonzero(Line("posture-db", bonus, posture, off)), (ruling,) if ruling else ()
