"""The old-school part of a comparison: sets of shield rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from mantlet.engine.dice import Dice, parse_dice
from mantlet.engine.rule_parts import parts_used
from mantlet.errors import blame
from mantlet.lab.compare.bouts import Change, Programme
from mantlet.lab.compare.osr_measures import Measures
from mantlet.lab.compare.osr_verdict import OsrVerdict, Tried
from mantlet.lab.compare.protocol import Option, Verdict
from mantlet.lab.compare.rows import BASELINE, BOOK, EVERY_RULE, NO_SHIELD, TWO_HANDED, Row, named
from mantlet.lab.compare.trials import Trials
from mantlet.narration.osr.sentences import rule_line
from mantlet.narration.rules import ARTICLES, rule_title, short_title
from mantlet.osr.model import Fighter, Shield, Swing
from mantlet.osr.parts import ShieldRule
from mantlet.osr.rules import Rules
from mantlet.readers.overrides import rule_ids
from mantlet.readers.shield_rules import OSR_RULES, choose_rules
from mantlet.scenario import OsrScenario

RULES = "rules"
# These are left out unless something is asked for, since each one makes a survey slower.
BY_NAME_ONLY = (
    "three-splinters", "big-hits-break", "second-die", "once-a-fight", "better-of-two",
    "lend-a-shield",
)  # fmt: skip
_NEXT_DIE = {2: 4, 3: 4, 4: 6, 6: 8, 8: 10, 10: 12}


def armed(fighter: Fighter) -> Fighter:
    """The fighter with a shield, which is medium if they had none."""
    return fighter if fighter.shields else replace(fighter, shields=(Shield(),))


def _bare(fighter: Fighter) -> Fighter:
    return replace(fighter, shields=())


class _Way(NamedTuple):
    """Another way to use a rule, which has a row of its own."""

    name: str
    phrase: str
    deed: str
    change: Change


_ONLY_ATTACK = _Way(
    "only attack", "with one's only attack", "blocks even with no attack to spare",
    lambda fighter: replace(armed(fighter), block="always"),
)  # fmt: skip
_FIRST_WOUND = _Way(
    "first wound", "at the first wound", "gives it up to escape what a hit carries",
    lambda fighter: replace(armed(fighter), sacrifice="always"),
)  # fmt: skip


class OsrComparer:
    """See `Comparer`."""

    like_for_like = (RULES,)
    as_played = staticmethod(armed)

    def __init__(
        self,
        programme: Programme,
        trials: Trials,
        tries: Sequence[str] = (),
        two_handed: str | None = None,
    ) -> None:
        scenario, hero = programme.scenario, programme.hero
        assert isinstance(scenario, OsrScenario)
        self.programme, self.rules, self.tries = programme, scenario.rules, tries
        self.own, self.known = scenario.house_rules, OSR_RULES.with_own(scenario.house_rules)
        self.book = self._under(BOOK)
        with blame("two-handed"):
            self._heavy_damage = parse_dice(two_handed) if two_handed else None
        self.measures = Measures(programme, trials, self.baselines()[0])
        self.notes, self.caveats = ["Every foe can always be reached."], list[str]()
        self._ways: dict[str, tuple[str, str]] = {}  # rows for another way to use some row's rule
        if not programme.has_shield:
            self.caveats.append(
                f"{programme.who} has no shield, so each rule is tried with a medium one."
            )
        if any(foe.shields for bout in programme.bouts for foe, _ in bout.theirs):
            self.notes.append("Each rule holds for the foes' shields too.")
        if hero.sacrifice == "to-survive":
            note = "A shield is given up only to cancel a hit that would be the last"
            has_riders = self.measures.p_effect(self.baselines()[0])
            self.notes.append(
                f"{note}, unless the row says otherwise." if has_riders else f"{note}."
            )

    def _heavy(self, fighter: Fighter) -> Fighter:
        def heavier(routine: tuple[Swing, ...]) -> tuple[Swing, ...]:
            return tuple(
                replace(s, damage=self._heavy_damage or _heavier(s.damage)) for s in routine
            )

        ways = tuple(replace(way, routine=heavier(way.routine)) for way in fighter.ways)
        slow = fighter.slow or (self.rules.base.two_handed_is_slow and fighter.kind == "melee")
        return replace(fighter, shields=(), routine=heavier(fighter.routine), ways=ways, slow=slow)

    def baselines(self) -> list[Option]:
        """No shield, a two-handed weapon, and the book's shield."""
        heavy = f"No shield, and {self._heavy_damage or 'the next die up'} for damage."
        heavy += " It strikes last." if self.rules.base.two_handed_is_slow else ""
        return [
            Option(BASELINE, NO_SHIELD, "No shield", self.book, _bare),
            Option(BASELINE, TWO_HANDED, "Two-handed weapon", self.book, self._heavy, text=heavy),
            replace(self.option(self.book), group=BASELINE, from_articles=False),
        ]

    def option(self, rules: Rules) -> Option:
        """The fighter with a shield, under these rules."""
        in_every_row = (BOOK, *self.rules.on[1:])
        tried = [part for part in rules.parts if part.id not in in_every_row] or rules.parts
        return Option(
            RULES,
            " + ".join(rules.on),
            " + ".join(map(rule_title, rules.parts)),
            rules,
            armed,
            text=" ".join(rule_line(part, rules.rulings) for part in rules.parts),
            is_own=any(part in self.own for part in tried),
            from_articles=all(part.id in (BOOK, *ARTICLES) for part in tried),
        )

    def options(self) -> Iterator[Option]:
        yield from self.baselines()
        hero = self.programme.hero
        for rules in dict.fromkeys(map(self._under, self._sets())):
            option = self.option(rules)
            if rules != self.book:
                yield option
            if "owes_attack" in rules.state and hero.block == "spare" and len(hero.routine) < 2:
                yield self._used(option, _ONLY_ATTACK)
            sacrifices = hero.sacrifice == "to-survive" and any(
                e.sacrifice or e.cancels for e in rules.parts
            )
            if sacrifices and self.measures.p_effect(option):
                yield self._used(option, _FIRST_WOUND)

    def _used(self, option: Option, way: _Way) -> Option:
        name, text = f"{option.name} ({way.name})", f"{option.text} The bearer {way.deed}."
        self._ways[name] = option.name, way.phrase
        title = f"{option.title}, {way.phrase}"
        return replace(option, name=name, title=title, ours=way.change, text=text)

    def _sets(self) -> Sequence[str]:
        return self._every_rule() if not self.tries or EVERY_RULE in self.tries else self.tries

    def _every_rule(self) -> list[str]:
        """The user's rules, the articles', and the rest, each with the scenario's extras.

        Another extra goes on the scenario's main rule. The book's shield is too slight to show
        what a bundled one does, so that goes on Block Value instead.
        """
        main, *extras = self.rules.on
        known = [
            rule
            for rule in self.known.values()
            if self.tries or rule.id not in BY_NAME_ONLY or rule in (*self.own, *self.rules.parts)
        ]

        def ids(rule: ShieldRule) -> list[str]:
            if not rule.extra:
                return [rule.id, *extras]
            is_slight = main == BOOK and rule not in self.own
            return ["block-value" if is_slight else main, *extras, rule.id]

        known.sort(key=lambda rule: (rule not in self.own, rule.id not in ARTICLES))
        return ["+".join(ids(rule)) for rule in known if rule.id not in extras]

    def _under(self, ids: str) -> Rules:
        with blame("try"):
            return replace(self.rules, parts=choose_rules(rule_ids(ids), self.known))

    def follow_ups(self, options: list[Option], rows: list[Row]) -> Iterator[Option]:
        return iter(())

    def assess(self, option: Option, row: Row) -> Row:
        rules, measures = option.rules, self.measures
        assert isinstance(rules, Rules)
        faults = (
            *measures.never_hurt(option),
            *measures.only_a_20(option),
            *measures.bigger_does_less(option),
            *measures.nobody_to_lend_to(option),
        )
        return replace(
            row,
            extra_rolls=measures.extra_rolls(option),
            tracks=rules.tracks,
            p_effect=measures.p_effect(option),
            flat_ac=measures.flat_ac(row),
            warnings=tuple(f"{option.title}: {fault}" for fault in faults),
        )

    def warnings(self, rows: list[Row]) -> Iterator[str]:
        for row in (row for row in rows if row.group == RULES):
            plainer = (each for each in rows if row.name.startswith(f"{each.name} + "))
            if row.plays_like(named(rows, BOOK)):
                yield f"{row.title}: for this fighter and these foes it is the same as the book."
            elif any(map(row.plays_like, plainer)):
                yield f"{row.title}: the extra changes nothing against these foes."

    def verdict(self, options: list[Option], rows: list[Row]) -> Verdict:
        tried: dict[str, Tried] = {}
        for option, row in zip(options, rows, strict=True):
            rules = option.rules
            assert isinstance(rules, Rules)
            if row.name in self._ways:
                rule, phrase = self._ways[row.name]
                tried[rule].ways[phrase] = row
            elif row.group == RULES:
                short = " + ".join(map(short_title, rules.parts))
                tried[row.name] = Tried(row, short, {}, _is_only_ac(rules, row.flat_ac))
        programme = self.programme
        return OsrVerdict(rows, programme.who_mid_sentence, programme.meetings).on(
            [*tried.values()]
        )


def _is_only_ac(rules: Rules, bonus: int | None) -> bool:
    """Whether all that the rules do is to add this to AC, for any shield and any attack."""
    keys = [key for rule in rules.parts for key, _, _ in parts_used(rule)]
    added = {dice for rule in rules.parts for sizes in rule.ac for dice in sizes}
    return bonus is not None and keys == ["ac"] and added == {Dice(add=bonus)}


def _heavier(damage: Dice) -> Dice:
    """The next die up, or one more point where there is none."""
    if len(damage.pools) == 1 and damage.pools[0][0] == 1 and damage.pools[0][1] in _NEXT_DIE:
        return replace(damage, pools=((1, _NEXT_DIE[damage.pools[0][1]]),))
    return replace(damage, add=damage.add + 1)
