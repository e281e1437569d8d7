"""A sheet's hit locations as a scenario's `dr` and `dr_versus`."""

import re
from typing import Any

from mantlet.engine.unplayed import Unplayed
from mantlet.readers.sheets.character import Character, Remarks, Spot, label
from mantlet.readers.sheets.threats import threats

SKULL_DR = 2

PARTS = ("torso", "vitals", "skull", "face", "neck", "arm", "hand", "leg", "foot")
_PART_NAMES = {
    **{name: part for part in PARTS for name in (part, f"{part}s")},
    "eye": "eye",
    "eyes": "eye",
    "groin": "groin",
    **dict.fromkeys(("foreleg", "forelegs", "hindleg", "midleg"), "leg"),
    "feet": "foot",
    "chest": "torso",
    "brain": "skull",
}


def body_part(name: str) -> str | None:
    """The part that a location such as "Right Leg" or "Arms" belongs to."""
    words = re.findall(r"[a-z]+", name.casefold())
    return next((_PART_NAMES[word] for word in words if word in _PART_NAMES), None)


def printed_dr(text: str) -> int:
    """DR printed as "4", "4/2*" or layers such as "4/2*+1", taking the first of a split."""
    firsts = (re.match(r"\s*([0-9]{1,6})", layer) for layer in text.split("+"))
    return sum(int(first[1]) for first in firsts if first)


def printed_spot(name: str, text: str) -> Spot:
    """A location with DR as printed. The second of a split such as "4/2" is against crushing."""
    splits = (
        re.match(r"\s*([0-9]{1,6})\*?\s*/\s*([0-9]{1,6})", layer) for layer in text.split("+")
    )
    less = sum(int(split[2]) - int(split[1]) for split in splits if split)
    return Spot(name, printed_dr(text), {"cr": less} if less else {}, guessed=bool(less))


def armor_keys(character: Character, hard_skull: bool = True) -> dict[str, Any]:
    """`dr`, and `dr_versus` if any damage type or cause meets more or less.

    One with no `hard_skull` gets no 2 more there, and their sheet may have left it out already.
    """
    remarks = character.remarks
    spots = _spots_by_part(character)
    if not spots:
        remarks.assumed.append("The sheet has no hit locations that can be read, so DR is 0.")
        return {}
    dr = {part: max(0, spot.dr) for part, spot in spots.items()}
    if "skull" in spots:
        least = 0 if hard_skull else min(dr["skull"], dr.get("face", 0))
        if dr["skull"] < SKULL_DR and hard_skull:
            remarks.assumed.append(f"The skull has DR {dr['skull']} on the sheet, and 2 here.")
        dr["skull"] = max(least, dr["skull"] - SKULL_DR)
    if torso := spots.get("torso"):
        missing = [part for part in PARTS if part not in spots]
        dr |= dict.fromkeys(missing, dr["torso"])
        spots |= dict.fromkeys(missing, torso)
        remarks.assume_of(
            "Not on the sheet, so given the torso's DR", (p for p in missing if p != "vitals")
        )
    if any(spot.guessed for spot in spots.values()):
        remarks.assumed.append(
            "The second of a split DR is taken to be against crushing, as mail's is."
        )
    versus = _versus(spots, remarks)
    return {"dr": dr, "dr_versus": versus or None}


def _spots_by_part(character: Character) -> dict[str, Spot]:
    shield_side = "right" if character.left_handed else "left"
    found: dict[str, list[Spot]] = {}
    for spot in character.spots:
        if part := body_part(spot.name):
            if part in ("arm", "hand") and shield_side in spot.name.casefold():
                part = f"shield-{part}"
            found.setdefault(part, []).append(spot)
    character.remarks.assume_of(
        "Where the sheet gives one part several DRs, the first is used",
        (part for part, spots in found.items() if len({spot.dr for spot in spots}) > 1),
    )
    firsts = {part: spots[0] for part, spots in found.items()}
    for part in ("arm", "hand"):
        if shielded := firsts.get(f"shield-{part}"):
            other = firsts.setdefault(part, shielded)
            if (other.dr, other.versus) == (shielded.dr, shielded.versus):
                del firsts[f"shield-{part}"]
    return firsts


def _versus(spots: dict[str, Spot], remarks: Remarks) -> dict[str, dict[str, int]]:
    versus: dict[str, dict[str, int]] = {}
    unknown = []
    for part, spot in spots.items():
        for against, extra in spot.versus.items():
            if not (kinds := threats(against)):
                unknown.append(label(against))
            elif extra:
                for kind in kinds:
                    # Every part is listed, so that none falls back on a neighbor's figure.
                    versus.setdefault(kind, dict.fromkeys(spots, 0))[part] += extra
    remarks.ignore("DR against something that is not a damage type or a known cause", unknown)
    remarks.unplayed += (Unplayed(f"DR against {each}", "defending") for each in unknown)
    return versus
