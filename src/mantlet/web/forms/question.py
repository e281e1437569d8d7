"""The Lab's address, which holds a whole question: its form's fields, and everyone in it."""

import base64
import zlib
from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from mantlet.errors import InputError, blame
from mantlet.gurps.rules import HOUSE_RULES, RULE_IDS
from mantlet.lab.casts import Cast, Member
from mantlet.lab.compare.rows import DESPERATE, EVERY_RULE
from mantlet.lab.questions import USUAL_GAIN, USUAL_SYSTEM, Question, ask_in, posed, system_for
from mantlet.lab.stand_ins import (
    BY_LEVEL,
    EXAMPLES,
    Ask,
    with_stand_ins,
    with_typical_marked,
)
from mantlet.narration.rules import GAME_TITLES
from mantlet.readers.checking import check
from mantlet.readers.house_rules import read_tables, rule_format
from mantlet.readers.keys import RawKeys
from mantlet.scenario import game_of
from mantlet.web.messages import Query

_LONGEST = 40_000  # characters; servers refuse addresses not much longer
_MOST_BYTES = 2 * 1024 * 1024
SEVERAL = "several"
_TYPICAL = "typical"


class Kept(Struct, frozen=True, omit_defaults=True):
    """What is too much for fields: the fighters who were chosen, and the user's own rules.

    Each game has its cast, and the typical fighter has another. `own` holds old-school rules.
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


class Asked:
    """An address, read. The question decides the game, and each game keeps its own fighters."""

    def __init__(self, query: Query) -> None:
        self.query, self.kept = query, unpacked(query.get("q", ""))
        system = query["system"] if query.get("system") in GAME_TITLES else USUAL_SYSTEM
        self.ask: Ask = next((a for a in EXAMPLES if a == query.get("ask")), ask_in(system, "rule"))
        self.system = system_for(self.ask, system)
        self.game = game_of(self.system)
        if self.system != system and (left := self.kept.casts.get(self.game)):
            self.system = left.system if left.system in GAME_TITLES else self.system
        self.own = self._kept(self.game)
        self.is_typical = "typical" in query and self.ask in BY_LEVEL
        self.slot = _TYPICAL if self.is_typical else self.game
        self.chosen = self._kept(self.slot)

    def _kept(self, slot: str) -> Cast:
        """A cast without the user's rules, since the form says which of those are on."""
        cast = self.kept.casts.get(slot) or Cast.empty(self.system)
        if "title" in cast.setting:  # a link from 1.1, which marked no examples
            setting = {key: value for key, value in cast.setting.items() if key != "title"}
            cast = with_typical_marked(replace(cast, setting=setting))
        stock = RULE_IDS if self.game == "gurps" else rule_format("osr").built_in
        rules = [each for each in cast.setting.get("rules", ()) if each in stock]
        named = {"rules": rules} if "rules" in cast.setting else {}
        return replace(cast, setting=cast.setting | named | {"system": self.system})

    def in_system(self, system: str) -> "Asked":
        """The address for the user's own fighters in a game, with a question that it has."""
        ask = self.ask if game_of(system) in EXAMPLES[self.ask] else ask_in(system, "rule")
        return Asked(Query(self.query.changed(system=system, ask=ask, typical=None)))

    @property
    def cast(self) -> Cast:
        """Those who were chosen, and the examples that stand in for any who were not."""
        return with_stand_ins(self.chosen, self.ask)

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
        named = (self.query.get("rule"), *self.chosen.setting.get("rules", ()))
        return next((each for each in named if each in known and not known[each].extra), "book")

    @property
    def about(self) -> str:
        """The one old-school rule to try; or `all`; or `several`, which are those `ticked`."""
        if about := self.query.get("about"):
            return about
        ticked = self.ticked
        return EVERY_RULE if not ticked else ticked[0] if len(ticked) == 1 else SEVERAL

    @property
    def ticked(self) -> list[str]:
        """The old-school rules that are ticked. Until the form has its say, the user's own are."""
        own = (
            [] if "about" in self.query else [each.id for each in read_tables(self.kept.own, "osr")]
        )
        return list(dict.fromkeys([*self.query.getlist("try"), *own]))

    @property
    def worth(self) -> list[str]:
        """What to try in GURPS."""
        own = [each.id for each in read_tables(self.kept.own_gurps, "gurps")]
        return self.query.getlist("worth") or own[-1:] or [DESPERATE]

    def address(self, kept: Kept, **fields: Any) -> str:
        """This query with other things kept, and with some fields changed or, by None, left out."""
        return self.query.changed(q=kept.packed() if kept != Kept() else None, **fields)

    def changed(self, kept: Kept, **fields: Any) -> "Asked":
        """The question at that address."""
        return Asked(Query(self.address(kept, **fields)))

    def to_share(self) -> str:
        """The query to pass on, without the fighters and rules that are kept for another time."""
        casts = {slot: cast for slot, cast in self.kept.casts.items() if slot == self.slot}
        kept = Kept(casts).with_rules(self.game, self.kept.rules_for(self.game))
        of_the_other = (
            ("extra", "about", "try", "rule") if self.game == "gurps" else ("on", "worth")
        )
        chosen = {"ask": self.ask, "system": self.system, "run": "1", "fight": None}
        return self.address(kept, **chosen | dict.fromkeys(of_the_other))

    def keeping(self, cast: Cast) -> Kept:
        """What is kept, with this cast in place of the one that was chosen."""
        return replace(self.kept, casts=self.kept.casts | {self.slot: cast})

    def ruled(self) -> Cast:
        """The cast under the rules that the form has chosen."""
        query, cast = self.query, self.cast
        if self.game == "gurps":
            named = cast.setting.get("rules", ())
            book = [rule for rule in RULE_IDS if rule in named and rule not in HOUSE_RULES]
            house = [rule for rule in HOUSE_RULES if rule not in query.getlist("off")]
            rules = house + book + query.getlist("on")
        else:
            rules = [self.main_rule, *query.getlist("extra")]
        is_a_fight = self.ask in ("duel", "party")
        own = [e for e in self.kept.rules_for(self.game) if e.get("id") in rules or not is_a_fight]
        cast = replace(cast, setting=cast.setting | {"rules": rules, "house_rules": own})
        size = query.get("size") if self.ask in BY_LEVEL else None
        return replace(cast, us=_bearing(cast.us, size)) if size else cast

    def question(self) -> Question:
        """The question that is put."""
        query, tries, gain = self.query, list[str](), float(USUAL_GAIN)
        if self.ask == "worth":
            tries = self.worth
        elif self.ask == "rule":
            tries = self.ticked if self.about == SEVERAL else [self.about]
            if not tries:
                raise InputError("tick the rules to try, or pick one here.", "about")
        elif self.ask == "find":
            with blame("gain"):
                gain = check(query.get("gain", gain), float)
        with blame("day"):
            day = check(query.get("day", 1), int)
        return posed(
            self.ask, self.ruled(), day=day, tries=tries, gain=gain,
            extra_roll="no_roll" not in query, tracking="no_tracking" not in query,
        )  # fmt: skip


def _bearing(members: tuple[Member, ...], size: str) -> tuple[Member, ...]:
    """A side whose shields are all of this size. If it had none, everyone has one."""
    has_none = not any(each.keys.get("shield") for each in members)
    return tuple(
        replace(each, keys=each.keys | {"shield": size})
        if has_none or each.keys.get("shield")
        else each
        for each in members
    )
