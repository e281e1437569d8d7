"""Every way that a block has to attack, each under its name, with the usual one first."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, quoted
from mantlet.osr.model import Kind, SaveKind
from mantlet.readers.statblocks.arms import WEAPON, is_statement, kind_named, usual_save
from mantlet.readers.statblocks.attacks import (
    LEADING_BONUS,
    OR,
    Attack,
    PlusMeans,
    read_choices,
    split_outside,
    without_statements,
)
from mantlet.readers.statblocks.blocks import StatBlock
from mantlet.readers.statblocks.claims import name_unclaimed
from mantlet.readers.statblocks.damage import ANY_WEAPON, HAS_ROLL
from mantlet.readers.statblocks.gear import take_arms
from mantlet.readers.statblocks.notes import Notes
from mantlet.readers.statblocks.riders import with_riders
from mantlet.readers.statblocks.routine import Swing, accounted_for, read_routine
from mantlet.readers.statblocks.sharing import share_out, stems
from mantlet.readers.statblocks.special_attacks import described_damage, special_attacks
from mantlet.readers.statblocks.unlabelled import save_called_for

MAX_WAYS = 50
MAX_NAME = 120

# "1d6 bite" is damage, where "1d6 bites" is a number of attacks.
_DICE_ALONE = re.compile(r"\d*d\d++(?![^(]*\()(?! [a-z]+s\b)", re.IGNORECASE)
# A breath takes the place of one attack, as in "2 claws, 1 bite or breath, 1 tail".
_OR_BREATH = re.compile(r" or ((?:1 |\d+d\d+ )?breath)(?=[,/] ?\d)", re.IGNORECASE)
_BESIDE_ATTACKS = re.compile(r"(?:\+|\bplus|\bor) (breath|gaze)\b", re.IGNORECASE)
_NO_NAME = re.compile(r"none|nil|n/a|special|varies|nenhum|ninguno|\W*", re.IGNORECASE)
_LABELLED_KINDS: tuple[Literal["melee", "missile"], ...] = ("melee", "missile")
_LONGEST_NAME = 4
_UNCHANGED = re.compile(r"(?:s|teeth|feet|ae|ing)$|\bof\b", re.IGNORECASE)
_PLURALS = {"hoof": "hooves", "tooth": "teeth", "foot": "feet", "knife": "knives"}


class Way(Struct, frozen=True):
    """A way to attack. With no `swings`, its damage is not printed."""

    name: str
    kind: Kind
    swings: tuple[Swing, ...] = ()
    save_as: SaveKind | None = None
    printed: str = ""

    @property
    def is_guessed(self) -> bool:
        """Whether all its damage is only `by weapon`."""
        return bool(self.swings) and all(swing.damage.by_weapon for swing in self.swings)

    @property
    def is_breath(self) -> bool:
        """Whether it is a breath weapon."""
        return self.kind == "magic" and usual_save(self.name) == "breath"

    def with_bonus(self, bonus: int | None) -> "Way":
        """The way with this bonus on each swing that has none of its own."""
        swings = (
            replace(each, bonus=bonus) if each.bonus is None else each for each in self.swings
        )
        return replace(self, swings=tuple(swings))


def rider_kinds(ways: list[Way]) -> set[str]:
    """The kinds of rider that any of these ways carries."""
    return {swing.rider.kind for way in ways for swing in way.swings if swing.rider}


def read_ways(block: StatBlock, plus: PlusMeans, notes: Notes) -> list[Way]:
    """The ways to attack, from the attacks and their damage, the gear, and the special lines."""
    printed = block.take_all("attacks"), block.take_all("damage")
    (attacks, aside), (damage, remarks) = map(without_statements, printed)
    block.loose += [*aside, *remarks]
    reader = _Reader(block, plus, notes)
    ways = reader.ways(attacks, damage)
    for kind in _LABELLED_KINDS:
        ways += [replace(way, kind=kind) for way in reader.ways(block.take_all(kind), "")]
    ways = _with_arms(ways, reader)
    for name, line in special_attacks(block):
        if not _has_way(ways, name):
            way = Way(name, kind_named(name))
            ways.append(way if way.kind == "magic" else _described(way, [line], [], notes))
    if len(ways) > MAX_WAYS:
        raise InputError(f"it has more ways to attack than the limit of {MAX_WAYS}.")
    ways = [
        way if way.swings else _described(way, block.specials, block.loose, notes) for way in ways
    ]
    # The first that does damage is the usual one.
    usual = next((place for place, way in enumerate(ways) if way.swings), 0)
    return _named_apart([*ways[usual : usual + 1], *ways[:usual], *ways[usual + 1 :]])


class _Reader(Struct):
    block: StatBlock
    plus: PlusMeans
    notes: Notes

    def ways(self, attacks: str, damage: str) -> list[Way]:
        """The ways in these values. Whatever they leave of the values is named."""
        if leading := LEADING_BONUS.match(attacks):
            attacks = attacks[leading.end() :]
        texts = [attacks, damage]
        if not damage and _DICE_ALONE.match(attacks):
            attacks, damage = "", attacks
        attacks, damage = _breath_last(attacks), _breath_last(damage)
        hugs = "hug" in stems(" ".join(self.block.specials))
        choices, counts = read_choices(attacks, self.notes)
        ways: list[Way] = []
        for choice, share in share_out(choices, damage)[: MAX_WAYS + 1]:
            swings = read_routine(choice, share, self.plus, hugs, self.notes)
            swings = with_riders(swings, share, "gaze" in attacks.lower(), self.notes)
            ways += self._parted(swings)
            ways += _without_dice(choice, swings, share)
        for name in _BESIDE_ATTACKS.findall(f"{attacks}; {damage}"):
            if not _has_way(ways, name):
                ways.append(Way(name, "magic", save_as=usual_save(name)))
        claimed = [counts, *(way.printed for way in ways), *(way.name for way in ways)]
        name_unclaimed(texts, claimed, self.notes)
        return ways

    def _parted(self, swings: list[Swing]) -> list[Way]:
        """Split a list such as a sword and a bow into separate ways to attack."""
        by_kind: dict[Kind, list[Swing]] = {}
        for swing in swings:
            by_kind.setdefault(_kind_of(swing), []).append(swing)
        parts = list(by_kind.values())
        are_arms = all(WEAPON.search(each.name) for each in swings)
        names = {swing.name for swing in swings}
        is_list = len(names) == len(swings) and not any(each.attack.counted for each in swings[1:])
        has_slash = re.search(r"\) ?/", self.block["attacks"])
        if are_arms and is_list and (len(parts) > 1 or has_slash or self.block["class"]):
            parts = [[swing] for swing in swings]
        ways = [_way(part) for part in parts]
        if len(ways) > 1:
            listed = " and ".join(quoted(way.name) for way in ways)
            self.notes.assume(f"{listed} are taken as choices, and not as one round's attacks.")
        elif are_arms and len(names) > 1:
            self.notes.assume(f"{quoted(ways[0].name)} are taken to strike in the same round.")
        return ways


def _breath_last(text: str) -> str:
    found = _OR_BREATH.search(text)
    return f"{text[: found.start()]}{text[found.end() :]} or {found[1]}" if found else text


def _kind_of(swing: Swing) -> Kind:
    kinds = (swing.attack.kind, kind_named(swing.damage.name))
    return next((kind for kind in kinds if kind != "melee"), "melee")


def _way(swings: list[Swing]) -> Way:
    counts = Counter(swing.name for swing in swings if swing.name)
    *names, last = [_plural(name) if n > 1 else name for name, n in counts.items()] or [""]
    name = f"{', '.join(names)} and {last}" if names else last
    first, kind = swings[0], _kind_of(swings[0])
    printed = " ; ".join(map(accounted_for, swings))
    save = _save_for(first.name or first.damage.name, " ".join(first.attack.asides))
    return Way(name[:MAX_NAME], kind, tuple(swings), save if kind == "magic" else None, printed)


def _plural(name: str) -> str:
    *words, last = name.split()
    if _UNCHANGED.search(name):
        return name
    plural = _PLURALS.get(last.lower(), last + ("es" if re.search("(?i)(ch|sh|x)$", last) else "s"))
    return " ".join([*words, plural.upper() if last.isupper() else plural])


def _save_for(name: str, remarks: str) -> SaveKind:
    """The save that the remarks call for, or else the usual one for magic of this name."""
    return save_called_for(remarks) or usual_save(name) or "breath"


def _without_dice(attacks: list[Attack], swings: list[Swing], damage: str) -> Iterator[Way]:
    """Magic with no dice is a way of its own, and so is a choice in which nothing has dice."""
    for place, attack in enumerate(attacks):
        name = attack.own_name
        is_name = len(name.split()) <= _LONGEST_NAME and not HAS_ROLL.search(name)
        if not is_name or _NO_NAME.fullmatch(name) or is_statement(name):
            continue
        if attack.kind == "magic" and all(swing.attack != attack for swing in swings):
            save = _save_for(name, " ".join([*attack.asides, "" if swings else damage]))
            yield Way(name, "magic", save_as=save, printed=attack.printed)
        elif not swings and not place:
            yield Way(name, attack.kind, printed=attack.printed)


def _has_way(ways: list[Way], name: str) -> bool:
    return any(stems(name) <= stems(way.name) for way in ways)


def _with_arms(ways: list[Way], reader: _Reader) -> list[Way]:
    """Add the weapons in the gear. They take the place of a nameless `by weapon`."""
    is_armed = any(way.swings and not way.is_guessed for way in ways)
    arms = [
        way
        for item in take_arms(reader.block, with_dice_only=is_armed)[: MAX_WAYS + 1]
        for choice in split_outside(item, OR)
        for way in reader.ways(choice, "")
    ]
    arms.sort(key=lambda way: way.kind != "melee")
    kept = [
        way
        for way in ways
        if not (way.is_guessed and len(way.swings) == 1 and _has_way(arms, way.name))
    ]
    return [*kept, *(way for way in arms if not _has_way(kept, way.name))]


def _described(way: Way, specials: list[str], prose: list[str], notes: Notes) -> Way:
    """The way with the dice and the save that a special line gives it, if one plainly does."""
    damage, passage = described_damage(way.name, specials, prose)
    if way.kind == "magic" and (passage or not way.save_as):
        way = replace(way, save_as=_save_for(way.name, passage))
    if damage is None or damage.dice is None:
        return way
    notes.assume(f"The damage of {quoted(way.name)}, {damage.dice}, is from {quoted(passage)}.")
    return replace(way, swings=(Swing(Attack(name=way.name), damage, damage.dice),))


def _named_apart(ways: list[Way]) -> list[Way]:
    if len(ways) == 1:
        return ways
    uses: Counter[str] = Counter()
    named = []
    for way in ways:
        name = way.name or "attack"
        uses[name.casefold()] += 1
        number = uses[name.casefold()]
        named.append(replace(way, name=f"{name} #{number}" if number > 1 else name))
    return named


def note_gaps(ways: list[Way], notes: Notes) -> None:
    """Say which of the ways have no dice of their own."""
    if any(swing.damage.by_weapon for way in ways for swing in way.swings):
        notes.assume(
            Remark(
                f"Damage by weapon is taken as {ANY_WEAPON}.", "Set the key damage for other dice."
            )
        )
    if not any(way.swings for way in ways):
        notes.ignore("The block gives no attack that does damage.")
    for way in ways:
        if not way.swings:
            sentence = f"No damage is printed for {quoted(way.name)}, so each use must give dice."
            notes.ignore(sentence, "over-a-fight")
