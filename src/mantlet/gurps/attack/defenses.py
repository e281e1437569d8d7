"""Which defenses are on offer against a blow, and the number that each must roll."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.conditions import own_lines
from mantlet.engine.ledger import HOUSE_RULE, Ledger, Line, gm_lines, nonzero, rulings_if, total
from mantlet.gurps.attack.declare import Blow
from mantlet.gurps.attack.options import option_lines, retreat_line
from mantlet.gurps.attack.weapons import why_unusable
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.damage_dice import basic_lift
from mantlet.gurps.house_rules import NO_DEFENSE
from mantlet.gurps.model import (
    BARE_HANDS,
    DefenseId,
    DefenseOption,
    Fighter,
    Kind,
    Limb,
    Weapon,
)
from mantlet.gurps.parts import DefenseRule
from mantlet.gurps.postures import POSTURE_TABLE, posture_of
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import Wielded, stance_of
from mantlet.gurps.status import ALL_OUT_ATTACKS, Family
from mantlet.gurps.traits import eased

_PARRY: dict[Kind, int] = {"swing": 0, "thrust": 0, "unarmed": 0, "thrown": -1, "thrown-small": -2}
_MISSILE_PARRY: dict[Kind, int] = {"thrown": 4, "thrown-small": 2, "arrow": 0, "bolt": -2}
_MEETS_A_SWING = frozenset({"judo", "karate"})
_RETREATS_WELL = frozenset({"boxing", "judo", "karate"})
_AS_COVER = "it counts as cover, against the attack roll"


class Offer(Struct, frozen=True):
    """A defense that may be tried.

    A success by no more than `db` strikes the shield. `breaks_on` is the chance in 6 that a
    parried weapon breaks the parrying one. It is `increased` by an All-Out Defense. `options`
    are those besides a retreat that it uses, and `acrobatics` is the roll that comes first.
    `rule` is the defense as it is declared.
    """

    defense: DefenseId
    lines: Ledger = ()
    db: int = 0
    breaks_on: int = 0
    retreats: bool = False
    limb: Limb = "arm"
    rulings: tuple[str, ...] = ()
    increased: bool = False
    options: tuple[DefenseOption, ...] = ()
    acrobatics: Ledger = ()
    rule: DefenseRule = NO_DEFENSE

    @property
    def target(self) -> int:
        """The number to roll at or under."""
        return total(self.lines)

    def without_effort(self) -> "Offer":
        """This defense as a second one, since a Feverish Defense helps only the first."""
        lines = tuple(line for line in self.lines if line.rule != "feverish")
        return replace(self, lines=lines, options=tuple(o for o in self.options if o != "feverish"))


class Refusal(Struct, frozen=True):
    """A defense that may not be tried, and why."""

    defense: DefenseId
    reason: str


class _NotOnOfferError(Exception):
    """Raised with the reason, from however deep it is found."""


def _unless(condition: object, reason: str) -> None:
    if condition:
        raise _NotOnOfferError(reason)


def why_no_db(blow: Blow, rules: Rules) -> str:
    """Why a shield's DB would not count against this blow, or nothing if it would."""
    if blow.attack.direction not in ("front", "shield-side"):
        return "the shield does not face this way"
    if blow.attack.location == "shield":
        return "the shield is the target"
    if blow.kind == "bullet" and rules.edition == 4 and not rules.shields_are_struck:
        return "against bullets it needs the rule for damage to shields"
    return ""


def _bonus_or_edge(rule: DefenseRule, bonus: int, edge: int, detail: str = "") -> Ledger:
    """A defense's bonus, and as much of an edge in size as counts for it."""
    edge = max(0, edge) if rule.size_edge else 0
    if rule.size_edge == "instead":
        bonus, edge = (0, edge) if edge > max(0, bonus) else (bonus, 0)
    return nonzero(_own_line(rule, bonus, detail), Line("size-edge", edge)) if bonus or edge else ()


def _own_line(rule: DefenseRule, amount: int, detail: str = "", off: str = "") -> Line:
    """A line that a defense adds. The register has entries only for the article's."""
    if rule.ruling:
        return Line(rule.id, amount, detail, off)
    return Line(HOUSE_RULE, amount, f"{rule.name} ({detail})" if detail else rule.name, off)


class Defender:
    """One fighter facing one blow."""

    def __init__(self, fighter: Fighter, held: Wielded, blow: Blow, rules: Rules) -> None:
        self.fighter, self.status, self.held = fighter, fighter.status, held
        self.blow, self.attack, self.rules = blow, blow.attack, rules
        self.posture, self.house = posture_of(fighter, rules), rules.house
        self.shield_is_cover = blow.attack.shield_cover or self.house.shield_cover
        self.occasion = blow.occasion(stance_of(fighter, held, rules)) if rules.parts else None

    def consider_all(self) -> tuple[tuple[Offer, ...], tuple[Refusal, ...]]:
        """The defenses on offer, starting with none at all; and those that are not."""
        offers, refusals = [Offer("none", self._passive_lines())], []
        for rule in self.house.defenses:
            if isinstance(considered := self.consider(rule), Offer):
                offers.append(considered)
            else:
                refusals.append(considered)
        return tuple(offers), tuple(refusals)

    def consider(self, rule: DefenseRule) -> Offer | Refusal:
        """This defense with its ledger, or the reason that it is not on offer."""
        if reason := self.house.withdrawn.get(rule.id):
            return Refusal(rule.id, reason)
        try:
            self._check_able(rule)
            if rule.like == "dodge":
                return self._dodge(rule)
            if rule.like == "block":
                return self._block(rule)
            return self._armed_parry(rule) if rule.like == "parry" else self._bare_parry(rule)
        except _NotOnOfferError as reason:
            return Refusal(rule.id, str(reason))

    def _check_able(self, rule: DefenseRule) -> None:
        _unless(self.status.out, f"the defender is {self.status.out}")
        if helpless := STOCK.having(self.status.conditions, "helpless"):
            raise _NotOnOfferError(f"the defender is {helpless.name}")
        _unless(rule.like != "dodge" and self.status.has("blind"), "the blind can only dodge")
        _unless(self.attack.direction == "rear", "there is no defense from the rear")
        _unless(self.posture == "hunkered", "there is no defense while hunkered")
        _unless(self.held.full_cover, "there is no defense behind full cover")
        _unless(self.status.maneuver in ALL_OUT_ATTACKS, "no defense after an All-Out Attack")
        if self.attack.location == "shield":
            is_plain = rule.family != "parry" and not rule.interposes
            _unless(not is_plain, "only a Dodge or Block guards the shield")
        if self.occasion:
            if other := self.house.in_place_of(rule, self.occasion):
                raise _NotOnOfferError(f"{other.name} takes its place")
            _unless(not rule.holds_on(self.occasion), "its rule does not allow it here")
            _unless(rule.cost and not self.fighter.full_fp, "there are no FP to spend")

    def _dodge(self, rule: DefenseRule) -> Offer:
        fighter = self.fighter
        if fighter.dodge is None:
            raise _NotOnOfferError("no Dodge score is given")
        lines: Ledger = (Line("dodge", fighter.dodge),)
        if fighter.reeling and self.rules.edition == 4:
            lines += nonzero(Line("reeling", -(total(lines) // 2)))
        if fighter.very_tired:
            lines += nonzero(Line("very-tired", -(total(lines) // 2)))
        if made := self.status.dodges:
            lines += tuple(replace(e, amount=e.amount * made) for e in self.house.further_dodges)
        return self._offer(rule, lines + self.held.dodge + self._bonus(rule), retreat=3)

    def _block(self, rule: DefenseRule) -> Offer:
        shield, kind = self.fighter.shield, self.blow.kind
        if shield is None or self.held.useless:
            raise _NotOnOfferError(self.held.useless)
        if shield.skill is None:
            raise _NotOnOfferError("no Shield skill is given")
        _unless(self.status.shield_arm_crippled, "the shield arm is crippled")
        _unless(self.attack.direction == "weapon-side", "the shield is on the other side")
        _unless(kind == "bullet", "a bullet cannot be blocked")
        if kind == "breath":
            allowed = self.rules.rulings.breath_block
            _unless(allowed == "never", "breath cannot be blocked")
            is_plain = allowed == "desperate" and not rule.interposes
            _unless(is_plain, "only a Desperate Block meets breath")
        second = self.fighter.second_shield if self.house.block_per_shield else None
        made = self.status.blocked + self.status.more_blocks
        further = self._further_block(made - (second is not None)) if made else ()
        skill = second.skill if second and second.skill is not None and made == 1 else shield.skill
        lines = self._from_skill("block", skill, self.held.handling + self.held.combat) + further
        lines += nonzero(
            Line("enhanced", shield.block_bonus), Line("flail", -2 if self.blow.weapon.flail else 0)
        )
        rulings = rulings_if(
            {"breath-block": kind == "breath", rule.ruling: rule.ruling, "second-shield": second}
        )
        return self._offer(rule, lines + self._bonus(rule), rulings=rulings)

    def _further_block(self, nth: int) -> Ledger:
        """The penalty for a Block that is so many past those that the turn gives."""
        if not nth:
            return ()
        if (each := self.house.further_blocks) is None:
            raise _NotOnOfferError("this turn's Block is used")
        return nonzero(replace(each, amount=each.amount * nth))

    def _armed_parry(self, rule: DefenseRule) -> Offer:
        weapon, kind = self.fighter.parrying_weapon, self.blow.kind
        if weapon is None or weapon.skill is None:
            raise _NotOnOfferError("no weapon that can parry is in hand")
        missile = rule.missiles is not None and kind in _MISSILE_PARRY
        _unless(kind not in _PARRY and not missile, f"no parry meets this kind of attack ({kind})")
        unusable = why_unusable(self.fighter, weapon)
        _unless(unusable, unusable)
        far_side = self.attack.direction == "shield-side" and not weapon.two_handed
        _unless(far_side, "the weapon is on the other side")
        _unless(self.status.swung == weapon.item, "an unbalanced weapon has attacked this turn")
        too_light = self.blow.weapon.flail and (weapon.fencing or weapon.knife)
        _unless(too_light, "fencing weapons and knives cannot parry a flail")
        self._check_can_parry(hands=2 if weapon.two_handed else 1)

        lines = self._from_skill("parry", weapon.skill, self.held.combat) + nonzero(
            Line("weapon-parry", weapon.parry or 0, weapon.item),
            Line("enhanced", weapon.parry_bonus),
            Line("missile-parry", _MISSILE_PARRY[kind], kind)
            if missile
            else Line("parry-kind", _PARRY[kind], kind),
            *self._parry_penalties(weapon.item, -2 if weapon.fencing else -4),
        )
        retreat, breaks_on = 3 if weapon.fencing else 1, self._breaks_on(weapon)
        edge = self._weapon_edge(weapon) if rule.size_edge else 0
        least = rule.missiles or 0 if missile and weapon.reach >= 1 else rule.bonus
        counted = abs(edge) if self.rules.rulings.size_edge_both_ways else edge
        lines += _bonus_or_edge(rule, least, counted, "which can meet a missile" if missile else "")
        rulings = rulings_if(
            {
                "size-edge-both-ways": rule.size_edge and -edge > least,
                "heavy-desperate": rule.interposes and breaks_on,
            }
        )
        return self._offer(
            rule, lines, retreat, 0 if rule.interposes else breaks_on, "arm", rulings
        )

    def _bare_parry(self, rule: DefenseRule) -> Offer:
        unarmed, kind, status = self.fighter.unarmed, self.blow.kind, self.status
        if unarmed is None:
            raise _NotOnOfferError("no DX or unarmed skill is given")
        _unless(kind not in _PARRY, f"bare limbs cannot meet this kind of attack ({kind})")
        arms = 2 - status.weapon_arm_crippled - status.shield_arm_crippled
        _unless(not arms, "both arms are crippled")
        hand = self.fighter.empty_hand
        _unless(not (hand or rule.interposes), "neither hand is empty")
        self._check_can_parry(hands=1)
        awkward = kind == "swing" and unarmed.style not in _MEETS_A_SWING
        lines = self._from_skill("parry", unarmed.skill, self.held.combat) + nonzero(
            Line("enhanced", unarmed.parry_bonus),
            Line("parry-kind", -3 if awkward else _PARRY[kind], kind),
            *self._parry_penalties(BARE_HANDS, -4),
        )
        retreat = 3 if unarmed.style in _RETREATS_WELL else 1
        if hand and not rule.interposes:
            return self._offer(rule, lines + self._bonus(rule), retreat, limb=hand)
        limb: Limb = "shield-arm" if status.weapon_arm_crippled else "arm"
        sitting = self.posture == "sitting"
        with_legs = self.attack.limbs > 2 or self.attack.limb == "leg"
        _unless(with_legs and not sitting, "legs can parry only while sitting")
        legs = max(0, 2 - status.useless.count("leg")) if sitting else 0
        lines += self._bonus(rule, limbs=min(self.attack.limbs, arms + legs))
        limb = limb if self.attack.limb == "arm" else self.attack.limb
        if limb == self.attack.location and limb != "leg" and arms == 2:
            limb = "shield-arm" if limb == "arm" else "arm"  # an arm cannot cover itself
        rulings = ("limb-takes-hit",) if hand else ("limb-takes-hit", "full-hands")
        return self._offer(rule, lines, retreat, limb=limb, rulings=rulings)

    def _bonus(self, rule: DefenseRule, limbs: int = 0) -> Ledger:
        """What a defense adds of its own, where the fighters' sizes give any edge."""
        bonus = rule.bonus + rule.per_limb * limbs
        if not (bonus or rule.size_edge):
            return ()
        return _bonus_or_edge(rule, bonus, self.fighter.sm - self.blow.sm)

    def _check_can_parry(self, hands: int) -> None:
        _unless(self.status.maneuver == "move-and-attack", "no parry after a Move and Attack")
        if self.blow.weight is not None and self.fighter.st is not None:
            too_heavy = self.blow.weight > basic_lift(self.fighter.st) * hands
            _unless(too_heavy, "the attack is too heavy for the defender's Basic Lift")

    def _parry_penalties(self, item: str, each: int) -> Ledger:
        return (
            Line("flail", -4 if self.blow.weapon.flail else 0),
            *eased(
                self.fighter.traits, Line("further-parry", each * self.status.parried.count(item))
            ),
        )

    def _breaks_on(self, weapon: Weapon) -> int:
        if not (self.blow.weight and weapon.weight):
            return 0
        multiple = Fraction(str(self.blow.weight)) // Fraction(str(weapon.weight))
        return multiple - 1 if multiple >= 3 else 0

    def _weapon_edge(self, weapon: Weapon) -> int:
        theirs = self.blow.weapon.sized_for
        mine = self.fighter.sm if weapon.sized_for is None else weapon.sized_for
        return mine - (self.blow.sm if theirs is None else theirs)

    def _from_skill(self, rule: str, skill: int, modifiers: Ledger) -> Ledger:
        """A score from a skill. Each penalty falls on the skill, and shows as what it costs."""
        lines = [Line(rule, (3 if self.rules.edition == 4 else 0) + skill // 2, f"skill {skill}")]
        for line in modifiers:
            cost = (skill + line.amount) // 2 - skill // 2
            lines.append(Line(line.rule, cost, f"{line.amount:+} to skill"))
            skill += line.amount
        return (*lines, *nonzero(Line("combat-reflexes", int(self.fighter.combat_reflexes))))

    def _offer(
        self,
        rule: DefenseRule,
        lines: Ledger,
        retreat: int = 1,
        breaks_on: int = 0,
        limb: Limb = "arm",
        rulings: tuple[str, ...] = (),
    ) -> Offer:
        """Add what every active defense shares."""
        attack, status = self.attack, self.status
        db = self._db_line()
        if rule.db_times != 1 or rule.ruling or self.house.no_db:
            db, db_rulings = self._db_for(rule, db)
            rulings += db_rulings
        ground_given, retreats = retreat_line(self.fighter, self.blow, self.rules, retreat)
        increased = status.maneuver == "all-out-defense"
        if increased and status.increased is None:
            rulings += ("increased-first-tried",)
        elif increased:
            increased = status.increased == rule.family
        lines += nonzero(
            db,
            Line("armor-pd", self.fighter.pd if self.rules.edition == 3 else 0),
            Line("own-posture", POSTURE_TABLE[self.posture].defense, self.posture),
            Line("side", 0 if attack.direction == "front" else -2),
            ground_given,
            Line("all-out-defense", 2 if increased else 0),
            Line("stunned" if status.stunned else "recovering", -4 if status.dazed else 0),
            Line("deceptive", -attack.deceptive),
            *gm_lines(attack.modifiers, "defense"),
            *own_lines(self.blow.feints, "defense", against=self.fighter.name),
        )
        if status.conditions:
            lines += self._condition_lines(rule.family)
        if status.post and (shield := self.fighter.shield) and not self.held.useless:
            lines += nonzero(Line("wall", shield.wall_bonus))
        if self.occasion:
            is_retreating = bool(ground_given.amount and not ground_given.off)
            lines += self.house.lines(("defense", rule.family), self.occasion, is_retreating)
        if self.blow.is_dual_attack_on(self.fighter.name):
            lines += (Line("dual-weapon", -1),)
        by_db = 0 if rule.interposes or db.off else db.amount
        offer = Offer(
            rule.id, lines, by_db, breaks_on, retreats, limb, rulings, increased, rule=rule
        )
        if attack.feverish or attack.acrobatic or attack.drop:
            dodges = rule.like == "dodge"
            added, options, acrobatics = option_lines(self.fighter, self.blow, self.rules, dodges)
            return replace(offer, lines=lines + added, options=options, acrobatics=acrobatics)
        return offer

    def _db_for(self, rule: DefenseRule, db: Line) -> tuple[Line, tuple[str, ...]]:
        """DB as this defense counts it, and the rulings on that."""
        times = rule.db_times
        if taken_by := self.house.no_db.get(rule.family):
            return replace(db, off=db.off or f"{taken_by} takes it away"), ()
        if times > 1 and db.off == _AS_COVER:  # it has counted once already
            often = "once" if times == 2 else f"{times - 1} times"
            line = Line("db", db.amount * (times - 1), f"{often}, as it is cover too")
            return line, ("cover-desperate",)
        if times > 1:
            figures = f"{times} x {'' if rule.ruling else 'DB '}{db.amount}"
            return _own_line(rule, times * db.amount, figures, db.off), ()
        if db.off or not db.amount:
            return db, ()
        what = "a desperate parry" if rule.ruling else rule.name
        db = db if times else Line("db", db.amount, off=f"{what} adds no DB")
        return db, (rule.ruling,) if rule.ruling else ()

    def _condition_lines(self, family: Family) -> Ledger:
        """What conditions add. Their DB is no shield's, so no blow strikes it."""
        conditions = self.status.conditions
        faces = self.attack.direction in ("front", "shield-side")
        off = "" if faces else "it does not face this way"
        return (
            *STOCK.lines(conditions, "defense"),
            *nonzero(*(Line(e.id, e.defenses.get(family, 0)) for e in STOCK.among(conditions))),
            *(replace(line, off=off) for line in STOCK.lines(conditions, "db")),
        )

    def _db_line(self) -> Line:
        off = why_no_db(self.blow, self.rules) or (_AS_COVER if self.shield_is_cover else "")
        shield, db = self.fighter.shield, self.held.db
        changed = f"listed {shield.db}, {db} as held" if shield and shield.db != db else ""
        return Line("db" if self.rules.edition == 4 else "shield-pd", db, changed, off)

    def _passive_lines(self) -> Ledger:
        if self.rules.edition == 4 or self.attack.location == "shield":
            return ()
        return nonzero(Line("armor-pd", self.fighter.pd), self._db_line())
