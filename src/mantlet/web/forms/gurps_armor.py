"""A GURPS fighter's DR on their form: the body's, and that of each place that differs."""

from mantlet.gurps.body import BODY, BodyPart
from mantlet.gurps.model import Armor
from mantlet.readers.keys import RawKeys
from mantlet.web.forms.filled import Filled

# Each place, with the one whose DR it has while its field is blank. That one comes earlier.
FOLLOWS: dict[BodyPart, BodyPart] = {
    part: BODY[part].armored_as or "torso"
    for part in sorted(BODY, key=lambda part: BODY[part].armored_as is not None)
    if part != "torso"
}


def fields_of(armor: Armor) -> RawKeys:
    """The fields that say all of this DR, and any that is limited to some threats."""
    differing = (part for part, like in FOLLOWS.items() if armor.at(part) != armor.at(like))
    return {
        "dr": armor.at("torso"),
        **dict.fromkeys(f"dr.{part}" for part in FOLLOWS),
        **{f"dr.{part}": armor.at(part) for part in differing},
        "limited_dr": ", ".join(armor.versus),
    }


def dr_from(form: Filled) -> RawKeys:
    """The `dr` key. A place that it leaves out follows another, just as a blank field does."""
    own = {str(part): form[f"dr.{part}"] for part in FOLLOWS if form[f"dr.{part}"]}
    return {"default": form["dr"] or 0, **own}
