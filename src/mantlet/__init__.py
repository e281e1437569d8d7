"""Shields and defenses for GURPS and old-school games.

The names in `__all__` are the public API, and keep working in later releases. Each is imported
when it is first used, so `import mantlet` is quick and NumPy loads only for the lab.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mantlet.api.attacks import AnyStrike as Strike
    from mantlet.api.attacks import GurpsStrike, OsrStrike, attack, tell, volley
    from mantlet.api.odds import AnyOdds as Odds
    from mantlet.api.odds import GurpsOdds, OsrOdds, odds
    from mantlet.api.resuming import Answers, Paused, TypedChoices, resumable
    from mantlet.api.shields import ShieldInHand, shield
    from mantlet.engine.choices import ChoiceRequest, ChoiceSource, Chosen, Option
    from mantlet.engine.conditions import Condition
    from mantlet.engine.dice import (
        Dice,
        DiceSource,
        Distribution,
        RandomDice,
        Roll,
        RollRequest,
        TypedDice,
        exact,
        parse_dice,
    )
    from mantlet.engine.dice.sources import Grader
    from mantlet.engine.powers import Power, PowerOdds, TargetOdds
    from mantlet.engine.steps import Reason, Ruling, Step
    from mantlet.engine.unplayed import LeftOut
    from mantlet.errors import (
        AmbiguousError,
        InputError,
        MantletError,
        MissingError,
        RuleError,
        StaleError,
        StoreError,
    )
    from mantlet.gurps.attack.odds import DefenseOdds
    from mantlet.gurps.catalog import Design, build_for_db, build_shield
    from mantlet.gurps.model import Armor, Defense, DefenseId, HouseDefense
    from mantlet.gurps.model import Attack as GurpsAttack
    from mantlet.gurps.model import Fighter as GurpsFighter
    from mantlet.gurps.parts import DefenseRule, RuleModifier
    from mantlet.gurps.parts import HouseRule as GurpsHouseRule
    from mantlet.gurps.rules import Rules as GurpsRules
    from mantlet.gurps.shields import Wielded
    from mantlet.gurps.status import Maneuver, Posture
    from mantlet.lab.compare.rows import Comparison, Meeting, Row, Trial
    from mantlet.lab.compare.run import compare
    from mantlet.lab.fights import battle, duel, narrate
    from mantlet.lab.find import Found, Search, find
    from mantlet.lab.results import Estimate, Fate, Result, SideResult
    from mantlet.lab.sweep import Measure, Sweep, sweep
    from mantlet.lab.workers import Progress
    from mantlet.osr.model import Attack as OsrAttack
    from mantlet.osr.model import Fighter as OsrFighter
    from mantlet.osr.parts import ShieldRule
    from mantlet.osr.rules import Rules as OsrRules
    from mantlet.readers.characters import read_fighters, read_file
    from mantlet.readers.overrides import Overrides
    from mantlet.readers.reading import Reading, ReadOptions
    from mantlet.readers.scenarios import Source, example_names, load, open_source
    from mantlet.render.results import to_json
    from mantlet.scenario import AnyFighter as Fighter
    from mantlet.scenario import GurpsScenario, OsrScenario, Scenario
    from mantlet.table.action_tables import ActionTable
    from mantlet.table.actions import Action, parse_action
    from mantlet.table.apply import Entry
    from mantlet.table.games.protocol import Gauge
    from mantlet.table.pending import Pending
    from mantlet.table.standings import PowerStanding, Standing, standings
    from mantlet.table.state import Combatant, Fight
    from mantlet.table.store.saved import Moment, SavedFight
    from mantlet.table.store.transfer import export_fight, import_fight

__all__ = [
    "Action", "ActionTable", "AmbiguousError", "Answers", "Armor", "ChoiceRequest", "ChoiceSource",
    "Chosen", "Combatant", "Comparison", "Condition", "Defense", "DefenseId", "DefenseOdds",
    "DefenseRule", "Design", "Dice", "DiceSource", "Distribution", "Entry", "Estimate", "Fate",
    "Fight", "Fighter", "Found", "Gauge", "Grader", "GurpsAttack", "GurpsFighter", "GurpsHouseRule",
    "GurpsOdds", "GurpsRules", "GurpsScenario", "GurpsStrike", "HouseDefense", "InputError",
    "LeftOut", "Maneuver", "MantletError", "Measure", "Meeting", "MissingError", "Moment", "Odds",
    "Option", "OsrAttack", "OsrFighter", "OsrOdds", "OsrRules", "OsrScenario", "OsrStrike",
    "Overrides", "Paused", "Pending", "Posture", "Power", "PowerOdds", "PowerStanding", "Progress",
    "RandomDice", "ReadOptions", "Reading", "Reason", "Result", "Roll", "RollRequest", "Row",
    "RuleError", "RuleModifier", "Ruling", "SavedFight", "Scenario", "Search", "ShieldInHand",
    "ShieldRule", "SideResult", "Source", "StaleError", "Standing", "Step", "StoreError", "Strike",
    "Sweep", "TargetOdds", "Trial", "TypedChoices", "TypedDice", "Wielded", "attack", "battle",
    "build_for_db", "build_shield", "compare", "duel", "exact", "example_names", "export_fight",
    "find", "import_fight", "load", "narrate", "odds", "open_source", "parse_action", "parse_dice",
    "read_fighters", "read_file", "resumable", "shield", "standings", "sweep", "tell", "to_json",
    "volley",
]  # fmt: skip

# Where each name lives. `Public=Own` is one that has another name at home.
_HOMES = {
    "api.attacks": "GurpsStrike OsrStrike Strike=AnyStrike attack tell volley",
    "api.odds": "GurpsOdds Odds=AnyOdds OsrOdds odds",
    "api.shields": "ShieldInHand shield",
    "api.resuming": "Answers Paused TypedChoices resumable",
    "engine.choices": "ChoiceRequest ChoiceSource Chosen Option",
    "engine.conditions": "Condition",
    "engine.powers": "Power PowerOdds TargetOdds",
    "engine.dice": "Dice Distribution exact parse_dice",
    "engine.dice.sources": "DiceSource Grader RandomDice Roll RollRequest TypedDice",
    "engine.steps": "Reason Ruling Step",
    "engine.unplayed": "LeftOut",
    "errors": "AmbiguousError InputError MantletError MissingError RuleError StaleError StoreError",
    "gurps.attack.odds": "DefenseOdds",
    "gurps.catalog": "Design build_for_db build_shield",
    "gurps.model": "Armor Defense DefenseId HouseDefense GurpsAttack=Attack GurpsFighter=Fighter",
    "gurps.parts": "DefenseRule GurpsHouseRule=HouseRule RuleModifier",
    "gurps.rules": "GurpsRules=Rules",
    "gurps.shields": "Wielded",
    "gurps.status": "Maneuver Posture",
    "lab.compare.rows": "Comparison Meeting Row Trial",
    "lab.find": "Found Search find",
    "lab.compare.run": "compare",
    "lab.fights": "battle duel narrate",
    "lab.results": "Estimate Fate Result SideResult",
    "lab.sweep": "Measure Sweep sweep",
    "lab.workers": "Progress",
    "osr.model": "OsrAttack=Attack OsrFighter=Fighter",
    "osr.parts": "ShieldRule",
    "osr.rules": "OsrRules=Rules",
    "readers.characters": "read_fighters read_file",
    "readers.overrides": "Overrides",
    "readers.reading": "ReadOptions Reading",
    "readers.scenarios": "Source example_names load open_source",
    "render.results": "to_json",
    "scenario": "Fighter=AnyFighter GurpsScenario OsrScenario Scenario",
    "table.action_tables": "ActionTable",
    "table.actions": "Action parse_action",
    "table.apply": "Entry",
    "table.games.protocol": "Gauge",
    "table.pending": "Pending",
    "table.standings": "PowerStanding Standing standings",
    "table.state": "Combatant Fight",
    "table.store.saved": "Moment SavedFight",
    "table.store.transfer": "export_fight import_fight",
}

if not TYPE_CHECKING:  # hidden, so that a type checker still flags a misspelt name

    @cache
    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            for public, _, own in (each.partition("=") for each in names.split()):
                if public == name:
                    return getattr(import_module(f"{__name__}.{home}"), own or public)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
