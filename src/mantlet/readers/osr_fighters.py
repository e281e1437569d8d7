"""Old-school fighters and attacks, from their checked keys."""

import re
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from mantlet.engine.dice import Dice, parse_dice, plain_signs
from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, blame, quoted
from mantlet.osr.games import BaseGame, HitDice, parse_hit_dice
from mantlet.osr.model import (
    SAVE_NAMES,
    TURTLE,
    Abilities,
    Attack,
    Chance,
    Fighter,
    Shield,
    Status,
    Swing,
    Way,
)
from mantlet.osr.rules import Rules
from mantlet.readers.checking import check, slug
from mantlet.readers.effects import OSR, as_list, build_conditions, build_rider, labels
from mantlet.readers.keys import OsrAttackKeys, OsrFighterKeys, OsrShieldKeys, OsrWayKeys
from mantlet.readers.powers import build_powers, osr_power
from mantlet.readers.reading import Reading

DEFAULT_HP = 10
NO_SAVE = Remark("no save against breath or magic, since none is given", "`save` gives a save.")
OF_A_WEAPON = ("on_hit", "counts_as", "blade")
_AVERAGE_SCORES = range(9, 13)
_SHIELD_WORDS = re.compile(r"([+-] ?[0-9]+)|\b(?:shield|a)\b")
_CHANCE = re.compile(r"([0-9]{1,3}) ?%|(?:1-)?([0-9]{1,3})[- ]?(?:in|/)[- ]?d?([0-9]{1,3})")
_NO_BLADE = re.compile(
    r"(?i)\b(?:mace|club|cudgel|\w*staff|\w*hammer|maul|flail|morning|sling|stone|rock|torch|whip"
    r"|fist|punch|kick|blow|slam|touch|bite|claw|talon|beak|horn|gore|butt|hoo[fv]|sting"
    r"|tail|tentacle)"
)
_TWO_HANDED = re.compile(
    r"(?i)\b(?:two.hand|2h\b|great ?(?:sword|axe)|pole ?(?:arm|axe)|halberd|glaive|pike\b|\w*staff"
    r"|(?<!hand )(?:long|short|cross|great)?bow)"
)
_TWO_HANDED_IN_OSE = re.compile(r"(?i)\bbattle.?axe?\b")
_SIZE_WORDS = {"large": "big", "tower": "big", "": "medium"}


def build_fighter(keys: OsrFighterKeys, game: BaseGame, assumed: list[str]) -> Fighter:
    """The fighter that these keys describe. What had to be assumed is added to `assumed`."""
    with blame("hd"):
        hd = None if keys.hd is None else parse_hit_dice(str(keys.hd))
    with blame("hp"):
        hp = _hit_points(keys, hd, assumed)
    with blame("shield"):
        shields = _shields(keys, assumed)
    bonuses = _attack_bonuses(keys, hd, game, assumed)
    fighter = Fighter(
        name=keys.name or "",
        side=keys.side or "",
        ac=_armor_class(keys, game, assumed),
        hp=hp,
        routine=() if keys.damage is None else _armed(keys, keys.weapon, bonuses),
        attack_bonus=bonuses[0],
        kind=keys.kind,
        level=(max(1, hd.count) if hd else 1) if keys.level is None else keys.level,
        slow=keys.slow is True,
        beside_shield=keys.beside_shield,
        size=keys.size,
        strong=int(keys.strong),
        save=keys.save,
        saves=tuple(sorted(keys.saves.items())),
        weapon=keys.weapon or "",
        save_as=SAVE_NAMES[keys.save_as],
        abilities=Abilities(
            keys.strength,
            keys.dex,
            keys.wis,
            keys.str_attack,
            keys.str_damage,
            keys.dex_attack,
            keys.con,
            keys.intelligence,
            keys.cha,
        ),
        morale=keys.morale,
        asked=keys.asked,
        unplayed=keys.not_played(),
        shields=shields,
        barrier=TURTLE if keys.barrier == "turtle" else keys.barrier,
        block=keys.block,
        sacrifice=keys.sacrifice,
        powers=build_powers(keys.powers, lambda entry: osr_power(entry, game)),
        immune=labels(keys.immune),
        hurt_only_by=keys.hurt_only_by,
        undead=keys.undead,
        guards=keys.wards(),
        formation=keys.drawn_up(),
        skills=tuple(_skills(keys)),
        status=Status(conditions=build_conditions(keys.conditions, OSR)),
    ).but(**{key: True for key in ("surprised", "helpless", "fleeing") if getattr(keys, key)})
    fighter = replace(fighter, ways=tuple(_ways(keys, bonuses[0])))
    if fighter.ways and keys.damage is None:
        fighter = fighter.attacking(fighter.ways[0])
    if keys.slow == "by-name" and has_slow_weapon(fighter, game):
        assumed.append(f"by its name, {fighter.weapon} takes both hands, and so strikes last")
        fighter = replace(fighter, slow=True)
    if keys.hp_left is None:
        return fighter
    if hp.pools or keys.hp_left > fighter.hp_left:
        raise InputError(
            Remark("it needs full hit points as a number that is no smaller.", "`hp` gives them."),
            "hp_left",
        )
    return fighter.but(injury=fighter.hp_left - keys.hp_left)


def has_two_handed_weapon(fighter: Fighter, game: BaseGame) -> bool:
    """Whether the usual attack has the name of a weapon that takes both hands."""
    name = "" if fighter.kind == "magic" else fighter.weapon
    in_ose = game.two_handed_is_slow and _TWO_HANDED_IN_OSE.search(name)
    return bool(in_ose or _TWO_HANDED.search(name))


def has_slow_weapon(fighter: Fighter, game: BaseGame) -> bool:
    """Whether the usual attack has the name of a weapon that strikes last in this game."""
    in_melee = fighter.kind == "melee"
    return game.two_handed_is_slow and in_melee and has_two_handed_weapon(fighter, game)


def lacking(
    keys: OsrFighterKeys, given: Collection[str], rules: Rules, reading: Reading | None
) -> list[str]:
    """Notes on the figures that the rules in play use and the fighter was not given."""
    notes, reads = [], rules.reads
    if keys.shield and "level" in reads and keys.level is None and keys.hd is None:
        notes.append("level 1, since no level is given")
    if reading and "size" not in given and rules.minds_size:
        notes.append("size 0, a man's, since none is given; an ogre's size is 1 and a giant's 2")
    has_save = keys.save is not None or keys.saves
    if not has_save and reading and (reading.is_osr_block or "save" in reads):
        notes.append(NO_SAVE)
    if has_save and keys.wis is not None and keys.wis not in _AVERAGE_SCORES:
        notes.append(f"WIS {keys.wis} changes no save, so give any bonus in the saves themselves")
    return notes


def build_attack(keys: OsrAttackKeys) -> Attack:
    """The attack that these keys describe."""
    modifiers = tuple(each.built() for each in keys.modifiers)
    return Attack(
        keys.kind, keys.direction, keys.nth_attacker, keys.save, keys.rolls_to_hit,
        keys.blockable, modifiers, keys.block_die, keys.weapon or None, build_routine(keys, [0]),
        keys.save_as and SAVE_NAMES[keys.save_as], keys.area, keys.backstab,
        build_rider(keys.on_hit, OSR), keys.counts_as,
    )  # fmt: skip


def parse_chance(text: str) -> Chance | None:
    """Read `25%` or `2-in-6`."""
    if not (found := _CHANCE.fullmatch(plain_signs(text).casefold().strip())):
        return None
    chance = Chance(int(found[1]), 100) if found[1] else Chance(int(found[2]), int(found[3]))
    return chance if chance.die > 1 else None


def _skills(keys: OsrFighterKeys) -> Iterator[tuple[str, Chance]]:
    for name, text in keys.skills.items():
        if (chance := parse_chance(text)) is None:
            raise InputError(f"{quoted(text)} will not do. Give 25% or 2-in-6.", f"skills.{name}")
        yield name, chance


def _armor_class(keys: OsrFighterKeys, game: BaseGame, assumed: list[str]) -> int:
    given = {
        "ac": keys.ac,
        "dac": None if keys.dac is None else game.pivot - keys.dac,
        "armor": game.armor_class(keys.armor) if keys.armor else None,
    }
    found = {key: ac for key, ac in given.items() if ac is not None}
    if len(set(found.values())) > 1:
        disagree = Remark(
            "AC is given in ways that disagree.", f"Give only one of {' and '.join(found)}."
        )
        raise InputError(disagree, next(iter(found)))
    if not found:
        assumed.append(f"no armor (ascending AC {game.armor_class('none')})")
    elif keys.ac is not None and keys.ac < 7:
        assumed.append(
            Remark(f"AC {keys.ac} is ascending, so worse than no armor", "Descending AC is `dac`.")
        )
    return next(iter(found.values()), game.armor_class("none"))


def _hit_points(keys: OsrFighterKeys, hd: HitDice | None, assumed: list[str]) -> Dice:
    if keys.hp is not None:
        dice = parse_dice(str(keys.hp))
        if dice.value(dice.faces[-1]) < 1:
            raise InputError(f"{dice} will not do. Give at least 1.")
        return dice
    if hd is None:
        assumed.append(f"{DEFAULT_HP} hp")
    return hd.dice if hd else Dice(add=DEFAULT_HP)


def _attack_bonuses(
    keys: OsrFighterKeys, hd: HitDice | None, game: BaseGame, assumed: list[str]
) -> list[int]:
    given = keys.attack_bonus
    if keys.thac0 is not None:
        if given is not None and given != game.pivot - keys.thac0:
            disagree = "THAC0 and the attack bonus disagree."
            raise InputError(Remark(disagree, "Give `thac0` or `attack_bonus`."), "thac0")
        return [game.pivot - keys.thac0]
    if given is not None:
        return (given or [0]) if isinstance(given, list) else [given]
    if hd is None or (keys.damage is None and not keys.attacks):
        assumed += ["attack bonus +0"] * (keys.damage is not None)
        return [0]
    if keys.damage is None and all(way.attack_bonus is not None for way in keys.attacks):
        return [0]
    if game.monster_bonus is None:
        raise InputError(f"{game.name} has no table by Hit Dice. Give the bonus.", "attack_bonus")
    assumed.append(f"attack bonus {game.monster_bonus(hd):+}, from {hd.text} HD")
    return [game.monster_bonus(hd)]


def _ways(keys: OsrFighterKeys, usual_bonus: int) -> Iterator[Way]:
    for index, way in enumerate(keys.attacks):
        given = usual_bonus if way.attack_bonus is None else way.attack_bonus
        bonuses = (given or [usual_bonus]) if isinstance(given, list) else [given]
        with blame(f"attacks[{index}]"):
            if way.damage == []:
                raise InputError("give its damage, such as 1d6.", "damage")
            if keys.damage is None and way.kind != "magic":  # the fighter's keys are for these
                inherited = (key for key in OF_A_WEAPON if getattr(way, key) is None)
                way = replace(way, **{key: getattr(keys, key) for key in inherited})
            routine = _armed(way, way.name, bonuses)
        save_as = SAVE_NAMES[way.save_as]
        yield Way(
            way.name, way.kind, routine, bonuses[0], save_as, way.area, way.uses, way.consumed
        )


def _armed(
    keys: OsrFighterKeys | OsrWayKeys, name: str | None, bonuses: list[int]
) -> tuple[Swing, ...]:
    """A routine, with what each of its attacks is made of and carries."""
    routine, riders = build_routine(keys, bonuses), as_list(keys.on_hit)
    if routine and len(riders) not in (1, len(routine)):
        raise InputError("give one table, or one for each entry of damage.", "on_hit")
    blade = not _NO_BLADE.search(name or "") if keys.blade is None else keys.blade
    return tuple(
        replace(
            swing,
            on_hit=build_rider(riders[index % len(riders)], OSR),
            counts_as=keys.counts_as,
            blade=blade,
        )
        for index, swing in enumerate(routine)
    )


def build_routine(
    keys: OsrFighterKeys | OsrWayKeys | OsrAttackKeys, bonuses: list[int]
) -> tuple[Swing, ...]:
    """The attacks that `damage` lists, with one bonus for all or one for each."""
    damage = (
        keys.damage if isinstance(keys.damage, list) else [keys.damage] * (keys.damage is not None)
    )
    if len(bonuses) not in (1, len(damage)):
        raise InputError("give one bonus, or one for each entry of damage.", "attack_bonus")
    with blame("damage"):
        return tuple(
            _swing(str(dice), bonuses[index % len(bonuses)] - bonuses[0])
            for index, dice in enumerate(damage)
        )


def _swing(damage: str, bonus: int) -> Swing:
    if slug(damage) == "hp":
        return Swing(Dice(), bonus, by_hp=True)
    return Swing(parse_dice(damage), bonus)


def _shields(keys: OsrFighterKeys, assumed: list[str]) -> tuple[Shield, ...]:
    given = keys.shield
    if given is True:
        assumed.append("a shield of no stated size is medium")
        return (Shield(),)
    if not given or (isinstance(given, str) and given.casefold() in ("none", "")):
        return ()
    tables = [_named(each) if isinstance(each, str) else each for each in _listed(given)]
    return tuple(Shield(each.size, each.plus) for each in tables)


def _listed(given: OsrShieldKeys | str | list[OsrShieldKeys | str]) -> list[OsrShieldKeys | str]:
    return given if isinstance(given, list) else [given]


def _named(text: str) -> OsrShieldKeys:
    """Read `medium`, `big +1` or `+2 small shield`."""
    text = plain_signs(text).casefold()
    plus = next((found for found in _SHIELD_WORDS.findall(text) if found), "0")
    size = _SHIELD_WORDS.sub("", text).strip(" ,")
    return check({"size": _SIZE_WORDS.get(size, size), "plus": plus}, OsrShieldKeys)
