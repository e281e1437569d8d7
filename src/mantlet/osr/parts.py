"""The parts that an old-school shield rule is made of. See `mantlet.engine.rule_parts`."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from mantlet.engine.dice import Dice
from mantlet.engine.rule_parts import RulePart
from mantlet.osr.model import KINDS, Direction, Kind, Shield, Size

BySize = tuple[int, int, int, int]
DiceBySize = tuple[Dice, Dice, Dice, Dice]
DiceByKind = tuple[DiceBySize, ...]  # in the order of `KINDS`, or empty
BY_RULING = -1
NOTHING: BySize = (0, 0, 0, 0)
DIE_STEPS = (20, 12, 10, 8, 6, 4)

Period = Literal["round", "fight", "day"]

_MEETS_A_HIT = ("stop", "reduce", "soak", "block_ac")
_LOST = ("shield_lost",)


# fmt: off
class Stop(Struct, frozen=True):
    """A roll, after a hit, that cancels it."""

    die: Annotated[tuple[int, ...], RulePart(
        "stop", "sides-by-kind", "Sides of the die",
        "The die's sides, perhaps by kind. 0 is no roll.",
        "After a hit, roll d{plain}", rolls=True, needs=("stop.at_or_under",),
    )] = ()
    at_or_under: Annotated[tuple[BySize, ...], RulePart(
        "stop", "amount-by-kind", "It stops the hit on this or under",
        "What stops the hit, by size and kind.",
        "The hit is stopped on {plain} or under", needs=("stop.die",),
    )] = ()
    big_die: Annotated[int | None, RulePart(
        "stop", "sides", "Sides against a larger foe",
        "The die against a foe at least one size larger.",
        "Against a larger foe the die is d{plain}",
        tracks="foe's size", reads="size", needs=("stop.die",),
    )] = None
    useless_at_edge: Annotated[int | None, RulePart(
        "stop", "count", "No roll against a foe this many sizes larger",
        "No roll in melee at this size edge.",
        "There is no roll in melee against a foe larger by {plain} or more",
        tracks="foe's size", reads="size",
    )] = None
    each_shield: Annotated[bool, RulePart(
        "stop", "flag", "With two shields, roll for each",
        "With two shields, roll for each.", "With two shields, roll for each",
    )] = False
    referee_die: Annotated[bool, RulePart(
        "stop", "flag", "The referee names the die for boulders and magic",
        "Boulders and magic use the `magic-die` ruling.",
        "The referee names the die for boulders and magic", needs=("stop.die",),
    )] = False
    attacker_rolls: Annotated[bool, RulePart(
        "stop", "flag", "The attacker rolls it",
        "The attacker is asked for the roll.", "The attacker rolls it", needs=("stop.die",),
    )] = False
    save: Annotated[bool, RulePart(
        "stop", "flag", "A saving throw stops the hit, in place of a die",
        "In place of `die` and `at_or_under`, the bearer's saving throw stops the hit.",
        "A saving throw stops a hit", rolls=True, reads="save",
    )] = False
    breaks_on: Annotated[int | None, RulePart(
        "stop", "count", "The shield breaks on this or under",
        "The shield is destroyed on this or less, or with `save` on this many of the worst faces.",
        "On {faces} the shield breaks", _LOST, "shield lost",
    )] = None


class ShieldRule(Struct, frozen=True, cache_hash=True):
    """One shield rule. For `useless_at_edge` and `surrounded`, `BY_RULING` is the referee's."""

    id: str
    name: str
    text: str = ""
    source: str = "house rule"
    extra: bool = False
    ac: Annotated[DiceByKind, RulePart(
        "bonus", "dice-by-kind", "AC bonus",
        "AC added: a number or dice, perhaps by size, perhaps by kind of attack.", "{signed} AC",
    )] = ()
    per_levels: Annotated[int | None, RulePart(
        "bonus", "count", "+1 AC more for every this many levels",
        "+1 AC more for every this many full levels of the bearer.",
        "+1 AC for every {levels} of the bearer", reads="level",
    )] = None
    beside_shield: Annotated[BySize, RulePart(
        "bonus", "amount-by-size", "More AC beside another shield",
        "More AC for a bearer who is `beside_shield`.",
        "{signed} AC beside another shield", tracks="who stands beside", reads="beside_shield",
    )] = NOTHING
    save: Annotated[BySize, RulePart(
        "bonus", "amount-by-size", "Bonus to saves against magic",
        "Bonus to saves against magic that a shield could meet.",
        "{signed} to saves against breath and the like", reads="save",
    )] = NOTHING
    stop: Annotated[Stop | None, RulePart(
        "stop", "stop", "A roll that cancels a hit", "A roll that cancels a hit.", "",
    )] = None
    block_ac: Annotated[int | None, RulePart(
        "stop", "count", "Give up an attack to block, by hitting this ascending AC",
        "The bearer may give up an attack to block, by hitting this AC.",
        "The bearer may give up an attack to block a melee hit, by hitting ascending AC {plain} "
        "with a die lower than the attacker's",
        ("owes_attack",), "attack owed", rolls=True,
    )] = None
    reduce: Annotated[DiceByKind, RulePart(
        "damage", "dice-by-kind", "Taken off each hit",
        "A number or dice, by size and kind, taken off each hit after any save.",
        "The shield takes {plain} off each hit",
    )] = ()
    shrinks: Annotated[bool, RulePart(
        "damage", "flag", "That die shrinks when damage gets through",
        "When damage gets past `reduce`, its die is a size smaller from then on, down to d4.",
        "Whenever damage gets through, that die is a size smaller from then on",
        ("shield_shrunk",), "the shield's die", needs=("reduce",),
    )] = False
    soak: Annotated[DiceByKind, RulePart(
        "damage", "dice-by-kind", "Stops all of a hit, if this beats the damage",
        "A number or dice, by size and kind, that stops all of a hit if it is above the damage.",
        "If {plain} beats the damage, the shield stops all of it",
    )] = ()
    breaks_on: Annotated[int | None, RulePart(
        "damage", "count", "The shield breaks if either die shows this or under",
        "The shield is destroyed when the dice of `reduce` or `soak` show this or less.",
        "On {faces} the shield breaks", _LOST, "shield lost", needs=("reduce", "soak"),
    )] = None
    sacrifice: Annotated[bool, RulePart(
        "wear", "flag", "It may be broken to cancel a hit",
        "The shield may be destroyed to cancel a hit.",
        "The bearer may destroy the shield to cancel a hit", _LOST, "shield lost",
    )] = False
    sacrifice_from: Annotated[Size, RulePart(
        "wear", "size", "The smallest shield that may be",
        "The smallest shield that may be sacrificed.",
        "That takes a {plain} shield or larger", needs=("sacrifice",),
    )] = "buckler"
    survives_on: Annotated[BySize | None, RulePart(
        "wear", "count-by-size", "It survives that on a d6 at or under",
        "A sacrificed shield survives on a d6 at or under this, plus its magical bonus.",
        "It survives that on {plain} or under on d6, plus any magical bonus",
        rolls=True, needs=("sacrifice",),
    )] = None
    lasts: Annotated[int | None, RulePart(
        "wear", "count", "It breaks after stopping or reducing this many hits",
        "The shield is destroyed once it has stopped or reduced this many hits.",
        "The shield breaks once it has stopped or reduced {hits}",
        ("shield_hits", *_LOST), "hits on the shield", needs=_MEETS_A_HIT,
    )] = None
    hp: Annotated[BySize | None, RulePart(
        "wear", "count-by-size", "Its hit points",
        "The shield's hit points, by size. It loses all that it stops, and is destroyed at 0.",
        "The shield has {plain} hit points, and loses what it stops",
        ("shield_damage", *_LOST), "shield hp", needs=_MEETS_A_HIT,
    )] = None
    attack_penalty: Annotated[BySize, RulePart(
        "attack", "penalty-by-size", "Penalty to the bearer's attacks",
        "Taken from the bearer's attack rolls.", "The bearer attacks at -{plain}",
    )] = NOTHING
    bash: Annotated[Dice | None, RulePart(
        "attack", "dice", "An extra attack with the shield, for this damage",
        "The damage of an extra melee attack, made with the shield.",
        "The bearer has an extra melee attack with the shield, for {plain}", rolls=True,
    )] = None
    uses_per_round: Annotated[BySize | None, RulePart(
        "limit", "amount-by-size", "Attacks that it counts against in a round, hit or miss",
        "How many attacks a round the shield can meet, hit or miss.",
        "The shield counts against only {attacks} a round", ("uses",), "uses this round",
    )] = None
    hits_per_round: Annotated[BySize | None, RulePart(
        "limit", "count-by-size", "Hits that it can try to stop or reduce in a round",
        "How many hits a round the shield can try to stop or reduce. Its AC is not limited.",
        "The shield can be used against {hits} a round",
        ("hits",), "uses this round", needs=_MEETS_A_HIT,
    )] = None
    faces: Annotated[tuple[Direction, ...], RulePart(
        "limit", "directions", "It works against attacks from",
        "Where the shield works. Default: front, flank.",
        "It works only against attacks from the {plain}", tracks="facing",
    )] = ("front", "flank")
    useless_at_edge: Annotated[int, RulePart(
        "limit", "limit", "Useless against a foe this many sizes larger",
        "It does nothing in melee at this size edge. `true` is `too-big`.",
        "It does nothing in melee against a foe larger by {plain} or more",
        tracks="foe's size", reads="size",
    )] = 0
    surrounded: Annotated[int, RulePart(
        "limit", "limit", "Melee attackers that it meets at once",
        "How many melee attackers it meets. `true` is the ruling's number.",
        "It meets up to {plain} melee attackers at once", tracks="facing",
    )] = 0
    cancels: Annotated[BySize | None, RulePart(
        "stop", "count-by-size", "Hits that the bearer may cancel, with no harm to the shield",
        "How many hits the bearer may cancel after seeing the damage, at no cost to the shield.",
        "The bearer may cancel {hits} after seeing the damage, at no cost to the shield",
        ("cancels",), "hits cancelled",
    )] = None
    cancels_per: Annotated[Period | None, RulePart(
        "stop", "one-of", "Those come back", "When `cancels` come back. Default: each `day`.",
        "Those come back {either}", needs=("cancels",),
        options=(("round", "each round"), ("fight", "after each fight"), ("day", "each day")),
    )] = None
    lends: Annotated[bool, RulePart(
        "stop", "flag", "The bearer may do this for an ally whom they guard",
        "The bearer's `stop` roll, `cancels` or sacrifice can be used for an ally whom they guard.",
        "The bearer may use the shield to stop or cancel a hit on an ally whom they guard",
        tracks="who guards whom", reads="guards", needs=("stop", "sacrifice", "cancels"),
    )] = False
    sacrifices: Annotated[BySize | None, RulePart(
        "wear", "count-by-size", "It is broken only by cancelling this many hits",
        "With `sacrifice`, the shield is destroyed by this many, and not by the first.",
        "It is destroyed only once it has cancelled {hits}",
        ("sacrifices",), "sacrifices made", needs=("sacrifice",),
    )] = None
    breaks_over: Annotated[BySize | None, RulePart(
        "wear", "count-by-size", "It breaks in stopping or reducing damage above",
        "A hit that the shield stops or reduces destroys it, if the damage rolled is above this.",
        "A hit that it stops or reduces breaks it, if the damage rolled is above {plain}",
        _LOST, "shield lost", needs=_MEETS_A_HIT,
    )] = None
    second_die: Annotated[DiceBySize | None, RulePart(
        "attack", "dice-by-size", "A second damage die, if it rolls higher",
        "The bearer rolls this beside their melee damage, and does the higher.",
        "The bearer rolls {plain} beside their melee damage, and does the higher", rolls=True,
    )] = None
    hits_per_fight: Annotated[BySize | None, RulePart(
        "limit", "count-by-size", "Hits that it can try to stop or reduce in a fight",
        "As `hits_per_round`, for a whole fight.",
        "The shield can be used against {hits} a fight",
        ("hits_this_fight",), "uses this fight", needs=_MEETS_A_HIT,
    )] = None
    hits_per_day: Annotated[BySize | None, RulePart(
        "limit", "count-by-size", "Hits that it can try to stop or reduce in a day",
        "As `hits_per_round`, until a rest.",
        "The shield can be used against {hits} a day",
        ("hits_today",), "uses today", needs=_MEETS_A_HIT,
    )] = None
    # fmt: on

    def ac_for(self, shield: Shield, kind: Kind) -> Dice:
        """What this shield adds to AC against this kind of attack."""
        return dice_for(self.ac, shield, kind)


def dice_for(table: DiceByKind, shield: Shield, kind: Kind) -> Dice:
    """One entry of a table by kind and size."""
    return table[KINDS.index(kind)][shield.rank] if table else Dice()


def adds_a_roll(part: RulePart, value: Any) -> bool:
    """Whether a part with this value calls for a roll."""
    has_dice = part.shape == "dice-by-kind" and any(d.pools for sizes in value for d in sizes)
    return part.rolls or has_dice
