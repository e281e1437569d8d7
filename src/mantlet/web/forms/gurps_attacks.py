"""The rows of attacks on a GURPS fighter's form. A cell that was not touched keeps its key."""

from mantlet.errors import InputError
from mantlet.gurps.attack.weapons import pick_weapon
from mantlet.gurps.model import MELEE, Weapon
from mantlet.narration.gurps.weapons import parry_text, range_text, reach_text
from mantlet.readers.checking import check, check_as, plain_keys
from mantlet.readers.gurps_fighters import listed_weapons
from mantlet.readers.keys import GurpsFighterKeys, RawKeys
from mantlet.readers.sheets import causes, character
from mantlet.readers.sheets.notation import ranges, split_damage
from mantlet.readers.weapon_names import is_another_weapon, item_named
from mantlet.web.forms.abilities import rider_fields, rider_from
from mantlet.web.forms.filled import BY_NAME, SPARE_ROWS, Filled, shown

_TEXTS = ("name", "skill", "damage", "parry", "reach", "acc")
_HANDS = {"one": False, "two": True}
_OF_THE_ROW = ("name", "skill", "damage", "parry_bonus", "stowed")  # another weapon keeps these
_OF_THE_ITEM = ("weight", "material", "dr", "hp", "sized_for", "sturdy", "stowed")
_BLANK = dict.fromkeys((*_TEXTS, "range")) | {"kind": BY_NAME, "hands": BY_NAME}


def fields_of(keys: RawKeys) -> RawKeys:
    """A row for each attack, and some to spare. Under `used` is what a blank cell comes to."""
    tables, values = _tables(keys), RawKeys()
    weapons = _built(keys, tables)
    rows = [_cells(*each, weapons) for each in zip(tables, weapons, strict=True)]
    for number, row in enumerate(rows + [_BLANK] * SPARE_ROWS):
        values |= {f"attack.{number}.{column}": value for column, value in row.items()}
    for number, table in enumerate(tables):
        values |= rider_fields(table.get("on_hit"), f"on_hit.{number}.")
    return values


def new(**first: str) -> RawKeys:
    """The rows of a fighter who has yet to be added."""
    rows = [_BLANK | first] + [_BLANK] * SPARE_ROWS
    return {f"attack.{n}.{column}": v for n, row in enumerate(rows) for column, v in row.items()}


def _tables(keys: RawKeys) -> list[RawKeys]:
    listed = [keys["weapon"]] if keys.get("weapon") else []
    return [plain_keys(each) for each in (*listed, *keys.get("weapons", ()))]


def _built(keys: RawKeys, tables: list[RawKeys]) -> tuple[Weapon, ...]:
    scores = {key: keys.get(key) for key in ("st", "hp")}
    return listed_weapons(check(scores | {"weapons": tables}, GurpsFighterKeys), [])


def _cells(table: RawKeys, weapon: Weapon, every: tuple[Weapon, ...]) -> RawKeys:
    used: RawKeys = {
        "kind": weapon.kind,
        "hands": "two" if weapon.two_handed else "one",
        "parry": parry_text(weapon),
        "reach": reach_text(weapon),
        "acc": weapon.acc,
        "range": range_text(weapon),
    }
    has_range = table.get("half_range") or table.get("max_range")
    cells = {column: table.get(column) for column in _TEXTS}
    cells["range"] = used["range"] if has_range else None
    for column, key in (("kind", "kind"), ("hands", "two_handed")):
        cells[column] = BY_NAME if table.get("by_name") and table.get(key) is None else used[column]
    is_shared = not weapon.natural and sum(each.item == weapon.item for each in every) > 1
    used["shared_item"] = weapon.item if is_shared else None
    used["distance"] = "melee" if weapon.kind in MELEE else "ranged"
    return cells | {f"used.{column}": value for column, value in used.items()}


def keys_from(form: Filled, old_keys: RawKeys) -> RawKeys:
    """The keys for the attacks as the form leaves them."""
    old = dict(enumerate(_tables(old_keys)))
    retrained = {
        _skill_of(table): form[f"attack.{number}.skill"] or None
        for number, table in old.items()
        if table.get("item") and form.changed(f"attack.{number}.skill")
        if not _is_replaced(form, number, table)
    }
    rows = {}
    for number in form.used_rows():
        table = old.get(number, {})
        if _skill_of(table) in retrained and not _is_replaced(form, number, table):
            table = table | {"skill": retrained[_skill_of(table)]}
        rows[number] = _row(form, number, table)
    renamed = [number for number in rows if form.changed(f"attack.{number}.name")]
    _sort_into_items(rows, renamed, old)
    keys: RawKeys = {"weapon": None} if old_keys.get("weapon") else {}
    return keys | {"weapons": list(rows.values())} | _usual(old_keys, rows, renamed)


def _skill_of(table: RawKeys) -> tuple[object, ...]:
    """What one item's attacks share when they are made with one skill."""
    is_melee = _built({"st": 10}, [table])[0].kind in MELEE  # any ST gives the kind
    return table.get("item"), shown(table.get("skill")), is_melee


def _is_replaced(form: Filled, number: int, old: RawKeys) -> bool:
    cell = f"attack.{number}.name"
    return form.changed(cell) and is_another_weapon(str(old.get("name", "")), form[cell])


def _row(form: Filled, number: int, old: RawKeys) -> RawKeys:
    row, table = form.under(f"attack.{number}."), dict(old)
    if not old or _is_replaced(form, number, old):
        table = {key: old[key] for key in _OF_THE_ROW if key in old} | {"by_name": True}
    table |= row.values(*_TEXTS)
    picked = {"kind": row["kind"] or None, "two_handed": _HANDS.get(row["hands"])}
    picked = {key: None if value == BY_NAME else value for key, value in picked.items()}
    if not table.get("by_name") and BY_NAME in (row["kind"], row["hands"]):
        table |= picked | {"by_name": True}
    table |= {"kind": picked["kind"]} if row.changed("kind") else {}
    table |= {"two_handed": picked["two_handed"]} if row.changed("hands") else {}
    if row.changed("range"):
        table |= _ranges(row["range"], form["st"], f"attack.{number}.range")
    if row.changed("name"):
        table |= _cause_by_name(table)
    is_fresh = table.get("on_hit") is None and old.get("on_hit") is not None
    on_hit = rider_from(form, f"on_hit.{number}.", old.get("on_hit"))
    table["on_hit"] = None if is_fresh and on_hit == old["on_hit"] else on_hit
    if table.get("damage") and not table.get("skill"):
        raise InputError("give the skill with it.", f"attack.{number}.skill")
    return {key: value for key, value in table.items() if value is not None}


def _ranges(text: str, st: str, field: str) -> RawKeys:
    half, most = ranges(text, check_as(st, int) if st.isdecimal() else None)
    if text and most is None:
        raise InputError("give yards, like 150/200, or multiples of ST, like x15/x20.", field)
    return {"half_range": half, "max_range": most}


def _cause_by_name(table: RawKeys) -> RawKeys:
    """The cause that a name such as Ice Bolt gives. Any other name leaves it as it was."""
    name, (damage, _) = table.get("name") or "", split_damage(table.get("damage") or "")
    if damage is None or not causes.cause_named_in(name):
        return {}
    return {"cause": causes.unusual_cause(character.Attack(item=name), damage.type, "")}


def _item_of(table: RawKeys) -> str:
    return str(table.get("item") or table.get("name") or "")


def _sort_into_items(rows: dict[int, RawKeys], renamed: list[int], old: dict[int, RawKeys]) -> None:
    """Give each newly named row its item, which it shares with any row that names the same."""
    settled = {number: table for number, table in rows.items() if number not in renamed}
    for number in renamed:
        table, was = rows[number], old.get(number, {})
        named = item_named(table.get("name", ""))
        table.pop("item", None)
        if named:
            fellow = next((e for e in (*settled.values(), was) if _is_named(e, named)), {})
        else:  # a row that says only "thrust" is of the item above it
            fellow = settled.get(number - 1, {}) if table.get("name") else {}
        if fellow is not was:
            table |= {key: fellow[key] for key in _OF_THE_ITEM if key in fellow}
        if item := _item_of(fellow) or named:
            table["item"] = item
        settled[number] = table


def _is_named(table: RawKeys, item: str) -> bool:
    names = _item_of(table), item_named(str(table.get("name", "")))
    return item.casefold() in (name.casefold() for name in names)


def _usual(old_keys: RawKeys, rows: dict[int, RawKeys], renamed: list[int]) -> RawKeys:
    """`use_weapon`, if its row has a new name or is gone."""
    if not (usual := old_keys.get("use_weapon")):
        return {}
    weapons = _built(old_keys, _tables(old_keys))
    number = [each.name for each in weapons].index(pick_weapon(str(usual), weapons))
    if number in rows and not renamed:
        return {}
    return {"use_weapon": rows.get(number, {}).get("name")}
