"""The Lab's address, which holds a whole question: its form's fields, and everyone in it."""

import base64
import zlib
from collections.abc import Iterable
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from mantlet.errors import InputError, blame
from mantlet.gurps.rules import HOUSE_RULES, RULE_IDS
from mantlet.lab.questions import Ask, Cast, Question, game_for, usual_cast
from mantlet.narration.rules import GAME_TITLES
from mantlet.readers.checking import check
from mantlet.readers.house_rules import read_tables, rule_format
from mantlet.readers.keys import RawKeys
from mantlet.web.messages import Query

_LONGEST = 40_000  # characters; servers refuse addresses not much longer
_MOST_BYTES = 2 * 1024 * 1024
USUAL_GAIN = "12"


class Kept(Struct, frozen=True, omit_defaults=True):
    """What is too much for fields: each game's cast if it is not the usual, and own rules.

    `own` holds the old-school ones.
    """

    casts: dict[str, Cast] = {}
    own: Annotated[tuple[RawKeys, ...], Meta(max_length=20)] = ()
    own_gurps: Annotated[tuple[RawKeys, ...], Meta(max_length=20)] = ()

    def rules_for(self, game: str) -> tuple[RawKeys, ...]:
        """The user's own rules for one game."""
        return self.own_gurps if game == "gurps" else self.own

    def with_rules(self, game: str, tables: Iterable[RawKeys]) -> "Kept":
        """The same, with these as one game's own rules."""
        return replace(self, **{"own_gurps" if game == "gurps" else "own": tuple(tables)})

    def packed(self) -> str:
        """All of it, as it stands in an address."""
        text = base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(self), 9)).decode()
        if len(text) > _LONGEST:
            raise InputError("that is more than a page's address can hold. Take some fighters out.")
        return text.rstrip("=")


def unpacked(text: str) -> Kept:
    """What `Kept.packed` was made from."""
    try:
        content = zlib.decompressobj().decompress(
            base64.urlsafe_b64decode(text + "=="), _MOST_BYTES
        )
        return msgspec.json.decode(content, type=Kept) if text else Kept()
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise InputError(
            "this address has been cut short or changed. Ask for the whole of it."
        ) from None


def game_of(system: str) -> str:
    """Which of the two casts a system uses."""
    return "gurps" if system == "gurps" else "osr"


class Asked:
    """An address, read."""

    def __init__(self, query: Query) -> None:
        self.query, self.kept = query, unpacked(query.get("q", ""))
        self.ask: Ask = next((a for a in get_args(Ask) if a == query.get("ask")), "rule")
        self.system = game_for(
            self.ask, query["system"] if query.get("system") in GAME_TITLES else "ose"
        )
        self.game = game_of(self.system)
        is_typical = "typical" in query and self.ask in ("rule", "find")
        cast = None if is_typical else self.kept.casts.get(self.game)
        cast = cast or usual_cast(self.ask, self.system)
        # The form says which of the user's rules are on, so the cast must stand without them.
        stock = RULE_IDS if self.game == "gurps" else rule_format("osr").built_in
        rules = [each for each in cast.setting.get("rules", ()) if each in stock]
        named = {"rules": rules} if "rules" in cast.setting else {}
        self.cast = replace(cast, setting=cast.setting | named | {"system": self.system})

    @property
    def own_rules(self) -> list[Any]:
        """The user's own rules for this game."""
        return read_tables(self.kept.rules_for(self.game), self.game)

    def known_rules(self, game: str) -> dict[str, Any]:
        """A game's bundled rules and the user's own, by id."""
        return rule_format(game).with_own(read_tables(self.kept.rules_for(game), game))

    @property
    def main_rule(self) -> str:
        """The old-school rule that a duel or a battle is fought under."""
        known = self.known_rules("osr")
        named = (self.query.get("rule"), *self.cast.setting.get("rules", ()))
        return next((each for each in named if each in known and not known[each].extra), "book")

    def address(self, kept: Kept, **fields: Any) -> str:
        """This query with other things kept, and with some fields changed or, by None, left out."""
        return self.query.changed(q=kept.packed() if kept != Kept() else None, **fields)

    def keeping(self, cast: Cast) -> Kept:
        """What is kept, with this cast in place of its game's."""
        return replace(self.kept, casts=self.kept.casts | {game_of(cast.setting["system"]): cast})

    def ruled(self) -> Cast:
        """The cast under the rules that the form has chosen."""
        query, cast = self.query, self.cast
        if self.game == "gurps":
            named = cast.setting.get("rules", ())
            book = [rule for rule in RULE_IDS if rule in named and rule not in HOUSE_RULES]
            house = [rule for rule in HOUSE_RULES if rule not in query.getlist("off")]
            more = {
                "rules": house + book + query.getlist("on"),
                "house_rules": [*self.kept.own_gurps],
            }
            return replace(cast, setting=cast.setting | more)
        main = self.main_rule if self.ask in ("duel", "party") else "book"
        rules = {
            "rules": [main, *query.getlist("extra")],
            "house_rules": list(self.kept.own),
        }
        us = cast.us
        if (size := query.get("size")) and self.ask in ("rule", "find"):
            us = tuple(
                replace(each, keys=each.keys | {"shield": size})
                if each.keys.get("shield") or not any(other.keys.get("shield") for other in us)
                else each
                for each in us
            )
        return replace(cast, setting=cast.setting | rules, us=us)

    def question(self) -> Question:
        """The question that is put."""
        query, tries = self.query, list[str]()
        if self.ask == "worth":
            tries = [
                each for each in query.getlist("worth") or ["desperate-defenses"] if each != "all"
            ]
        elif self.ask == "rule" and (ticked := query.getlist("try")):
            mains = dict.fromkeys([*ticked, *(each.id for each in self.own_rules)])
            tries = ["+".join([each, *query.getlist("extra")]) for each in mains]
        with blame("day"):
            day = check(query.get("day", 1), int)
        if self.ask != "find":
            return Question(self.ask, self.ruled(), tuple(tries), day=day)
        with blame("gain"):
            gain = check(query.get("gain", USUAL_GAIN), float)
        return Question(
            "find", self.ruled(), (), gain, "no_roll" not in query, "no_tracking" not in query, day
        )
