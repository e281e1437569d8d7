"""The routes that keep no state. Each answers as the command of its name does with --json."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from mantlet.api import attacks, shields
from mantlet.api.characters import characters
from mantlet.api.resuming import TypedChoices
from mantlet.engine.dice import TypedDice
from mantlet.gurps.catalog import Design, build_for_db, build_shield
from mantlet.gurps.model import DefenseId
from mantlet.gurps.status import Posture
from mantlet.osr.games import System
from mantlet.readers.characters import read_fighters
from mantlet.readers.keys import Db, Keys, Name, RawKeys, Sm, doc
from mantlet.readers.reading import ReadOptions
from mantlet.render.replies import holds
from mantlet.render.replies.attacks import Volley, volley_reply
from mantlet.render.replies.characters import Characters, characters_reply
from mantlet.render.replies.odds import Odds, odds_reply
from mantlet.render.replies.pauses import Pause
from mantlet.render.replies.reference import Examples, Register, examples_reply, register_reply
from mantlet.render.replies.shields import ShieldDesign, WieldedShield, design_reply, wielded_reply
from mantlet.web import fights_api, lab_api, seats_api
from mantlet.web.answering import Answering, answered
from mantlet.web.messages import Call
from mantlet.web.operations import Operation
from mantlet.web.routing import uploaded
from mantlet.web.scenario_bodies import PairBody


class _AttackBody(Answering, kw_only=True):
    defense: Annotated[
        DefenseId | None, doc("GURPS: a defense's id. Default: by the defender's policy.")
    ] = None
    times: Annotated[int, Meta(ge=1, le=100)] = 1


class _ShieldBody(Keys):
    shield: Annotated[Db | Name, doc("A stock shield such as `medium`, or a DB.")]
    sm: Sm = 0
    posture: Posture = "standing"
    grip_sm: Sm | None = None
    sized_for: Sm = 0
    shield_wall_training: bool = False
    behind_shield: bool = True
    system: Literal["gurps", "gurps3"] = "gurps"
    rulings: Annotated[RawKeys, holds("GurpsRulings")] = {}


class _BuildBody(Keys):
    base: Annotated[Name | None, doc("A stock shield such as `medium`.")] = None
    db: Annotated[Db | None, doc("The DB wanted, in place of `base`.")] = None
    for_sm: Sm = 0
    iron: bool = False

    def design(self) -> Design:
        if self.db is None:
            return build_shield(self.base or "", self.for_sm, iron=self.iron)
        return build_for_db(self.db, self.for_sm, iron=self.iron)


class _ShowBody(Keys):
    text: Annotated[str, doc("A sheet, a roster or stat blocks.")] = ""
    file: Annotated[str | None, doc("A file's bytes in base64, in place of `text`.")] = None
    system: Literal["gurps", System] | None = None
    pick: Name | None = None
    ac_runs: Literal["ascending", "descending"] | None = None
    shield_in_ac: bool | None = None


def _odds(call: Call, body: PairBody) -> Odds:
    """Work out the exact odds of one attack."""
    return odds_reply(body.pair())


def _attack(call: Call, body: PairBody, keys: _AttackBody) -> Volley | Pause:
    """Resolve an attack, or a volley, outside any saved fight."""
    scenario = body.pair()

    def play(dice: TypedDice, choices: TypedChoices) -> Volley:
        strikes = attacks.volley(scenario, keys.times, dice, keys.defense, choices=choices)
        return volley_reply(scenario, strikes, dice.rolls)

    return answered(keys, play)


def _wield_shield(call: Call, keys: _ShieldBody) -> WieldedShield:
    """Give a GURPS shield's effective DB and drawbacks, for one wielder."""
    wielder = {name: getattr(keys, name) for name in keys.__struct_fields__ if name != "shield"}
    return wielded_reply(shields.shield(keys.shield, **wielder))


def _build_shield(call: Call, keys: _BuildBody) -> ShieldDesign:
    """Build a GURPS shield for any size."""
    return design_reply(keys.design())


def _read_characters(call: Call, keys: _ShowBody) -> Characters:
    """Read the fighters in a sheet, a roster or stat blocks."""
    options = ReadOptions(
        system=keys.system, pick=keys.pick, ac_runs=keys.ac_runs, shield_in_ac=keys.shield_in_ac
    )
    text = uploaded(keys.file) if keys.file else keys.text
    return characters_reply(characters(read_fighters(text, options)))


def _list_rules(call: Call) -> Register:
    """List every rule and ruling."""
    return register_reply()


def _list_examples(call: Call) -> Examples:
    """List the bundled scenarios."""
    return examples_reply()


def _describe_api(call: Call) -> dict[str, Any]:
    """Give this OpenAPI description."""
    return description()


def description(version: str | None = None) -> dict[str, Any]:
    """The whole API in OpenAPI 3.1. `version` stands in for that of the installed package."""
    from mantlet.web.openapi.document import describe  # slow to import, and seldom needed

    return describe(
        {
            "questions": ROUTES,
            "fights": fights_api.ROUTES,
            "seats": seats_api.ROUTES,
            "lab": lab_api.ROUTES,
        },
        version,
    )


ROUTES = [
    Operation("POST", "/odds", _odds),
    Operation("POST", "/attack", _attack),
    Operation("POST", "/shield", _wield_shield),
    Operation("POST", "/build", _build_shield),
    Operation("POST", "/show", _read_characters),
    Operation("GET", "/rules", _list_rules),
    Operation("GET", "/examples", _list_examples),
    Operation("GET", "/openapi.json", _describe_api),
]
