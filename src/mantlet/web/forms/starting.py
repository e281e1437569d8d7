"""Ways into the Lab: an example, a saved fight or a rule, named in its address.

Each is copied into the address, so that what is asked can never change afterwards.
"""

from msgspec.structs import replace

from mantlet.errors import blame
from mantlet.gurps.rules import HOUSE_RULES, RULE_IDS
from mantlet.lab.questions import Cast, cast_of, game_for
from mantlet.readers.house_rules import read_rules, read_tables, rule_format, rule_table
from mantlet.readers.keys import RawKeys
from mantlet.readers.scenarios import Source, open_example
from mantlet.readers.text import parse_document
from mantlet.table.restaging import restaged
from mantlet.web.forms.question import Asked, Kept, game_of
from mantlet.web.messages import Call
from mantlet.web.routing import saved_fight

SAVED = "fight:"
# Release 1.0's form had these fields for the fighter, and its addresses still work.
_CHANGES = (
    "hp", "ac", "attack_bonus", "damage", "save", "shield",
    "sm", "dr", "dodge", "weapon.skill", "weapon.damage", "shield.skill",
)  # fmt: skip
_OF_A_CAST = ("source", "fighter", "foes", *_CHANGES)


def started(call: Call, asked: Asked) -> str | None:
    """The query with all that it names copied in, or None if it names nothing."""
    query, kept = call.query, asked.kept
    if not any(key in query for key in (*_OF_A_CAST, "own")):
        return None
    fields: RawKeys = dict.fromkeys((*_OF_A_CAST, "own"))
    game = asked.game
    if any(query.get(key) for key in _OF_A_CAST):
        cast = _cast(call)
        system, rules = cast.setting["system"], cast.setting["rules"]
        own = cast.setting.pop("house_rules", [])
        game = game_of(system)
        kept = _with_rules(asked.keeping(cast), game, own)
        fields |= {"system": system, "typical": None}
        if game_for(asked.ask, system) != system:
            fields["ask"] = "worth" if system == "gurps" else "rule"
        if system == "gurps":
            fields |= {"off": [rule for rule in HOUSE_RULES if rule not in rules]}
            fields |= {"on": [rule for rule in rules if rule not in RULE_IDS]}
            fields |= (
                {} if "ask" in query else {"worth": query.getlist("try") or "all", "try": None}
            )
        else:
            fields |= {"rule": rules[0], "extra": rules[1:] or query.getlist("extra")}
    if text := query.get("own", "").strip():
        with blame("own"):
            made = read_rules(parse_document(text), game)
        kept = _with_rules(kept, game, [*map(rule_table, made)])
        if game == "gurps":
            fields["worth"] = [rule.id for rule in made]
        else:
            fields["rule"] = next((rule.id for rule in made if not rule.extra), query.get("rule"))
    return asked.address(kept, **fields)


def _cast(call: Call) -> Cast:
    query, name = call.query, call.query.get("source") or "shield-trials"
    if name.startswith(SAVED):
        source = restaged(saved_fight(call, name.removeprefix(SAVED)).now(0).fight)
    else:
        source = open_example(name)
    cast = cast_of(source.build(), query.get("fighter") or None)
    if changes := [f"{key}={query[key]}" for key in _CHANGES if query.get(key, "").strip()]:
        hero, *others = cast.us
        hero = replace(hero, keys=Source(hero.keys).changed(changes).document)
        cast = cast.with_side("us", (hero, *others))
    if foes := query.get("foes", "").strip():
        cast = cast.with_side("them", ()).reading("them", foes)
    return cast


def _with_rules(kept: Kept, game: str, tables: list[RawKeys]) -> Kept:
    own = [*{table["id"]: table for table in (*kept.rules_for(game), *tables)}.values()]
    rule_format(game).with_own(read_tables(own, game))  # refuses an id that is taken
    return kept.with_rules(game, own[-20:])
