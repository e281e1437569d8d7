"""Rolls to resist a power, or what a hit carries (B241)."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from mantlet.engine.dice import Distribution
from mantlet.engine.effects import Dose, Immune, PowerEffect, dose_for_one
from mantlet.engine.ledger import Ledger, Line, nonzero, total
from mantlet.engine.play import Play, outcomes
from mantlet.gurps.body import is_major
from mantlet.gurps.checks import Check, roll_against, succeeds
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.model import Fighter
from mantlet.gurps.traits import having, ht_lines

_USUAL_WILL = 10
_RULE_OF_16 = 16


class Resisted(Struct, frozen=True):
    """A roll against the effect called `name`.

    In a Quick Contest it had to match the `caster`'s `margin`, at a skill that may be `capped`.
    """

    who: str
    name: str
    check: Check
    lines: Ledger
    resisted: bool
    margin: int | None = None
    capped: int | None = None
    caster: str = ""


class Rider(Struct, frozen=True, cache_hash=True):
    """What a hit carries, set against one fighter. `lines` sum to their roll to resist."""

    effect: PowerEffect
    by: str
    who: str
    lines: Ledger
    immune: bool
    hp: int


class RiderOdds(Struct, frozen=True):
    """Given a wound: the chance that its rider is not resisted, and the further injury."""

    p_effect: Fraction
    injury: Distribution[int]
    p_major: Fraction

    def p_major_wound(self, p_injury: Fraction, p_major: Fraction) -> Fraction:
        """The chance of a major wound with this rider, given the blow's own chances."""
        return p_major + (p_injury - p_major) * self.p_major


def will_line(fighter: Fighter) -> Line:
    """The fighter's Will."""
    return (
        Line("will", _USUAL_WILL, "assumed") if fighter.will is None else Line("will", fighter.will)
    )


def resistance(
    fighter: Fighter, save: str | None, modifier: int = 0, spell: bool = False
) -> Ledger:
    """The lines that sum to a roll of `ht` or `will` to resist something. With neither, none."""
    if save is None:
        return ()
    lines = ht_lines(fighter.ht, fighter.traits, "save") if save == "ht" else (will_line(fighter),)
    if spell and (warded := having(fighter.traits, "resists-magic")):
        lines += (Line(warded.id, warded.level),)
    lines += nonzero(Line("save-modifier", modifier))
    return lines + STOCK.lines(fighter.status.conditions, "save")


def saves(who: str, name: str, lines: Ledger, play: Play) -> bool:
    """Make a plain roll to resist, if there is one."""
    if not lines:
        return False
    check = roll_against(play, "save", who, total(lines), of=name)
    play.note(Resisted(who, name, check, lines, check.passed))
    return check.passed


def wins_contest(who: str, name: str, lines: Ledger, caster: str, cast: Check, play: Play) -> bool:
    """Resist a spell that was `cast` so. A tie resists, and the Rule of 16 holds (B349)."""
    score = total(lines)
    skill = min(cast.target, max(_RULE_OF_16, score))
    margin = skill - cast.roll
    roll = roll_against(play, "save", who, score - margin, score, of=name).roll
    resisted = roll <= score - margin and succeeds(roll, score)
    capped = skill if skill < cast.target else None
    play.note(Resisted(who, name, Check(score, roll), lines, resisted, margin, capped, caster))
    return resisted


def rider_on(fighter: Fighter, effect: PowerEffect, by: str) -> Rider:
    """What a hit by someone carries, as this fighter meets it."""
    lines = resistance(fighter, effect.save, effect.save_modifier)
    return Rider(effect, by, fighter.name, lines, effect.passes_by(fighter.immune), fighter.hp)


def roll_rider(rider: Rider, play: Play) -> tuple[bool, Dose | None]:
    """Whether a rider takes in full, and what the fighter gets of it."""
    effect = rider.effect
    if rider.immune:
        play.note(Immune(rider.who, effect.name))
        return False, None
    resisted = saves(rider.who, effect.name, rider.lines, play)
    return not resisted, dose_for_one(effect, resisted, rider.by, rider.who, play)


@lru_cache(maxsize=256)
def rider_odds(rider: Rider) -> RiderOdds:
    """The exact odds of a rider."""
    ends = outcomes(lambda play: roll_rider(rider, play))
    injury = ends.map(lambda end: end[1].damage if end[1] else 0)
    p_major = injury.mean(lambda amount: is_major(amount, rider.hp))
    return RiderOdds(ends.mean(lambda end: end[0]), injury, p_major)
