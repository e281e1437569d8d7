"""What becomes of a GURPS fighter's weapons in play when their list of attacks is edited."""

from msgspec.structs import replace

from mantlet.gurps.model import Fighter, Weapon
from mantlet.gurps.status import Status
from mantlet.table.games.facts import renames


def successors(old: Fighter, new: Fighter) -> list[tuple[Weapon, Weapon]]:
    """Each attack whose name is gone, with the one that has taken its place."""
    had, has = ({weapon.name: weapon for weapon in each.weapons} for each in (old, new))
    return [(had[was], has[now]) for was, now in renames(list(had), list(has)).items()]


def is_same(was: Weapon, now: Weapon) -> bool:
    """Whether an attack has only been given a new name."""
    from mantlet.readers.weapon_names import is_another_weapon

    return was.item == now.item or not is_another_weapon(was.name, now.name)


def rearmed(old: Fighter, new: Fighter) -> Status:
    """The old status, naming only the new items. Another weapon starts with no wear."""
    status, pairs = old.status, successors(old, new)
    had, has = ({weapon.item for weapon in each.weapons} for each in (old, new))
    heirs = {was.item: now.item for was, now in pairs if was.item not in has}
    in_hand = next((now.item for was, now in pairs if was is old.held_weapon), status.in_hand)
    status = replace(
        status,
        weapons=tuple((item, wear) for item, wear in status.weapons if item in has),
        in_hand=in_hand if status.in_hand and in_hand in has else None,
        parried=tuple(heirs.get(item, item) for item in status.parried),
        swung=heirs.get(status.swung or "", status.swung if status.swung in has else None),
    )
    for was, now in pairs:
        if now.item not in had and is_same(was, now):
            status = status.with_wear(now.item, old.status.wear(was.item))
    return status
