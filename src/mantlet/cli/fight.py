"""`fight`: playing a saved fight from the terminal."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import replace

from mantlet.api.resuming import Paused, TypedChoices, resumable
from mantlet.cli import asking, fight_files, inputs
from mantlet.cli.fight_files import name_argument
from mantlet.cli.output import json_option, options, reporting, show
from mantlet.engine.dice import TypedDice
from mantlet.engine.formations import FORMATIONS
from mantlet.errors import InputError, blame
from mantlet.gurps.status import ATTACKING
from mantlet.readers.checking import check
from mantlet.readers.overrides import as_pairs, rule_ids
from mantlet.readers.scenarios import Source
from mantlet.readers.text import read_text
from mantlet.render.document import Report
from mantlet.render.reports.attack import unused
from mantlet.render.reports.odds import odds_report
from mantlet.render.reports.powers import plan_report
from mantlet.render.reports.table import action_report
from mantlet.table import actions
from mantlet.table.apply import Entry
from mantlet.table.edits import under_other_rules
from mantlet.table.powers import planned
from mantlet.table.standings import foreseen
from mantlet.table.store.saved import SavedFight

Flags = dict[str, Any]
_who = click.argument("who")
_end_turn = click.option("--next", "end_turn", is_flag=True, help="Then pass the turn on.")
_revision = click.option(
    "--revision", type=int, help="Refuse if the fight has moved on from this revision."
)
_part = click.option("--to", type=click.Choice(get_args(actions.Damageable)), default="body")
_attack_options = options(
    _who,
    click.argument("whom", nargs=-1, required=True),
    inputs.attack_options,
    click.option("--damage", help="Old-school: other damage for this attack, such as a breath's."),
    click.option("--maneuver", type=click.Choice(ATTACKING), help="GURPS. Default: attack."),
    inputs.set_option,
)


@click.group(commands=fight_files.COMMANDS)
def fight() -> None:
    """A saved fight that does the bookkeeping.

    \b
    mantlet fight new bridge bridge-skirmish
    mantlet fight attack bridge Sela "Orc 1"
    mantlet fight undo bridge
    """


def _play(
    saved: SavedFight, work: Callable[[TypedDice, TypedChoices], Entry], flags: Flags
) -> None:
    """Do something that rolls dice, asking as the flags say, and report it."""

    def attempt(dice: TypedDice, choices: TypedChoices) -> Report:
        report = action_report(work(dice, choices), saved.now())
        return replace(report, blocks=[*report.blocks, *unused(dice, choices)])

    step, prompter = resumable(attempt, asking.answers_from(flags)), asking.Prompter()
    while isinstance(step, Paused):
        step = step.answer(prompter.answer(step.request))
    show(step, "json" if flags["as_json"] else "text")


def _action(name: str, *extras: Any) -> Callable[[Callable[[Flags], Flags]], click.Command]:
    """Make a function from flags to an action into a subcommand that applies it."""

    def command(describe: Callable[[Flags], Flags]) -> click.Command:
        @fight.command(name)
        @options(name_argument, *extras, asking.dice_options, _revision, json_option)
        @functools.wraps(describe)
        def run(**flags: Any) -> None:
            saved, action = SavedFight(flags["name"]), actions.parse_action(describe(flags))
            seen = flags["revision"]
            if seen is None and (flags["ask"] or flags.get("interactive")):
                seen = saved.now(0).revision  # the answers are for the fight as it stands now
            _play(
                saved,
                lambda dice, choices: saved.act(action, dice, choices=choices, revision=seen),
                flags,
            )

        return run

    return command


def _rule_changes(flags: Flags, system: str) -> Flags:
    return {
        "rules": None if flags["rules"] is None else rule_ids(flags["rules"]),
        "rulings": dict(as_pairs(flags["rulings"])),
        "house_rules": inputs.rule_tables(flags["rule_files"], system),
    }


def _picked(flags: Flags, kind: str, *keys: str) -> Flags:
    return {"type": kind} | {key: flags[key] for key in keys}


@fight.command()
@options(name_argument, inputs.scenario_argument(required=False))
@click.option("--from", "after", metavar="FIGHT", help="Carry a party in from this fight.")
@click.option("--side", help="Which of its sides. Default: the one left standing.")
@options(asking.dice_options, json_option)
def new(**flags: Any) -> None:
    """Begin a fight from a scenario, or an empty one with --system or --from."""
    saved = SavedFight(flags["name"])
    after = SavedFight(flags["after"]) if flags["after"] else None
    if flags["scenario"] or flags["system"] or flags["sets"] or not after:
        empty = Source({"system": after.now().fight.system if after else "gurps"}, folder=Path())
        scenario = inputs.source_from(flags, empty).build()
    else:
        before = after.now().fight
        change = check(_rule_changes(flags, before.system), actions.ChangeRules)
        scenario = under_other_rules(before, change).scenario()
    _play(
        saved, lambda dice, _: saved.start(scenario, dice, after=after, side=flags["side"]), flags
    )


def _attack(flags: Flags) -> Flags:
    keys = inputs.attack_table(flags) | ({"damage": flags["damage"]} if flags["damage"] else {})
    for key, value in as_pairs(flags["sets"]):
        if not key.startswith("attack."):
            raise InputError("here --set takes attack.KEY. `fight set` changes a fighter.", key)
        keys[key.removeprefix("attack.")] = value
    whom = list(flags["whom"])
    return _picked(flags, "attack", "who", "maneuver") | {"whom": whom, "attack": keys}


@_action(
    "attack",
    _attack_options,
    inputs.defense_option,
    asking.choice_options,
    click.option("--with", "allies", multiple=True, metavar="WHO", help="Another attacker."),
    click.option("--times", type=click.IntRange(1, 100), default=1, help="Repeat the attack."),
    _end_turn,
)
def attack(flags: Flags) -> Flags:
    """WHO attacks WHOM. 'Goblin*' or a side's name is a group.

    With several targets, the attacks pair off with them in order. A breath catches them all.
    """
    who = [flags["who"], *flags["allies"]]
    return _attack(flags) | _picked(flags, "attack", "defense", "times", "end_turn") | {"who": who}


@fight.command()
@options(name_argument, _attack_options)
@reporting
def odds(**flags: Any) -> Report:
    """The odds if WHO attacks WHOM now."""
    action = actions.parse_action(_attack(flags))
    assert isinstance(action, actions.Attack)
    return odds_report(foreseen(SavedFight(flags["name"]).now().fight, action))


@_action(
    "maneuver",
    _who,
    click.argument("maneuver", type=click.Choice(get_args(actions.OtherManeuver))),
    click.argument("what", required=False),
    _end_turn,
)
def maneuver(flags: Flags) -> Flags:
    """A GURPS maneuver. WHO may be a side, or 'Orc*'.

    WHAT is the foe to feint at, aim at or evaluate, the item to ready, the posture, or the defense
    that all-out-defense increases.
    """
    key = actions.MANEUVER_DETAIL.get(flags["maneuver"])
    return _picked(flags, "maneuver", "who", "maneuver", "end_turn") | (
        {key: flags["what"]} if key else {}
    )


_use_options = options(
    _who,
    click.argument("power"),
    click.argument("whom", nargs=-1),
    click.option(
        "--set",
        "sets",
        multiple=True,
        metavar="KEY=VALUE",
        help="Change one of its keys for this use: level=3, cost=2, condition.turns=6.",
    ),
    click.option(
        "--modifier", "modifiers", multiple=True, metavar="LABEL=N", help="On its roll: range=-2."
    ),
    click.option("--new", is_flag=True, help="Make it up from --set, or take a stock power."),
)


def _use(flags: Flags) -> Flags:
    return _picked(flags, "use", "who", "power", "new") | {
        "whom": list(flags["whom"]),
        "values": dict(as_pairs(flags["sets"])),
        "modifiers": [inputs.modifier_table(text) for text in flags["modifiers"]],
    }


@_action(
    "use",
    _use_options,
    click.option("--keep", is_flag=True, help="The fighter keeps the power as it is used here."),
    asking.choice_options,
    _end_turn,
)
def use(flags: Flags) -> Flags:
    """WHO uses a POWER on WHOM: a spell, a potion, a gaze. 'Orc*' or a side's name is a group.

    A power that takes several turns is used again on each of them.
    """
    return _use(flags) | _picked(flags, "use", "keep", "end_turn")


@fight.command("power-odds")
@options(name_argument, _use_options)
@reporting
def power_odds(**flags: Any) -> Report:
    """The odds if WHO uses a POWER on WHOM now."""
    action = actions.parse_action(_use(flags))
    assert isinstance(action, actions.Use)
    return plan_report(planned(SavedFight(flags["name"]).now().fight, action))


@_action(
    "condition",
    _who,
    click.argument("condition", metavar="ID"),
    click.option("--turns", help="How many of their own turns it lasts, or dice."),
    click.option("--off", is_flag=True, help="End it."),
    click.option("--own", is_flag=True, help="ID is a name of your own, and not a stock id."),
    click.option(
        "--set",
        "sets",
        multiple=True,
        metavar="KEY=N",
        help="What your own changes: attack, defense, damage, save, morale, dr, db or each_turn.",
    ),
)
def condition(flags: Flags) -> Flags:
    """Put WHO under a condition, such as asleep or blind. WHO may be a side, or 'Orc*'."""
    action = _picked(flags, "condition", "who", "condition", "turns", "off")
    if flags["own"] or flags["sets"]:
        action["condition"] = {"name": flags["condition"], **dict(as_pairs(flags["sets"]))}
    return action


@_action(
    "roll",
    _who,
    click.argument("what"),
    click.option("--against", metavar="FOE", help="GURPS: a Quick Contest with this fighter."),
    click.option("--versus", metavar="WHAT", help="What that foe rolls, if it is something else."),
    asking.choice_options,
)
def roll(flags: Flags) -> Flags:
    """WHO rolls against a skill, attribute, save or number: Stealth, HT-2, breath, 12, 2-in-6."""
    return _picked(flags, "roll", "who", "what", "against", "versus")


@_action("rest", _who, click.option("--heal", is_flag=True, help="Give back all HP too."))
def rest(flags: Flags) -> Flags:
    """Give back FP, uses and Luck, and end the conditions that have a set time."""
    return _picked(flags, "rest", "who", "heal")


@_action("next", asking.choice_options)
def next_turn(flags: Flags) -> Flags:
    """End this turn and start the next, with the rolls that fall due."""
    return {"type": "next"}


@_action("damage", _who, click.argument("amount"), _part)
def damage(flags: Flags) -> Flags:
    """Deal injury, wear or fatigue directly, past any DR. WHO may be a side, and AMOUNT dice."""
    return _picked(flags, "damage", "who", "amount", "to")


@_action("heal", _who, click.argument("amount"), _part)
def heal(flags: Flags) -> Flags:
    """Give back HP or FP. WHO may be a side, and AMOUNT dice."""
    return _picked(flags, "heal", "who", "amount", "to")


@_action("set", _who, click.argument("values", nargs=-1, required=True, metavar="KEY=VALUE..."))
def overrule(flags: Flags) -> Flags:
    """Overrule any number or condition: hp_left=5 shield_hp=12 stunned=no weapon.skill=14.

    WHO may be a side, or 'Zombie*'.
    """
    return _picked(flags, "set", "who") | {"values": dict(as_pairs(flags["values"]))}


@_action("swap", _who, click.argument("shield"))
def swap(flags: Flags) -> Flags:
    """Take up a stowed shield, a stock one, or none."""
    return _picked(flags, "swap", "who", "shield")


@_action("guard", _who, click.argument("whom", nargs=-1))
def guard(flags: Flags) -> Flags:
    """WHO stands beside WHOM, and may meet a blow for them. With no WHOM, they guard nobody."""
    return _picked(flags, "guard", "who", "whom")


@_action(
    "formation",
    click.argument("formation", type=click.Choice([*FORMATIONS, "none"])),
    click.argument("who", nargs=-1, required=True),
)
def formation(flags: Flags) -> Flags:
    """Form a wall or a turtle, or leave one. WHO is a side, or fighters in their order."""
    return _picked(flags, "formation", "who", "formation")


@_action(
    "modifier",
    _who,
    click.argument("modifier", metavar="[TO:]LABEL=N"),
    click.option("--turns", type=int, help="How many of their turns it lasts. Default: one roll."),
)
def modifier(flags: Flags) -> Flags:
    """Put a labelled modifier on fighters: darkness=-3, or defense:blessed=1. 0 removes it."""
    return _picked(flags, "modifier", "who", "turns") | inputs.modifier_table(flags["modifier"])


@_action(
    "add",
    click.argument("file", nargs=-1),
    click.option("--like", metavar="WHO", help="More of a fighter who is in the fight."),
    click.option("--side"),
    click.option("--count", type=int),
    inputs.set_option,
)
def add(flags: Flags) -> Flags:
    """Add fighters from sheets, stat blocks or rosters (- for standard input), or with --set."""
    texts = {}
    for file in flags["file"]:
        with blame(file=file):
            texts["standard input" if file == "-" else file] = read_text(file)
    keys = Source({}).changed(flags["sets"]).document
    return _picked(flags, "add", "like", "side", "count") | {"texts": texts, "fighter": keys}


@_action("remove", click.argument("who", nargs=-1, required=True))
def remove(flags: Flags) -> Flags:
    """Take fighters out of the fight."""
    return _picked(flags, "remove", "who")


@_action(
    "rules",
    inputs.rules_option,
    inputs.rule_file_option,
    inputs.ruling_option,
    click.option("--ac-style", type=click.Choice(["ascending", "descending"])),
)
def rules(flags: Flags) -> Flags:
    """Change the rules or rulings from here on."""
    system = SavedFight(flags["name"]).now(0).fight.system
    return _picked(flags, "rules", "ac_style") | _rule_changes(flags, system)


@fight.command()
@options(name_argument, _revision, json_option)
def undo(name: str, revision: int | None, as_json: bool) -> None:
    """Take back the latest action."""
    saved = SavedFight(name)
    show(
        action_report(saved.undo(revision=revision), saved.now(), "Undone: ", told=False),
        "json" if as_json else "text",
    )


@fight.command()
@options(name_argument, _revision, json_option)
def redo(name: str, revision: int | None, as_json: bool) -> None:
    """Put back the action last undone, with the same dice."""
    saved = SavedFight(name)
    show(
        action_report(saved.redo(revision=revision), saved.now(), "Redone: "),
        "json" if as_json else "text",
    )
