"""A shield in one pair of hands."""

from collections.abc import Iterator

from mantlet.api.shields import ShieldInHand
from mantlet.engine.ledger import total
from mantlet.engine.steps import Step
from mantlet.gurps.attack.damage import cover_dr
from mantlet.gurps.postures import POSTURE_TABLE
from mantlet.gurps.shields import Wielded, wield
from mantlet.gurps.status import POSTURES
from mantlet.narration.gurps.names import why
from mantlet.narration.register import rulings_step
from mantlet.render.document import Cell, Element, Grid, Report, Steps, notes, signed


def drawbacks(held: Wielded) -> list[str]:
    """What a shield's size and fit cost its bearer, a few words each."""
    if held.useless:
        return [held.useless]
    found = {
        "full cover from the front, with no vision": held.full_cover,
        "no active defense": not held.can_defend,
        "no attacks": not held.can_attack,
        f"{total(held.combat)} to combat skills and Vision": total(held.combat),
        f"{total(held.melee)} to melee attacks": total(held.melee),
        f"{total(held.dodge)} to Dodge": total(held.dodge),
        f"{total(held.handling)} to Shield skill": total(held.handling),
        "no bash or rush": held.can_attack and not held.can_bash,
        "no rush": held.can_bash and not held.can_rush,
    }
    return [text for text, applies in found.items() if applies]


def shield_report(result: ShieldInHand) -> Report:
    """The effective DB and its drawbacks, and how they change with posture."""
    bearer, held, shield = result.bearer, result.wielded, result.bearer.shield
    assert shield is not None
    unit, fourth = ("DB", True) if result.rules.edition == 4 else ("PD", False)
    steps = [Step(f"Effective {unit} is {held.db}.", why(held.db_lines))]
    if held.handling or held.combat:
        lines = held.handling + held.combat
        steps.append(Step(f"Shield skill is at {held.shield_skill}.", why(lines)))
    steps.append(Step(f"Drawbacks: {'; '.join(drawbacks(held)) or 'none'}."))
    steps.append(Step(f"As a target, the shield is SM {held.shield_sm:+}."))
    if fourth and shield.name != "shield":
        cover = cover_dr(shield.dr, shield.hp)
        steps.append(Step(f"It has DR {shield.dr}, HP {shield.hp} and cover DR {cover}."))

    by_posture = {each: wield(bearer.but(posture=each), result.rules) for each in POSTURES}
    rows: list[list[Cell]] = [
        [
            posture,
            there.db,
            signed(POSTURE_TABLE[posture].defense) if there.can_defend else "",
            signed(POSTURE_TABLE[posture].melee) if there.can_attack else "",
            "; ".join(drawbacks(there)) or "none",
        ]
        for posture, there in by_posture.items()
    ]
    warnings = list(_warnings(result, by_posture["standing"], by_posture["kneeling"]))
    blocks: list[Element] = [
        Steps(steps),
        *notes("", warnings, "warning"),
        Grid(
            ["Posture", unit, "Posture: defenses", "Posture: melee", "The shield's drawbacks"],
            rows,
            POSTURES.index(bearer.status.posture),
        ),
        Steps(rulings_step(held.rulings, result.rules.rulings)),
    ]
    data = {
        "db": held.db,
        "shield_sm": held.shield_sm,
        "shield_skill": held.shield_skill,
        "melee_attack": held.melee_attack,
        "dodge": total(held.dodge),
        "vision": held.vision,
        "can_see": not held.full_cover,
        "can_attack": held.can_attack,
        "can_bash": held.can_bash,
        "can_rush": held.can_rush,
        "can_defend": held.can_defend,
        "full_cover": held.full_cover,
        "drawbacks": drawbacks(held),
        "warnings": warnings,
        "reasons": why(held.db_lines),
        "rulings": held.rulings,
    }
    title = f"{shield.name.capitalize()}, listed {unit} {shield.db}, for SM {bearer.sm:+}"
    return Report(f"{title}, {bearer.status.posture}", blocks, data)


def _warnings(result: ShieldInHand, standing: Wielded, kneeling: Wielded) -> Iterator[str]:
    if (
        kneeling.full_cover
        and not standing.full_cover
        and result.bearer.status.posture != "hunkered"
    ):
        yield (
            "Crouching or kneeling behind this shield makes it full cover, with no active "
            "defense. Forgo the posture's bonus to avoid that."
        )
