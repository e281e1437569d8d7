"""The GURPS part of a comparison: rule sets, shields, postures and policies."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import TypeVar

from msgspec.structs import replace

from mantlet.engine.dice import Distribution, RandomDice
from mantlet.engine.play import Play, outcomes
from mantlet.engine.remarks import unknown_id
from mantlet.errors import blame
from mantlet.gurps.attack.damage import Landing, harms
from mantlet.gurps.attack.odds import defense_odds
from mantlet.gurps.attack.rolls import defend, roll_attack
from mantlet.gurps.attack.to_hit import Exchange
from mantlet.gurps.catalog import STOCK, build_shield
from mantlet.gurps.damage_dice import parse_damage
from mantlet.gurps.model import MELEE, DefenseId, Fighter, Policy, Shield
from mantlet.gurps.parts import HouseRule
from mantlet.gurps.rules import HOUSE_RULES, RULE_IDS, Rules, require_fourth_edition
from mantlet.gurps.shields import wield
from mantlet.gurps.status import Posture, Wear
from mantlet.lab.compare.bouts import Change, Programme, unchanged
from mantlet.lab.compare.gurps_house_rules import house_rule_options, tracked
from mantlet.lab.compare.gurps_ranks import FOR_A_PARTY, RanksOptions
from mantlet.lab.compare.gurps_verdict import GurpsVerdict
from mantlet.lab.compare.protocol import Option, Verdict
from mantlet.lab.compare.rows import (
    AS_GIVEN,
    BASELINE,
    BOOK,
    DESPERATE,
    EVERY_RULE,
    HOUSE,
    NO_SHIELD,
    TWO_HANDED,
    Row,
    named,
    weighted,
)
from mantlet.lab.tactics.gurps import GurpsTactics
from mantlet.lab.tactics.protocol import open_and_send
from mantlet.narration.rules import rule_name, rules_in_force
from mantlet.narration.words import listed, percentage
from mantlet.readers.overrides import rule_ids
from mantlet.scenario import GurpsScenario

T = TypeVar("T", bound=str)
NEITHER = "nobody desperate"
GROUPS = (DESPERATE, "rules", "shields", "postures", "policies")
_KEYWORDS = (*GROUPS, HOUSE, *FOR_A_PARTY)
TWO_HANDED_BONUS = 2
POLICIES: dict[Policy, str] = {
    "least-injury": "Desperate whenever it saves injury",
    "never-desperate": "Never desperate",
    "desperate-when-hurt": "Desperate only at half HP",
}
_RULE_SETS = (
    "size+posture+relative-size",
    "shield-damage",
    "shield-damage+desperate",
    "+".join(HOUSE_RULES),
)
SHIELDS = (
    "small",
    "medium",
    "large",
    "small-light",
    "medium-light",
    "medium-heavy",
    "large-heavy",
)
_NEXT_SIZE = {
    "light": "medium", "small": "medium", "medium": "large", "light-cloak": "heavy-cloak",
    "small-light": "medium-light", "medium-light": "large-light",
    "small-heavy": "medium-heavy", "medium-heavy": "large-heavy",
}  # fmt: skip
_UNSKILLED = Shield(0, 0, 1, skill=0)  # the pattern for one who has none
POSTURES: tuple[Posture, ...] = ("standing", "crouching", "kneeling")


def shield_title(base: str) -> str:
    """A stock shield by name, such as `Medium shield`, or `Low-Tech medium heavy shield`."""
    is_low_tech = base.endswith(("-light", "-heavy"))
    return (
        f"Low-Tech {base.replace('-', ' ')} shield"
        if is_low_tech
        else f"{base.capitalize()} shield".replace("-", " ")
    )


def _bare(fighter: Fighter) -> Fighter:
    return replace(fighter, shield=None).but(shield=Wear())


def _in_both_hands(fighter: Fighter) -> list[str]:
    """The melee weapons that one with no shield must put away to take one up."""
    held = (w for w in fighter.weapons if w.two_handed and w.kind in MELEE)
    return [] if fighter.shield else list(dict.fromkeys(each.item for each in held))


def _bearing(base: str) -> Change:
    def change(fighter: Fighter) -> Fighter:
        like = fighter.shield or replace(_UNSKILLED, skill=fighter.dx or 10)
        gone = _in_both_hands(fighter)
        weapons = tuple(each for each in fighter.weapons if each.item not in gone)
        return replace(fighter, shield=_stock(base, like), weapons=weapons).but(shield=Wear())

    return change


def _posed(posture: str) -> Change:
    return lambda fighter: fighter.but(posture=posture)


def _choosing(policy: Policy) -> Change:
    return lambda fighter: replace(fighter, policy=policy)


class GurpsComparer:
    """See `Comparer`. Fighters are as they are, but for the one thing that a row changes."""

    like_for_like = ("shields",)
    as_played = staticmethod(unchanged)

    def __init__(self, programme: Programme, tries: Sequence[str], two_handed: str | None) -> None:
        scenario = programme.scenario
        assert isinstance(scenario, GurpsScenario)
        require_fourth_edition(scenario.rules, "a comparison")
        self.programme, self.rules = programme, scenario.rules
        self.is_survey = not tries or EVERY_RULE in tries
        self.tries = GROUPS if self.is_survey else [each.casefold() for each in tries]
        self.own = scenario.house_rules
        with blame("two-handed"):
            self._heavy_damage = parse_damage(two_handed) if two_handed else None
        self.notes = [
            "Fights use the duel's model, without weapon wear, crippling, falls, fumbles, battered "
            "shields or death rolls. A shield's weight does not change Dodge.",
            f"Rule sets bind the foes too. The other rows use: {rules_in_force(self.rules)}.",
        ]
        self._ranks = RanksOptions(programme, self.rules, self.tries)
        self.notes += self._ranks.notes
        self.caveats = list(self._ranks.caveats)
        if not programme.has_shield and self._asked("shields", SHIELDS, STOCK):
            gone = listed(_in_both_hands(programme.hero))
            also = f", in place of the {gone}" if gone else ""
            self.caveats.append(
                f"{programme.who} has no shield, so uses one at a skill of DX{also}."
            )
        if self._tries_desperate:
            self.caveats.append(
                "No weapon breaks here and no arm is crippled, which flatters desperate parries."
            )

    @property
    def _tries_desperate(self) -> bool:
        return bool({DESPERATE, "desperate"} & set(self.tries))

    def _heavy(self, fighter: Fighter) -> Fighter:
        weapons = tuple(
            replace(
                w, damage=self._heavy_damage or w.damage.plus(TWO_HANDED_BONUS), two_handed=True
            )
            if w.damage
            and w.kind in MELEE
            and not (w.natural or (w.two_handed and not fighter.shield))
            else w
            for w in fighter.weapons
        )
        return replace(_bare(fighter), weapons=weapons)

    def options(self) -> Iterator[Option]:
        rules = self.rules
        heavy = f"No shield, and {self._heavy_damage or f'{TWO_HANDED_BONUS} more'} damage."
        own = "With their own shield, posture and way to choose a defense."
        yield Option(BASELINE, NO_SHIELD, "No shield", rules, _bare)
        yield Option(BASELINE, TWO_HANDED, "Two-handed weapon", rules, self._heavy, text=heavy)
        yield Option(BASELINE, AS_GIVEN, "As they are", rules, unchanged, text=own)
        for base in self._asked("shields", SHIELDS, STOCK):
            built = build_shield(base, (self.programme.hero.shield or _UNSKILLED).sized_for)
            option = self._variant("shields", base, shield_title(base), _bearing(base))
            yield replace(option, text=f"DB {built.db}, DR {built.dr} and HP {built.hp}.")
        for posture in self._asked("postures", POSTURES, POSTURES):
            yield self._variant("postures", posture, posture.capitalize(), _posed(posture))
        for policy in self._asked("policies", POLICIES, POLICIES):
            option = self._variant("policies", policy, POLICIES[policy], _choosing(policy))
            yield replace(option, both=None, for_all=True)
        if self._tries_desperate:
            yield from self._desperate()
        yield Option(BASELINE, BOOK, "The book", self._with(()), unchanged, text="No house rules.")
        yield from self._ranks.options
        for ids in self._rule_sets():
            yield from self._rule_set(ids)

    def _asked(self, group: str, usual: Iterable[T], known: Iterable[T]) -> list[T]:
        asked = [each for each in known if each in self.tries]
        return list(dict.fromkeys([*(usual if group in self.tries else ()), *asked]))

    def _variant(self, group: str, name: str, title: str, change: Change) -> Option:
        both = None if self.is_survey else change
        return Option(group, name, title, self.rules, change, both=both, against=AS_GIVEN)

    def _desperate(self) -> Iterator[Option]:
        rules = self._with([*self.rules.on, "desperate"], self.rules.parts)
        never, bold = _choosing("never-desperate"), _choosing("least-injury")
        yield Option(BASELINE, NEITHER, "Nobody desperate", rules, never, never, for_all=True)
        yield Option(
            DESPERATE, DESPERATE, "Desperate Defenses", rules, bold, never, bold,
            "A better Block or Parry, in which the shield, weapon or arms take the blow.", NEITHER,
            from_articles=True, for_all=True,
        )  # fmt: skip

    def _with(self, house_rules: Collection[str], parts: Iterable[HouseRule] = ()) -> Rules:
        """The scenario's rules from the book, with just these house rules."""
        kept = {*house_rules, *(each for each in self.rules.on if each not in HOUSE_RULES)}
        on = tuple(each for each in RULE_IDS if each in kept)
        return replace(self.rules, on=on).with_parts(parts)

    @cached_property
    def _known(self) -> dict[str, HouseRule]:
        from mantlet.readers.gurps_rules import GURPS_RULES

        return GURPS_RULES.with_own(self.own) | {part.id: part for part in self.rules.parts}

    def _rule_sets(self) -> list[str]:
        others, own = (*_KEYWORDS, *STOCK, *POSTURES, *POLICIES), [rule.id for rule in self.own]
        asked = [each for each in self.tries if each not in others or each in own]
        asked += self._known if HOUSE in self.tries else own if self.is_survey else ()
        return list(dict.fromkeys([*asked, *(_RULE_SETS if "rules" in self.tries else ())]))

    def _rule_set(self, ids: str) -> Iterator[Option]:
        """Rules that are all data go on top of those in play. Any other set replaces them."""
        asked = rule_ids(ids)
        on, parts = tuple(each for each in RULE_IDS if each in asked), self._parts(asked)
        if parts and not on:
            self._parts([*(part.id for part in self.rules.parts), *asked])  # refuses a clash
            yield from house_rule_options(parts, self.rules, any(p in self.own for p in parts))
            return
        rules = self._with(on, parts)
        name = " + ".join([*on, *(part.id for part in parts)])
        title = " + ".join([*map(rule_name, on), *(part.name for part in parts)])
        if on in ((), HOUSE_RULES) and not parts:
            name = "all five rules" if on else "no house rules"
            title = name.capitalize()
        yield Option("rules", name, title, rules, unchanged, against=BOOK)

    def _parts(self, ids: list[str]) -> tuple[HouseRule, ...]:
        if set(ids) <= set(RULE_IDS):
            return ()
        from mantlet.readers.gurps_rules import choose_parts

        for each in ids:
            if each not in (known := (*RULE_IDS, *self._known)):
                raise unknown_id("rule", each, [*known, *_KEYWORDS, *STOCK, *POSTURES], "try")
        with blame("try"):
            return choose_parts(ids, self._known)

    def follow_ups(self, options: list[Option], rows: list[Row]) -> Iterator[Option]:
        """A survey tries only the strongest shield and posture on both sides."""
        for group, change in (
            (("shields", _bearing), ("postures", _posed)) if self.is_survey else ()
        ):
            best = max((row for row in rows if row.group == group), key=lambda row: row.p_win)
            if best.beats(named(rows, AS_GIVEN)):
                yield replace(options[rows.index(best)], both=change(best.name))

    def assess(self, option: Option, row: Row) -> Row:
        rules, programme, rolls = option.rules, self.programme, []
        assert isinstance(rules, Rules)
        carried: list[tuple[float, float]] = []
        fighter: Fighter = option.ours(programme.hero)
        for bout in programme.bouts:
            for foe, attack in programme.attacks(bout):
                tactics = GurpsTactics(rules, [(foe, attack)])
                _, blows = open_and_send(tactics, foe, Play(RandomDice(0)))
                for met in filter(None, (tactics.situation(fighter, blow) for blow in blows)):
                    rolls.append(_gear_rolls(*met))
                    if met[0].rider:
                        chance = defense_odds(*met).p_effect
                        carried.append((float(chance or 0), bout.meeting.weight))
        house = rules.house
        offered = (each for each in house.defenses if each.id not in house.withdrawn)
        interposed = {
            e.like for e in offered if e.interposes and fighter.policy != "never-desperate"
        }
        is_struck = "block" in interposed or "shield-damage" in rules.on
        tracks = {
            "shield HP": fighter.shield and is_struck and not house.shield_as_armor,
            "weapon HP": "parry" in interposed and fighter.parrying_weapon,
        } | dict.fromkeys(tracked(rules), True)
        full_cover = f"{option.title}: the shield is full cover, with no active defense."
        return replace(
            row,
            extra_rolls=fmean(rolls or [0]),
            p_effect=weighted(carried),
            tracks=tuple(thing for thing, is_kept in tracks.items() if is_kept),
            warnings=(full_cover,) if wield(fighter, rules).full_cover else (),
        )

    def verdict(self, options: list[Option], rows: list[Row]) -> Verdict:
        who, meetings = self.programme.who_mid_sentence, self.programme.meetings
        return GurpsVerdict(rows, who, meetings, self.programme.has_shield).on_all()

    def warnings(self, rows: list[Row]) -> Iterator[str]:
        for row in rows:
            if row.group == HOUSE and row.trials == named(rows, row.against).trials:
                why = "Its occasion never comes, or another defense is always as good."
                if not self.programme.has_shield:
                    why += f" {self.programme.who} has no shield."
                yield f"{row.title} changes nothing in these fights. {why}"
        shields = [row for row in rows if row.group == "shields"]
        for small, big in combinations(shields, 2):
            if _NEXT_SIZE.get(small.name) == big.name and small.beats(big):
                yield (
                    f"{big.title}: a bigger shield does less, winning {percentage(big.p_win)} "
                    f"against {percentage(small.p_win)} for {small.quoted}."
                )


def _stock(base: str, like: Shield) -> Shield:
    """A stock shield, built and used as this one is."""
    design = build_shield(base, like.sized_for)
    if (like.db, like.dr, like.hp) == (design.db, design.dr, design.hp):
        return like
    return replace(
        like, name=f"{base} shield", db=design.db, dr=design.dr, hp=design.hp, weight=design.weight
    )


def _gear_rolls(exchange: Exchange, defense: DefenseId) -> float:
    """The mean extra rolls for one attack: damage to gear, and to the body behind a shield."""

    def rolls(landing: Landing | None) -> Distribution[int]:
        return harms(exchange.target, landing, exchange.blow.impact).map(
            lambda harm: (
                0 if harm.dent is None else 1 + (harm.dent.what == "shield" and bool(harm.wounds))
            )
        )

    offer = exchange.offer(defense)
    landings = outcomes(lambda p: defend(exchange, roll_attack(exchange, p), offer, p).landing)
    return float(landings.then(rolls).mean(lambda count: count))
