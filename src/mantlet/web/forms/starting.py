"""Ways into the Lab: an example, a saved fight or a rule, named in its address.

Each is copied into the address, so that what is asked can never change afterwards.
"""

from pathlib import Path

from msgspec.structs import replace

from mantlet.errors import blame
from mantlet.gurps.rules import HOUSE_RULES, RULE_IDS
from mantlet.lab.casts import Cast, cast_of
from mantlet.lab.compare.rows import EVERY_RULE
from mantlet.lab.stand_ins import with_example
from mantlet.readers.house_rules import read_rules, read_tables, rule_format, rule_table
from mantlet.readers.keys import RawKeys
from mantlet.readers.scenarios import Source, open_example
from mantlet.readers.text import parse_document
from mantlet.scenario import game_of
from mantlet.table.restaging import restaged
from mantlet.table.store.saved import SavedFight
from mantlet.web.forms.question import SEVERAL, Asked, Kept
from mantlet.web.messages import Query

SAVED = "fight:"
# Release 1.0's form had these fields for the fighter, and its addresses still work.
_CHANGES = (
    "hp", "ac", "attack_bonus", "damage", "save", "shield",
    "sm", "dr", "dodge", "weapon.skill", "weapon.damage", "shield.skill",
)  # fmt: skip
_OF_A_CAST = ("source", "fighter", "foes", *_CHANGES)


def started(asked: Asked, folder: Path) -> str | None:
    """The query with all that it names copied in, or None if it names nothing."""
    query = asked.query
    if not any(key in query for key in (*_OF_A_CAST, "own")):
        return None
    if any(query.get(key) for key in _OF_A_CAST):
        asked = _with_fighters(asked, folder)
    if text := query.get("own", "").strip():
        asked = _with_rule(asked, text)
    return asked.query.changed(**dict.fromkeys((*_OF_A_CAST, "own")))


def _with_fighters(asked: Asked, folder: Path) -> Asked:
    query, name = asked.query, asked.query.get("source") or "shield-trials"
    fighter = query.get("fighter") or None
    if name.startswith(SAVED):
        fight = SavedFight(name.removeprefix(SAVED), folder).now(0).fight
        cast = cast_of(restaged(fight).build(), fighter)
        asked = asked.in_system(cast.system)
    else:
        example = cast_of(open_example(name).build(), fighter)
        here = asked.in_system(example.system)
        if here.own.has_own:  # then the example brings only fighters, and none of its rules
            asked = asked.in_system(asked.system) if here.game == asked.game else here
            return asked.changed(asked.keeping(with_example(asked.own, example)))
        asked, cast = here, with_example(here.own, example)
    cast = _changed(cast, query)
    rules, own = cast.setting["rules"], cast.setting.pop("house_rules", [])
    fields: RawKeys = (
        {"rule": rules[0], "extra": rules[1:] or query.getlist("extra")} if rules else {}
    )
    if game_of(cast.system) == "gurps":
        fields = {"off": [rule for rule in HOUSE_RULES if rule not in rules]}
        fields["on"] = [rule for rule in rules if rule not in RULE_IDS]
        if "ask" not in query:
            fields |= {"worth": query.getlist("try") or EVERY_RULE, "try": None}
    return asked.changed(_with_rules(asked.keeping(cast), asked.game, own), **fields)


def _changed(cast: Cast, query: Query) -> Cast:
    if changes := [f"{key}={query[key]}" for key in _CHANGES if query.get(key, "").strip()]:
        hero, *others = cast.us
        hero = replace(hero, keys=Source(hero.keys).changed(changes).document, is_example=False)
        cast = cast.with_side("us", (hero, *others))
    if foes := query.get("foes", "").strip():
        cast = cast.with_side("them", ()).reading("them", foes)
    return cast


def _with_rule(asked: Asked, text: str) -> Asked:
    """The address with a rule of the user's own, which the question is now about."""
    with blame("own"):
        made = read_rules(parse_document(text), asked.game)
    kept, ids = _with_rules(asked.kept, asked.game, [*map(rule_table, made)]), [e.id for e in made]
    if asked.game == "gurps":
        return asked.changed(kept, worth=ids)
    ticked = list(dict.fromkeys([*asked.query.getlist("try"), *ids]))
    fields: RawKeys = {"about": SEVERAL, "try": ticked} if ticked[1:] else {"about": ticked}
    fields["rule"] = next((rule.id for rule in made if not rule.extra), asked.query.get("rule"))
    return asked.changed(kept, **fields)


def _with_rules(kept: Kept, game: str, tables: list[RawKeys]) -> Kept:
    own = [*{table["id"]: table for table in (*kept.rules_for(game), *tables)}.values()]
    rule_format(game).with_own(read_tables(own, game))  # refuses an id that is taken
    return kept.with_rules(game, own[-20:])
