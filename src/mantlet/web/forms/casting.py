"""Changes to the Lab's fighters and rules. Each takes an address, and gives the next."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from mantlet.errors import InputError, blame
from mantlet.lab.casts import Cast, Member, Side
from mantlet.lab.questions import USUAL_SYSTEM, system_of
from mantlet.narration.rules import game_name
from mantlet.readers.keys import Keys, Name, RawKeys
from mantlet.scenario import game_of
from mantlet.web.forms import member as member_form
from mantlet.web.forms.filled import Fields, Filled
from mantlet.web.forms.question import Asked
from mantlet.web.messages import Query
from mantlet.web.routing import uploaded

_BESIDE_THE_NAME = ("count", "weight", "meets", "guards", "formation")


class Edit(Keys):
    """A change to one fighter, who is given by `name` or `index`; or else to the whole side."""

    query: str
    side: Side = "us"
    name: str | None = None
    index: Annotated[int, Meta(ge=0, le=1000)] | None = None
    text: str = ""
    file: str | None = None
    fields: Fields | None = None
    was: Fields = {}
    numbers: Fields = {}
    remove: bool = False
    first: bool = False
    forget_rule: Name | None = None

    def member(self, asked: Asked) -> Member | None:
        """The fighter who is meant."""
        if self.name is None and self.index is None:
            return None
        for index, each in enumerate(asked.cast.side(self.side)):
            if each.name == self.name or index == self.index:
                return each
        raise InputError("that fighter is no longer listed.")


def edited(edit: Edit) -> str:
    """The query after a change."""
    asked = Asked(Query(edit.query))
    if edit.forget_rule:
        return _without_rule(asked, edit.forget_rule)
    old = edit.member(asked)
    if edit.text or edit.file:
        with blame("file" if edit.file else "text"):
            text = uploaded(edit.file) if edit.file else edit.text
            asked = _following(asked, text)
            cast = asked.own.reading(edit.side, text)
    elif old is not None:
        cast = _with_change(asked, edit, old)
    elif edit.fields is not None:
        asked = asked.in_system(asked.system)
        newcomer = member_form.filled_in(asked.own, None, Filled(edit.fields, edit.was))
        cast = asked.own.joined(edit.side, [newcomer])
    else:
        cast = replace(asked.chosen.with_side(edit.side, ()), unread=())
    if edit.fields and (style := edit.fields.get("ac.runs")):  # that is how this table writes AC
        cast = replace(cast, setting=cast.setting | {"ac_style": style})
    return asked.address(asked.keeping(cast), run=None)


def _following(asked: Asked, text: str) -> Asked:
    """The address in the game of these fighters, unless that would leave the user's behind."""
    is_chosen = asked.own.has_own or asked.system != USUAL_SYSTEM
    system = system_of(text, asked.system if is_chosen else None)
    if asked.own.has_own and game_of(system) != asked.game:
        raise InputError(
            f"this is for {game_name(system)}, and the fighters that you have here are for "
            f"{game_name(asked.system)}. Change the game first. Each game keeps its own fighters."
        )
    return asked.in_system(system)


def _with_change(asked: Asked, edit: Edit, old: Member) -> Cast:
    """The chosen cast, with one fighter changed or gone. Editing an example makes it one's own."""
    shown = asked.cast
    new = [] if edit.remove else [_changed(shown, edit, old)]
    members = [each for m in shown.side(edit.side) for each in (new if m == old else [m])]
    members.sort(key=lambda each: not (edit.first and each in new))
    if edit.numbers:
        with blame(next(iter(edit.numbers))):
            shown.with_side(edit.side, members).scenario()  # refuses a number that will not do
    by_level = shown.by_level if edit.side == "us" else asked.chosen.by_level
    return replace(asked.chosen, by_level=by_level).with_side(edit.side, members)


def _changed(cast: Cast, edit: Edit, old: Member) -> Member:
    if edit.fields is not None:
        return member_form.filled_in(cast, old, Filled(edit.fields, edit.was))
    changes: RawKeys = {k: v for k, v in edit.numbers.items() if k in _BESIDE_THE_NAME}
    if "guards" in changes:
        changes["guards"] = [changes["guards"]] if changes["guards"] else []
    return replace(old, keys=old.keys | changes)


def _without_rule(asked: Asked, gone: str) -> str:
    left = (each for each in asked.kept.rules_for(asked.game) if each.get("id") != gone)
    naming = {
        key: [each for each in asked.query.getlist(key) if each != gone]
        for key in ("extra", "on", "worth", "about", "try")
    }
    return asked.address(asked.kept.with_rules(asked.game, left), run=None, **naming)
