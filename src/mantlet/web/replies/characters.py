"""Fighters that were read from a sheet, a roster or stat blocks."""

from typing import Annotated, Literal, TypedDict

from mantlet.gurps.body import BodyPart
from mantlet.gurps.damage_dice import Threat
from mantlet.gurps.model import Kind
from mantlet.osr.games import System
from mantlet.osr.model import Kind as OsrKind
from mantlet.osr.model import SaveKind, Size
from mantlet.readers.keys import RawKeys, doc
from mantlet.render.replies import holds

Unread = Annotated[list[str], doc("The fighters that were left out, and why.")]


class _Read(TypedDict):
    name: str
    format: str
    assumed: list[str]
    ignored: list[str]


class CharacterShield(TypedDict):
    """A GURPS fighter's shield. `db` is as listed, and `block` is before DB."""

    name: str
    db: int
    sized_for: int
    effective_db: int
    skill: int | None
    block: int | None
    dr: int
    hp: int


class CharacterWeapon(TypedDict):
    """One of a GURPS fighter's ways to attack."""

    name: str
    kind: Kind
    skill: int | None
    damage: str | None
    weight: float | None


class GurpsCharacter(_Read):
    """A GURPS fighter as read. `keys` is the same fighter as a scenario takes it."""

    system: Literal["gurps"]
    sm: int
    st: int | None
    dx: int | None
    ht: int
    hp: int
    speed: float
    move: int
    dodge: int | None
    dr: dict[BodyPart, int]
    dr_versus: dict[Threat, dict[BodyPart, int]]
    combat_reflexes: bool
    shield_wall_training: bool
    traits: dict[str, bool | int | dict[str, int]]
    shield: CharacterShield | None
    defenses: dict[str, int]
    weapons: list[CharacterWeapon]
    keys: Annotated[RawKeys, holds("GurpsFighterKeys")]


class CharacterAttack(TypedDict):
    """One of an old-school fighter's ways to attack, with Strength or Dexterity in its figures."""

    name: str
    kind: OsrKind
    attack_bonus: int
    damage: Annotated[list[str], doc("One entry a swing. It is empty if none is given.")]


class OsrCharacter(_Read):
    """An old-school fighter as read. `keys` is the same fighter as a scenario takes it."""

    system: System
    size: int
    printed_ac: Annotated[int | None, doc("Ascending, with any shield that it counts.")]
    ac: Annotated[int, doc("Ascending, without the shield.")]
    hd: str | None
    hp: Annotated[int | str, doc("A number, or dice.")]
    level: int
    attack_bonus: int
    damage: list[str]
    attacks: Annotated[list[CharacterAttack], doc("The usual one first.")]
    save: Annotated[int | None, doc("Against breath.")]
    saves: dict[SaveKind, int | None]
    morale: int | None
    shield: list[Size] | None
    keys: Annotated[RawKeys, holds("OsrFighterKeys")]


class GurpsCharacters(GurpsCharacter):
    """Every GURPS fighter that was read. The first one's keys stand at the top too."""

    fighters: list[GurpsCharacter]
    unread: Unread


class OsrCharacters(OsrCharacter):
    """Every old-school fighter that was read. The first one's keys stand at the top too."""

    fighters: list[OsrCharacter]
    unread: Unread


Characters = GurpsCharacters | OsrCharacters
