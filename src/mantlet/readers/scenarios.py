"""Scenarios, from a file, a bundled example or a table."""

from collections.abc import Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.remarks import Remark, unknown_id
from mantlet.errors import InputError, blame
from mantlet.gurps import rules as gurps
from mantlet.gurps.parts import HouseRule
from mantlet.osr import rules as osr
from mantlet.readers import gurps_fighters, osr_fighters
from mantlet.readers.checking import check, plain_keys, slug
from mantlet.readers.entrants import Files, entrants
from mantlet.readers.keys import GurpsAttackKeys, OsrAttackKeys, ScenarioKeys
from mantlet.readers.overrides import Overrides, value_at, with_overrides
from mantlet.readers.text import parse_document, read_text
from mantlet.scenario import AnyRules, GurpsScenario, OsrScenario, Scenario

FORMAT_VERSION = 1
EXAMPLES = Path(__file__).parent.parent / "examples"


class Source(Struct, frozen=True):
    """A scenario before it is checked. Without a `folder`, it may name no files."""

    document: dict[str, Any]
    name: str = ""
    folder: Path | None = None

    def value(self, *keys: str) -> Any:
        """What the document holds under these nested keys, or None."""
        return reduce(value_at, keys, self.document)

    def changed(self, overrides: Overrides) -> "Source":
        """The same source with some keys overridden."""
        with blame(file=self.name):
            return replace(self, document=with_overrides(self.document, overrides))

    def build(self) -> Scenario:
        """Check the scenario, and read the files that it names."""
        with blame(file=self.name):
            return _build(check(self.document, ScenarioKeys), Files(self.folder))


def example_names() -> list[str]:
    """The bundled examples."""
    return sorted(path.stem for path in EXAMPLES.glob("*.toml"))


def example_text(name: str) -> str:
    """A bundled example, as it is written."""
    if slug(name) not in example_names():
        raise unknown_id("example", name, example_names())
    return (EXAMPLES / f"{slug(name)}.toml").read_text(encoding="utf-8")


def open_example(name: str) -> Source:
    """A bundled example."""
    return Source(parse_document(example_text(name)), slug(name))


def open_source(source: str | Path | Mapping[str, Any]) -> Source:
    """A scenario from a file, `-` for standard input, an example's name, or a table."""
    if isinstance(source, Mapping):
        return Source(dict(source), folder=Path())
    name, path = str(source), Path(source)
    if name != "-" and name == path.stem and len(name) < 200 and not path.is_file():
        with blame(file=name):
            if slug(name) not in example_names():
                raise unknown_id("file or example", name, example_names())
        return replace(open_example(name), folder=Path())
    name = "standard input" if name == "-" else name
    with blame(file=name):
        return Source(parse_document(read_text(source)), name, path.parent)


def load(source: str | Path | Mapping[str, Any], overrides: Overrides = ()) -> Scenario:
    """Read and check a scenario. `overrides` maps keys such as `defender.sm` to new values."""
    return open_source(source).changed(overrides).build()


def _build(keys: ScenarioKeys, files: Files) -> Scenario:
    if keys.version > FORMAT_VERSION:
        raise InputError(
            f"this release reads version {FORMAT_VERSION}, not {keys.version}. Upgrade mantlet.",
            "version",
        )
    own = tuple(_own_rules(keys, files)) if keys.house_rules or keys.rule_files else ()
    rules = build_rules(keys, own)
    joined = entrants(keys, rules, files)
    fighters: tuple[Any, ...] = tuple(each.fighter for each in joined)
    counts = tuple(each.count for each in joined)
    opening = plain_keys(keys.attack)
    origins = {each.fighter.name: each.origin for each in joined}
    if isinstance(rules, gurps.Rules):
        with blame("attack"):
            attack = gurps_fighters.build_attack(check(keys.attack, GurpsAttackKeys))
        if (initiative := keys.initiative or "speed") == "check":
            misplaced = "initiative by a check is for old-school games."
            raise InputError(Remark(misplaced, "Give speed or side."), "initiative")
        return GurpsScenario(
            keys.system, rules, fighters, counts, attack, initiative, keys.title, origins, opening,
            house_rules=own,
        )  # fmt: skip
    if keys.initiative == "speed":
        misplaced = "initiative by speed is for GURPS."
        raise InputError(Remark(misplaced, "Give side, attacker, coin or check."), "initiative")
    if keys.ac_style is None and any(each.descending for each in joined):
        rules = replace(rules, descending=True)
    with blame("attack"):
        routine = osr_fighters.build_attack(check(keys.attack, OsrAttackKeys))
    order = keys.initiative or rules.base.initiative
    return OsrScenario(
        keys.system,
        rules,
        fighters,
        counts,
        routine,
        order,
        keys.title,
        origins,
        opening,
        house_rules=own,
    )


def build_rules(keys: ScenarioKeys, own: Sequence[Any] = ()) -> AnyRules:
    """The rules and rulings that a scenario asks for, from the built-in ones and its `own`."""
    if keys.system in ("gurps", "gurps3"):
        return _gurps_rules(keys, own)
    from mantlet.readers.shield_rules import OSR_RULES, choose_rules

    with blame("rulings"):
        rulings = check(keys.rulings, osr.Rulings)
        for name, value in (
            ("magic-die", rulings.magic_die),
            ("too-big", rulings.too_big),
            ("surrounded", rulings.surrounded),
        ):
            if not 1 <= value <= 1000:
                raise InputError(f"{value} is out of range. Give 1 to 1000.", name)
    known = OSR_RULES.with_own(own)
    with blame("rules"):
        parts = choose_rules(["block-value"] if keys.rules is None else keys.rules, known)
    return osr.Rules(keys.system, parts, rulings, keys.ac_style == "descending")


def _own_rules(keys: ScenarioKeys, files: Files) -> list[Any]:
    """The rules that a scenario defines, inline or in its rule files."""
    from mantlet.readers.house_rules import read_rules, read_tables

    own = read_tables(keys.house_rules, keys.system)
    for name in keys.rule_files:
        with files.reading(name, "rule_files") as text:
            own += read_rules(parse_document(text), keys.system)
    return own


def _gurps_rules(keys: ScenarioKeys, own: Sequence[HouseRule]) -> gurps.Rules:
    if keys.ac_style:
        raise InputError("a style of AC is for old-school games, not GURPS.", "ac_style")
    third = keys.system == "gurps3"
    allowed = [rule for rule in gurps.RULE_IDS if not (third and rule in gurps.FOURTH_EDITION_ONLY)]
    usual = [rule for rule in gurps.HOUSE_RULES if rule in allowed]
    named = usual if keys.rules is None else [slug(rule) for rule in keys.rules]
    parts: tuple[HouseRule, ...] = ()
    if own or not set(named) <= set(gurps.RULE_IDS):
        from mantlet.readers.gurps_rules import GURPS_RULES, choose_parts

        known = GURPS_RULES.with_own(own)
        with blame("rules"):
            parts = choose_parts(named, known)
    for rule in named if third else ():
        if rule not in allowed:
            too_new = "one of these rules is fourth edition."
            raise InputError(Remark(too_new, f"gurps3 cannot use {rule}."), "rules")
    with blame("rulings"):
        rulings = check(plain_keys(keys.rulings), gurps.Rulings)
    on = tuple(rule for rule in gurps.RULE_IDS if rule in named)
    return gurps.Rules(on, rulings, 3 if third else 4).with_parts(parts)
