"""Any of the library's results as JSON, with the keys that its command prints."""

from collections.abc import Mapping

from mantlet.api.attacks import AnyStrike, GurpsStrike, OsrStrike
from mantlet.api.odds import AnyOdds, GurpsOdds, OsrOdds
from mantlet.api.resuming import Request
from mantlet.api.shields import ShieldInHand
from mantlet.engine.choices import ChoiceRequest
from mantlet.engine.dice import RollRequest
from mantlet.errors import InputError
from mantlet.gurps.catalog import Design
from mantlet.lab.compare.rows import Comparison
from mantlet.lab.find import Search
from mantlet.lab.results import Result
from mantlet.lab.sweep import Sweep
from mantlet.render import formats
from mantlet.render.replies import odds
from mantlet.render.replies.fights import entry_reply, fight_reply
from mantlet.render.replies.pauses import choice_reply, roll_reply
from mantlet.render.reports import (
    attack,
    build,
    comparison,
    fights,
    search,
    shield,
    sweep,
)
from mantlet.table.apply import Entry
from mantlet.table.store.saved import Moment

AnyResult = (
    AnyOdds
    | AnyStrike
    | ShieldInHand
    | Design
    | Result
    | Comparison
    | Search
    | Sweep
    | Moment
    | Entry
) | Request


def to_json(result: AnyResult) -> str:
    """A result as one JSON object, as `--json` has it, less what only its scenario knows."""
    return formats.to_json(_data(result)).decode()


def _data(result: AnyResult) -> Mapping[str, object]:
    match result:
        case GurpsOdds():
            return odds.gurps_figures(result)
        case OsrOdds():
            return odds.osr_figures(result)
        case GurpsStrike() | OsrStrike():
            return attack.strikes_data([result])
        case ShieldInHand():
            return shield.shield_report(result).data
        case Design():
            return build.design_data(result)
        case Result():
            return fights.result_data(result)
        case Comparison():
            return comparison.comparison_data(result)
        case Search():
            return search.search_data(result)
        case Sweep():
            return sweep.sweep_report(result).data
        case Moment():
            return fight_reply(result)
        case Entry():
            return entry_reply(result)
        case RollRequest():
            return roll_reply(result)
        case ChoiceRequest():
            return choice_reply(result)
    raise InputError(f"a {type(result).__name__} is not one of mantlet's results.")
