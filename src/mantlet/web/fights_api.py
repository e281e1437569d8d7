"""The routes of saved fights."""

from datetime import date
from typing import Annotated, Literal

from msgspec.structs import replace

from mantlet.api.resuming import TypedChoices
from mantlet.engine.dice import TypedDice
from mantlet.errors import InputError, blame
from mantlet.readers.gurps_rules import GURPS_RULES, choose_parts
from mantlet.readers.house_rules import read_tables, with_latest
from mantlet.readers.keys import Keys, Name, RawKeys, doc
from mantlet.readers.scenarios import Source
from mantlet.readers.shield_rules import OSR_RULES, choose_rules
from mantlet.readers.text import decode
from mantlet.render.formats import render
from mantlet.render.replies import holds
from mantlet.render.replies.fights import (
    FightLog,
    FightState,
    entry_reply,
    fight_reply,
    log_reply,
    question_reply,
)
from mantlet.render.replies.odds import GurpsOdds, OsrOdds, odds_reply
from mantlet.render.replies.pauses import Pause
from mantlet.render.replies.powers import PowerChances, plan_reply
from mantlet.render.reports.table import log_report
from mantlet.scenario import GurpsScenario, OsrScenario
from mantlet.table import actions
from mantlet.table.apply import Entry
from mantlet.table.pending import Pending
from mantlet.table.powers import planned
from mantlet.table.standings import foreseen
from mantlet.table.store import backup, transfer
from mantlet.table.store.saved import SavedFight
from mantlet.table.store.seating import seating_if_sound
from mantlet.table.store.transfer import MAX_EXPORT_BYTES
from mantlet.web import seated
from mantlet.web.answering import Answering, answered
from mantlet.web.change_bodies import ActionBody, AnswerBody, StepBody
from mantlet.web.messages import Call, download
from mantlet.web.operations import Operation
from mantlet.web.replies.fights import CalledOff, Change, Deleted, FightNames, Saved, Waiting
from mantlet.web.replies.files import BackupFile, ExportFile, MarkdownFile
from mantlet.web.routing import saved_fight, uploaded, uploaded_bytes
from mantlet.web.scenario_bodies import ScenarioBody


class _NewBody(ScenarioBody, kw_only=True, rename={"after": "from"}):
    name: Name
    system: Annotated[Name | None, doc("The game of a fight that starts empty.")] = None
    file: Annotated[str | None, doc("A scenario file's bytes in base64.")] = None
    after: Annotated[Name | None, doc("A saved fight whose `side` carries on.")] = None
    side: Name | None = None
    critical_tables: Annotated[bool | None, doc("GURPS: whether to use them.")] = None
    shield_rule: Annotated[Name | None, doc("Old-school: the main rule's id.")] = None
    house_rules: Annotated[
        list[Annotated[RawKeys, holds("GurpsRuleKeys", "RuleKeys")]],
        doc("Rules that `shield_rule` may name. In GURPS they are all turned on."),
    ] = []


class _NameBody(Keys):
    name: Name


class _ImportBody(Keys):
    file: Annotated[str, doc("An exported fight's bytes in base64.")]
    name: Annotated[Name | None, doc("Default: the name that it was exported under.")] = None


class _RestoreBody(Keys):
    file: Annotated[str, doc("A backup's bytes in base64.")]


class _RetreatBody(StepBody, kw_only=True):
    retreat: bool


class _StopBody(StepBody):
    keep: Annotated[bool, doc("Keep the blows that are finished.")] = True


class _PlannedAttack(actions.Attack, tag=False):
    type: Literal["attack"] = "attack"


class _PlannedUse(actions.Use, tag=False):
    type: Literal["use"] = "use"


def _state(saved: SavedFight) -> FightState:
    return fight_reply(saved.now(0))


def _changed(saved: SavedFight, entry: Entry) -> Change:
    return {"entry": entry_reply(entry), "fight": _state(saved)}


def _went_on(saved: SavedFight, result: Entry | Pending) -> Change | Waiting:
    if isinstance(result, Entry):
        return _changed(saved, result)
    return {**question_reply(result), "fight": _state(saved)}


def _list_fights(call: Call) -> FightNames:
    """List the saved fights."""
    return {"fights": SavedFight.names(call.folder)}


def _get_fight(call: Call) -> FightState:
    """Show how a fight stands."""
    return _state(saved_fight(call))


def _start_fight(call: Call, keys: _NewBody, answering: Answering) -> Change | Pause:
    """Start a fight, from a scenario, from an earlier fight or empty."""
    saved = saved_fight(call, keys.name)
    after = saved_fight(call, keys.after) if keys.after else None
    if keys.file:
        keys.scenario, keys.example = uploaded(keys.file), None
    if keys.scenario is not None or keys.example:
        scenario = keys.source().build()
    elif after and keys.system in (None, (before := after.now(0).fight).system):
        scenario = before.scenario()
    else:
        scenario = Source({"system": keys.system or "gurps"}).build()
    if keys.critical_tables is not None and isinstance(scenario, GurpsScenario):
        others = tuple(rule for rule in scenario.rules.on if rule != "critical-tables")
        on = (*others, "critical-tables") if keys.critical_tables else others
        rules = replace(scenario.rules, on=on)
        scenario = replace(scenario, rules=rules)
    if keys.house_rules and isinstance(scenario, GurpsScenario):
        scenario = _with_gurps_rules(scenario, keys.house_rules)
    if keys.shield_rule and isinstance(scenario, OsrScenario):
        scenario = _under(scenario, keys.shield_rule, keys.house_rules)
    return answered(
        answering,
        lambda dice, _: _changed(saved, saved.start(scenario, dice, after=after, side=keys.side)),
    )


def _under(scenario: OsrScenario, rule: str, tables: list[RawKeys]) -> OsrScenario:
    """The scenario with this shield rule, which may be one of the tables', and its own extras."""
    own = with_latest([*scenario.house_rules, *read_tables(tables, scenario.system)])
    with blame("shield_rule"):
        parts = choose_rules([rule, *scenario.rules.on[1:]], OSR_RULES.with_own(own))
    return replace(scenario, rules=replace(scenario.rules, parts=parts), house_rules=own)


def _with_gurps_rules(scenario: GurpsScenario, tables: list[RawKeys]) -> GurpsScenario:
    """The scenario with these rules defined, and on."""
    added = read_tables(tables, scenario.system)
    own = with_latest([*scenario.house_rules, *added])
    parts = choose_parts(
        [*scenario.rules.on, *(each.id for each in added)], GURPS_RULES.with_own(own)
    )
    return replace(scenario, rules=scenario.rules.with_parts(parts), house_rules=own)


def _own_dice(saved: SavedFight) -> dict[str, bool]:
    if not (seating := seating_if_sound(saved.folder)).seats:
        return {}
    moment = saved.now(0)
    return seating.own_dice(moment.id, moment.fight)


def _act(call: Call, keys: ActionBody, answering: Answering) -> Change | Waiting | Pause:
    """Take an action in a fight."""
    saved = saved_fight(call)
    action = actions.parse_action(
        keys.action | ({"text": uploaded(keys.file)} if keys.file else {})
    )
    if keys.hold:
        answers = replace(answering.answers(), ask_choices=answering.choose is not False)
        own_dice = _own_dice(saved)
        held = saved.hold(action, answers, keys.id, revision=keys.revision, own_dice=own_dice)
        return _went_on(saved, held)

    def act(dice: TypedDice, choices: TypedChoices) -> Change:
        entry = saved.act(action, dice, keys.id, choices=choices, revision=keys.revision)
        return _changed(saved, entry)

    return answered(answering, act)


def _answer(call: Call, keys: AnswerBody) -> Change | Waiting:
    """Answer the roll or the choice that the fight is waiting for."""
    saved = saved_fight(call)
    return _went_on(saved, saved.answer(keys.given, keys.id, revision=keys.revision))


def _step_back(call: Call, keys: StepBody) -> Change | Waiting:
    """Take back the held action's last answer, and ask again."""
    saved = saved_fight(call)
    return _went_on(saved, saved.step_back(keys.id, revision=keys.revision))


def _retreat(call: Call, keys: _RetreatBody) -> Change | Waiting:
    """Ask for the pending defense again, with or without a retreat."""
    saved = saved_fight(call)
    return _went_on(saved, saved.retreat(keys.retreat, keys.id, revision=keys.revision))


def _stop(call: Call, keys: _StopBody) -> Change | CalledOff:
    """Call off the rest of the held action, or all of it."""
    saved = saved_fight(call)
    if not keys.keep:
        saved.discard(keys.id, revision=keys.revision)
    elif entry := saved.stop(keys.id, revision=keys.revision):
        return _changed(saved, entry)
    return {"fight": _state(saved)}


def _undo(call: Call, keys: StepBody) -> Change:
    """Take back the last action."""
    saved = saved_fight(call)
    return _changed(saved, saved.undo(keys.id, revision=keys.revision))


def _redo(call: Call, keys: StepBody) -> Change:
    """Restore the action that was last taken back."""
    saved = saved_fight(call)
    return _changed(saved, saved.redo(keys.id, revision=keys.revision))


def _fight_odds(call: Call, attack: _PlannedAttack) -> GurpsOdds | OsrOdds:
    """Work out the odds of an attack in a fight, without making it."""
    reply = odds_reply(foreseen(saved_fight(call).now(0).fight, attack))
    assert reply["system"] != "gurps3", "a saved fight is never third edition"
    return reply


def _power_odds(call: Call, use: _PlannedUse) -> PowerChances:
    """Work out the odds of a power in a fight, without using it."""
    return plan_reply(planned(saved_fight(call).now(0).fight, use))


def _get_log(call: Call) -> FightLog:
    """Show every action of a fight, with its dice and reasons."""
    return log_reply(saved_fight(call).now(None))


def _download_log(call: Call) -> MarkdownFile:
    """Download a fight's log as Markdown."""
    report = log_report(saved_fight(call).now(None), advice=False)
    return download(render(report, "markdown"), f"{report.title}.md", "text/markdown")


def _delete_fight(call: Call) -> Deleted:
    """Delete a fight."""
    (saved := saved_fight(call)).delete()
    return {"deleted": saved.name}


def _rename_fight(call: Call, keys: _NameBody) -> Saved:
    """Give a fight another name."""
    return {"fight": _state(saved_fight(call).rename(keys.name))}


def _copy_fight(call: Call, keys: _NameBody) -> Saved:
    """Copy a fight, with its history."""
    return {"fight": _state(saved_fight(call).copy(keys.name))}


def _export_fight(call: Call) -> ExportFile:
    """Download a fight, with its history, as one file."""
    saved = saved_fight(call)
    return download(transfer.export_fight(saved), f"{saved.name}.json", "application/json")


def _import_fight(call: Call, keys: _ImportBody) -> Saved:
    """Save an exported fight."""
    content = uploaded_bytes(keys.file)
    with blame("file"):
        if backup.is_zipped(content):
            raise InputError("this is a backup of many fights. Restore it under All fights.")
        text = decode(content, MAX_EXPORT_BYTES)
    return {"fight": _state(transfer.import_fight(text, keys.name, call.folder))}


def _back_up_fights(call: Call) -> BackupFile:
    """Download every fight, as a zip file of exports."""
    name = f"mantlet fights {date.today().isoformat()}.zip"
    return download(backup.back_up(call.folder), name, "application/zip")


def _restore_fights(call: Call, keys: _RestoreBody) -> backup.Restored:
    """Add a backup's fights, and overwrite none."""
    content = uploaded_bytes(keys.file)
    with blame("file"):
        return backup.restore(content, call.folder)


ROUTES = [
    Operation("GET", "/fights", _list_fights),
    Operation("POST", "/fights", _start_fight, refuses=(404, 409)),
    Operation("POST", "/import", _import_fight, refuses=(409,), most_bytes=MAX_EXPORT_BYTES),
    Operation("GET", "/backup", _back_up_fights, refuses=(409,)),
    Operation("POST", "/restore", _restore_fights, most_bytes=MAX_EXPORT_BYTES),
    Operation("DELETE", "/fights/{name}", _delete_fight),
    Operation("POST", "/fights/{name}/rename", _rename_fight),
    Operation("POST", "/fights/{name}/copy", _copy_fight),
    Operation("GET", "/fights/{name}", _get_fight, for_seats=seated.get_fight),
    Operation("POST", "/fights/{name}/actions", _act, for_seats=seated.act),
    Operation("POST", "/fights/{name}/answer", _answer, for_seats=seated.answer),
    Operation("POST", "/fights/{name}/back", _step_back),
    Operation("POST", "/fights/{name}/retreat", _retreat),
    Operation("POST", "/fights/{name}/stop", _stop),
    Operation("POST", "/fights/{name}/undo", _undo),
    Operation("POST", "/fights/{name}/redo", _redo),
    Operation("POST", "/fights/{name}/odds", _fight_odds),
    Operation("POST", "/fights/{name}/power-odds", _power_odds),
    Operation("GET", "/fights/{name}/log", _get_log),
    Operation("GET", "/fights/{name}/log.md", _download_log),
    Operation("GET", "/fights/{name}/export", _export_fight),
]
