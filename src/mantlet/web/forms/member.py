"""The Table's form for a fighter, used on one of the lab's."""

from typing import Any

from msgspec.structs import replace

from mantlet.errors import InputError
from mantlet.lab.casts import Cast, Member
from mantlet.readers.entrants import Files, build_entrant
from mantlet.readers.overrides import with_overrides
from mantlet.readers.scenarios import Source
from mantlet.table.state import Combatant, Fight
from mantlet.web.forms import fighter
from mantlet.web.forms.filled import Filled


def _alone(cast: Cast, member: Member | None) -> Fight:
    """A fight with only this member in it, whose hit points are not yet rolled."""
    scenario = Source(cast.setting).build()
    fight = Fight(scenario.system, scenario.rules, scenario.initiative)
    if member is None:
        return fight
    built = build_entrant(member.keys, scenario.rules, Files(None)).fighter
    return replace(fight, combatants=(Combatant(built, member.keys),))


def context(cast: Cast, member: Member | None) -> dict[str, Any]:
    """What the form's template needs, to show this member or a new one."""
    count = member.keys.get("count", 1) if member else 1
    return fighter.context(
        _alone(cast, member), member.keys["name"] if member else None, count=str(count)
    )


def filled_in(cast: Cast, member: Member | None, form: Filled) -> Member:
    """The member as the form leaves them."""
    if not form["name"]:
        raise InputError("give the fighter a name.", "name")
    fight = _alone(cast, member)
    with fighter.blaming_fields(form):
        changes = fighter.keys_from(fight, next(iter(fight.combatants), None), form)
        keys = with_overrides(member.keys if member else {}, changes | form.values("count"))
        keys = {key: value for key, value in keys.items() if value is not None}
        entrant = build_entrant(keys | {"name": form["name"]}, fight.rules, Files(None))
    return Member(entrant.origin.keys, ignored=member.ignored if member else ())
