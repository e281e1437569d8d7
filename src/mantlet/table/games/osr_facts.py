"""An old-school fighter's facts, for telling what an edit changed."""

from msgspec.structs import replace

from mantlet.engine.powers import Used, uses_left
from mantlet.narration.effects import rider_line
from mantlet.narration.figures import printed_ac, to_hit
from mantlet.narration.osr.names import saves_line
from mantlet.narration.osr.powers import power_line
from mantlet.osr.conditions import STOCK
from mantlet.osr.model import UNNAMED, Fighter, Way
from mantlet.osr.rules import Rules
from mantlet.table.games.facts import Facts, Lists, Values, power_values, shared_values

_COUNTS = {
    "uses": "shield's uses this round",
    "hits": "shield's tries this round",
    "hits_this_fight": "shield's tries this fight",
    "hits_today": "shield's tries today",
    "shield_hits": "hits on the shield",
    "shield_damage": "damage to the shield",
    "shield_shrunk": "sizes off the shield's die",
    "sacrifices": "times splintered",
    "cancels": "hits cancelled",
}


def ac_as_held(fighter: Fighter) -> int:
    """Ascending AC as the card has it: with the book's bonus for a shield that is still whole."""
    return printed_ac(replace(fighter, shields=fighter.shields_held))


def shields_text(fighter: Fighter) -> str:
    """The shields in a few words, such as `medium +1` or `big (destroyed)`."""
    sizes = " and ".join(str(each).replace(" shield", "") for each in fighter.shields)
    return f"{sizes} (destroyed)" if sizes and fighter.status.shield_lost else sizes


def bonuses_text(way: Way, rules: Rules) -> str:
    """A way's figure to hit, or one for each of its attacks if they differ."""
    bonuses = [way.attack_bonus + swing.bonus for swing in way.routine] or [way.attack_bonus]
    return "/".join(
        to_hit(each, rules) for each in (bonuses if len(set(bonuses)) > 1 else bonuses[:1])
    )


def damage_text(way: Way) -> str:
    """A way's dice, such as `1d3/1d3/1d6`."""
    return "/".join("hp" if each.by_hp else str(each.damage) for each in way.routine)


def named_ways(fighter: Fighter) -> list[Way]:
    """Every way to attack but the usual one of a fighter who has none."""
    return [way for way in fighter.every_way if way.routine or way.name != UNNAMED]


def facts(fighter: Fighter, rules: Rules) -> Facts:
    """See `Bookkeeper.facts`."""
    status, scores = fighter.status, fighter.abilities
    own_bonuses = {
        "STR's bonus to hit": scores.str_attack,
        "STR's bonus to damage": scores.str_damage,
        "DEX's bonus to hit": scores.dex_attack,
    }
    values = {
        **shared_values(fighter, STOCK),
        "HP": fighter.hp,
        "shield": shields_text(fighter),
        "AC": rules.shown_ac(ac_as_held(fighter)),
        "level": fighter.level,
        "save": saves_line(fighter),
        "size": fighter.size,
        "sizes for strength": fighter.strong,
        **{name: scores.by_name.get(name) for name in ("STR", "INT", "WIS", "DEX", "CON", "CHA")},
        **{label: "by the table" if n is None else f"{n:+}" for label, n in own_bonuses.items()},
        "slow": fighter.slow,
        "beside another shield": bool(fighter.beside_shield),
        "behind a wall": f"{fighter.barrier}%",
        "unasked, splinters a shield": fighter.sacrifice.replace("-", " "),
        "unasked, blocks": "with a spare attack" if fighter.block == "spare" else fighter.block,
        "hurt only by": fighter.hurt_only_by or "anything",
        "undead": fighter.undead,
        "owes an attack": status.owes_attack,
        **{label: getattr(status, name) for name, label in _COUNTS.items()},
    }
    lists: Lists = {
        "attack": {way.name: _way(way, status.used, rules) for way in named_ways(fighter)},
        "power": {p.name: power_values(p, power_line(p), status.used) for p in fighter.powers},
        "skill": {name: {"chance": chance} for name, chance in fighter.skills},
    }
    return Facts(values, lists, {"HP left": "HP"})


def _way(way: Way, used: Used, rules: Rules) -> Values:
    riders = (rider_line(each.on_hit, STOCK) for each in way.routine if each.on_hit)
    return {
        "THAC0" if rules.descending else "to hit": bonuses_text(way, rules),
        "damage": damage_text(way),
        "kind": way.kind,
        "saved against as": way.save_as,
        "fills an area": way.area,
        "uses": way.uses,
        "uses left": uses_left(used, way.name, way.uses),
        "used up for good": way.consumed,
        "a hit carries": list(dict.fromkeys(riders)),
        "the weapon is": next((each.counts_as for each in way.routine), None) or "plain",
        "a blade": any(each.blade for each in way.routine),
    }
