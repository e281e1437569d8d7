"""The "Sizes" table of docs/limits.md, from the constants and type bounds that enforce it.

tests/test_limits.py tries each figure, and wants a trial for any that is added here.
"""

import click
from msgspec import Struct, inspect

from mantlet.api.attacks import MAX_VOLLEY
from mantlet.cli import design, lab
from mantlet.engine.dice import notation
from mantlet.gurps.catalog import BUILD_SMS
from mantlet.lab.casts import MOST_KINDS
from mantlet.lab.compare.bouts import MOST_BOUTS, MOST_FOES
from mantlet.lab.match import MAX_DAY, MAX_ROUNDS
from mantlet.lab.simulate import pieces
from mantlet.lab.sweep import MAX_CELLS
from mantlet.lab.tactics.gurps import GurpsTactics
from mantlet.lab.tactics.osr import OsrTactics
from mantlet.osr.attack.odds import MAX_BRANCHES
from mantlet.readers import entrants, keys, pasted, text
from mantlet.readers.gurps_rules import MOST_ENTRIES
from mantlet.readers.roster.layout import MAX_COLUMNS
from mantlet.render.reports.card import MAX_CARDS
from mantlet.table import actions, modifiers, state
from mantlet.table.seats.model import MAX_SEATS
from mantlet.table.store import backup, files, transfer
from mantlet.table.store.transfer import MAX_EXPORT_BYTES
from mantlet.web import api, jobs, lab_api, routing
from mantlet.web.serving.processes import MOST_SECONDS


def _bounded(struct: type[Struct], name: str) -> inspect.Type:
    """The number, or else the list, among the types that a field takes."""
    kind = next(each.type for each in inspect.type_info(struct).fields if each.name == name)
    kinds = [_bare(each) for each in getattr(_bare(kind), "types", [kind])]
    (bounded,) = (each for each in kinds if isinstance(each, inspect.IntType | inspect.ListType))
    return bounded


def _bare(kind: inspect.Type) -> inspect.Type:
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def _most(struct: type[Struct], name: str) -> str:
    kind = _bounded(struct, name)
    return f"{kind.le if isinstance(kind, inspect.IntType) else kind.max_length:,}"


def _most_for(command: click.Command, name: str) -> str:
    return f"{next(each.type.max for each in command.params if each.name == name):,}"


def _mb(size: int) -> str:
    return f"{size / 2**20:,g} MB"


def sizes() -> dict[str, str]:
    """What is limited, and to what."""
    gurps, osr = keys.GurpsFighterKeys, keys.OsrFighterKeys
    sm = _bounded(gurps, "sm")
    return {
        "A sheet, stat block file or roster": _mb(text.MAX_BYTES),
        "GURPS stat blocks": f"{pasted.MAX_CHARS:,} characters, and {keys.MAX_COUNT:,} blocks",
        "Old-school stat blocks": (
            f"{pasted.MAX_CHARS:,} characters, and {keys.MAX_COUNT:,} blocks"
        ),
        "A roster": f"{keys.MAX_COUNT:,} rows, and {MAX_COLUMNS:,} columns",
        "A scenario or rule file": (
            f"{text.MAX_SCENARIO_CHARS:,} characters, nested {text.MAX_DEPTH:,} deep"
        ),
        "Dice": (
            f"{notation.MAX_DICE:,} dice, {notation.MAX_SIDES:,} sides, faces that sum to "
            f"{notation.MAX_FACES:,}, an add of {notation.MAX_ADD:,}, and a multiplier of "
            f"{notation.MAX_TIMES:,}"
        ),
        "Dice such as `2d8kh1`": (
            f"{notation.MAX_DICE_TO_KEEP_FROM:,} dice, of {notation.MAX_SIDES_TO_KEEP_FROM:,} sides"
        ),
        "A GURPS house rule": f"{MOST_ENTRIES:,} modifiers, and {MOST_ENTRIES:,} defenses",
        "A guard": f"{keys.MAX_GUARDED:,} allies by name",
        "SM": f"{sm.ge:+} to {sm.le:+}",
        "A built shield's SM": f"{BUILD_SMS[0]:+} to {BUILD_SMS[-1]:+}",
        "A GURPS fighter": (
            f"{_most(gurps, 'hp')} HP, DR {_most(gurps, 'dr')}, ST {_most(gurps, 'st')}, and "
            f"{_most(gurps, 'weapons')} weapons"
        ),
        "An old-school fighter": (
            f"{_most(osr, 'hp')} HP as a plain number, and {_most(osr, 'attacks')} ways to attack"
        ),
        "An old-school routine": (
            f"{keys.MAX_SWINGS:,} attacks, and {MAX_BRANCHES:,} branches for exact odds"
        ),
        "A fighter's effects": (
            f"{keys.MAX_CONDITIONS:,} conditions, and {keys.MAX_POWERS:,} powers"
        ),
        "An attack's own modifiers": _most(keys.GurpsAttackKeys, "modifiers"),
        "A scenario's fighters": (
            f"{keys.MAX_COUNT:,} of a kind, {_most(keys.ScenarioKeys, 'fighters')} entries in "
            f"`fighters`, and {entrants.MAX_FIGHTERS:,} in all"
        ),
        "A volley (`--times`)": (
            f"{MAX_VOLLEY:,} attacks; {_most(actions.Attack, 'times')} in a saved fight, and "
            f"{state.MAX_FIGHTERS:,} for a whole group there"
        ),
        "A card": f"{MAX_CARDS:,} kinds of fighter",
        "A fight's seats": f"{MAX_SEATS:,}",
        "A saved fight": (
            f"{state.MAX_FIGHTERS:,} fighters, {modifiers.MOST_MODIFIERS:,} modifiers on each, and "
            f"a name of {files.MAX_NAME:,} characters"
        ),
        "`fight import`": _mb(MAX_EXPORT_BYTES),
        "An export's states": (
            f"{_mb(transfer.MAX_HISTORY_BYTES)} when each is written out whole, and "
            f"{_mb(transfer.MAX_STORED_BYTES)} as they are stored"
        ),
        "A backup": (
            f"{_mb(backup.MAX_BACKUP_BYTES)} when it is made. One that is restored can unzip to "
            f"about {backup.MOST_EXPANSION} times its size"
        ),
        "Simulated fights (`-n`, `--simulate`)": (
            f"{pieces.MAX_FIGHTS:,}. Fights times fighters can be {pieces.MAX_FIGHTERS_IN_ALL:,}, "
            f"or {pieces.MAX_ROLLED_FIGHTERS:,} in GURPS with `--full` or `--keep rebounds`"
        ),
        "HP in the lab": (
            f"{GurpsTactics.hp_limit:,} in GURPS, and {OsrTactics.hp_limit:,} in old-school games, "
            "where dice count as their average"
        ),
        "A simulated fight": f"{MAX_ROUNDS:,} rounds, after which it counts as unfinished",
        "A day (`--day`)": f"{MAX_DAY:,} fights",
        "A comparison": f"{MOST_FOES:,} kinds of foe, or {MOST_BOUTS:,} fights across levels",
        "A sweep": f"{MAX_CELLS:,} points",
        "`ask` and the Lab view": f"{MOST_KINDS:,} kinds of fighter a side",
        "`find --count`": f"{_most_for(design.find, 'count')} rules",
        "`--workers`": _most_for(lab.battle, "workers"),
        "An HTTP request": (
            f"{_mb(routing.MAX_BODY_BYTES)}, or {_mb(MAX_EXPORT_BYTES)} for an import or a "
            "restore. A file grows by a third as base64"
        ),
        "A volley over HTTP": f"{_most(api._AttackBody, 'times')} attacks",
        "Simulated fights over HTTP": (
            f"{_most(lab_api.BattleBody, 'battles')}, or {_most(lab_api.LabBody, 'fights')} for "
            "each figure of a comparison"
        ),
        "Jobs over HTTP": (
            f"{jobs.MOST_RUNNING:,} at once, each of {lab_api.MOST_FIGHTERS:,} fighters, and "
            f"stopped after {MOST_SECONDS:,} seconds"
        ),
    }
