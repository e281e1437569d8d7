"""The Rules view: a fight's switches, and every rule and ruling in a line."""

from typing import NamedTuple, get_args

from msgspec.structs import fields

from mantlet.engine.ledger import RegisterEntry
from mantlet.engine.steps import Ruling
from mantlet.gurps.rules import RULE_IDS
from mantlet.narration.register import DEFAULT_RULINGS, AnyRulings, as_set, explanation, register
from mantlet.narration.rules import rule_line, rule_title
from mantlet.osr.rules import Rules as OsrRules
from mantlet.readers.house_rules import rule_format
from mantlet.render.registers import GAME_NAMES, entries_of
from mantlet.table.store.saved import SavedFight
from mantlet.web.messages import Call, Reply
from mantlet.web.routing import html, page, saved_fight

_SECTIONS = {"house": "house rules", "ruling": "rulings", "book": "book rules"}


class _Switch(NamedTuple):
    """A ruling as it is set, the `options` if it has a list, and the `others` by their labels."""

    ruling: Ruling
    options: tuple[str, ...]
    others: dict[str, Ruling]


def _switches(rulings: AnyRulings) -> list[_Switch]:
    options = {field.encode_name: get_args(field.type) for field in fields(rulings)}
    switches = []
    for ruling in as_set(options, rulings):
        others = {each.capitalize(): each for each in options[ruling.id] if each != ruling.value}
        if isinstance(ruling.value, bool):
            others = {"If you untick it" if ruling.value else "If you tick it": not ruling.value}
        labelled = {label: Ruling(ruling.id, value) for label, value in others.items()}
        switches.append(_Switch(ruling, options[ruling.id], labelled))
    return switches


def _sections(game: str, rulings: AnyRulings) -> dict[str, list[tuple[RegisterEntry, str]]]:
    """A game's entries by kind, each with what it says under these rulings."""
    entries = entries_of(game)
    sections: dict[str, list[tuple[RegisterEntry, str]]] = {each: [] for each in _SECTIONS.values()}
    for entry, ruling in zip(entries, as_set((each.id for each in entries), rulings), strict=True):
        sections[_SECTIONS[entry.kind]].append((entry, explanation(ruling, game) or entry.text))
    return sections


def _reference(rulings: dict[str, AnyRulings]) -> dict[str, object]:
    return {title: _sections(game, rulings[game]) for game, title in GAME_NAMES.items()}


def _view(call: Call) -> Reply:
    names = SavedFight.names(call.folder)
    name = call.query.get("fight") or next(iter(names), None)
    if name is None:
        return html(call, "rules.html", moment=None, reference=_reference(DEFAULT_RULINGS))
    moment = saved_fight(call, name).now(0)
    rules, game = moment.fight.rules, moment.fight.game
    known = rule_format(game).with_own(moment.fight.own_rules).values()
    if isinstance(rules, OsrRules):
        offered = [(r.id, rule_title(r), rule_line(r, rules.rulings), r.extra) for r in known]
    else:
        entries = register(game)
        offered = [(rule, entries[rule].name, entries[rule].text, True) for rule in RULE_IDS]
        own_first = sorted(known, key=lambda rule: rule not in moment.fight.own_rules)
        offered += [
            (rule.id, rule.name, rule_line(rule, rules.rulings), True) for rule in own_first
        ]
    return html(
        call, "rules.html",
        moment=moment, game=game, offered=offered, switches=_switches(rules.rulings),
        reference=_reference(DEFAULT_RULINGS | {game: rules.rulings}),
    )  # fmt: skip


ROUTES = [page("/rules", _view)]
