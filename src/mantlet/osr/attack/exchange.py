"""One attack set against its target, with every number known and no die yet rolled."""

from msgspec import Struct

from mantlet.engine.dice import Dice
from mantlet.engine.ledger import Ledger, total
from mantlet.osr.attack.declare import Blow
from mantlet.osr.effects import Rider
from mantlet.osr.model import Material
from mantlet.osr.rules import Rules

BARRIER = "barrier"


class StopRoll(Struct, frozen=True):
    """A die that cancels the hit. `by` is the shield or barrier that gives it.

    It stops the hit on `at_or_under` of its faces: the lowest, unless it is a save that must roll
    `high`. The faces in `breaks` destroy the shield.
    """

    rule: str
    by: str
    die: int
    at_or_under: int
    attacker_rolls: bool = False
    is_save: bool = False
    high: bool = False
    breaks: tuple[int, ...] = ()

    @property
    def stops(self) -> range:
        """The faces that stop the hit."""
        first = self.die + 1 - self.at_or_under if self.high else 1
        return range(first, first + self.at_or_under)


class ActiveBlock(Struct, frozen=True):
    """A block, for which the defender gives up an attack. Their policy tries a `usual` one."""

    rule: str
    bonus: int
    ac: int
    usual: bool


class Reduction(Struct, frozen=True):
    """Dice that are taken off the damage, or if `whole` cancel any damage that they beat."""

    rule: str
    dice: Dice
    whole: bool = False
    shrinks: bool = False
    breaks_on: int = 0


class Frailty(Struct, frozen=True):
    """What a shield can take: hits stopped or reduced, hit points, and one hit's damage.

    0 is no limit.
    """

    hits: int = 0
    hp: int = 0
    most_damage: int = 0

    @property
    def needs_damage_roll(self) -> bool:
        """Whether damage is rolled even for a hit that the shield stops."""
        return bool(self.hp or self.most_damage)


class Sacrifice(Struct, frozen=True):
    """A way to cancel a hit once its damage is known. It takes so many `to_destroy` the shield.

    With 0 it costs the shield nothing. A shield `survives_on` this on a d6, and that one is free.
    """

    to_destroy: int = 1
    survives_on: int = 0


class Exchange(Struct, frozen=True, cache_hash=True):
    """One attack, ready to roll. `idle` says why the shield does nothing or less, if so.

    One that `keeps_ac` is idle only after a hit. A hit that it meets adds to `hit_counters`.
    A `sure_hit` needs no roll, and one that `slays` kills. It is `harmless` if the defender is hurt
    only by that material.
    """

    blow: Blow
    rules: Rules
    attack_lines: Ledger
    ac_lines: Ledger
    save: int | None
    save_lines: Ledger
    ac_dice: tuple[tuple[str, Dice], ...] = ()
    stops: tuple[StopRoll, ...] = ()
    block_on_offer: ActiveBlock | None = None
    counts_a_use: bool = False
    sacrifice: Sacrifice | None = None
    idle: str = ""
    rulings: tuple[str, ...] = ()
    defender: str = ""
    reductions: tuple[Reduction, ...] = ()
    frailty: Frailty = Frailty()
    hit_counters: tuple[str, ...] = ()
    keeps_ac: bool = False
    sure_hit: bool = False
    slays: bool = False
    harmless: Material | None = None
    rider: Rider | None = None

    @property
    def rolls_to_hit(self) -> bool:
        """Whether it takes an attack roll."""
        return self.blow.rolls_to_hit and not self.sure_hit

    @property
    def may_sacrifice(self) -> bool:
        """Whether the bearer may cancel the hit once its damage is known."""
        return self.sacrifice is not None

    @property
    def survives_on(self) -> int:
        """What a sacrificed shield survives on, on a d6."""
        return self.sacrifice.survives_on if self.sacrifice else 0

    @property
    def counts_a_hit(self) -> bool:
        """Whether the shield can meet only so many hits."""
        return bool(self.hit_counters)

    @property
    def block(self) -> ActiveBlock | None:
        """The block that the defender's policy tries, against a hit that it could stop."""
        return self.block_on_offer if self.block_on_offer and self.block_on_offer.usual else None

    @property
    def save_target(self) -> int | None:
        """The number that the save is rolled against, if there is one."""
        if self.save is None:
            return None
        return self.rules.base.save_target(self.save, total(self.save_lines))
