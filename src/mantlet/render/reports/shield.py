"""A shield in one pair of hands."""

from mantlet.api.shields import ShieldInHand
from mantlet.engine.steps import told
from mantlet.gurps.attack.damage import cover_dr
from mantlet.gurps.postures import POSTURE_TABLE
from mantlet.gurps.shields import wield
from mantlet.gurps.status import POSTURES
from mantlet.narration.gurps.names import why
from mantlet.narration.register import rulings_step
from mantlet.render.document import Cell, Element, Grid, Report, Steps, notes, signed
from mantlet.render.drawbacks import drawbacks
from mantlet.render.replies.shields import wielded_reply


def shield_report(result: ShieldInHand) -> Report:
    """The effective DB and its drawbacks, and how they change with posture."""
    bearer, held, shield = result.bearer, result.wielded, result.bearer.shield
    assert shield is not None
    unit, fourth = ("DB", True) if result.rules.edition == 4 else ("PD", False)
    steps = [told("note", f"Effective {unit} is {held.db}.", reasons=why(held.db_lines))]
    if held.handling or held.combat:
        lines = held.handling + held.combat
        steps.append(told("note", f"Shield skill is at {held.shield_skill}.", reasons=why(lines)))
    steps.append(told("note", f"Drawbacks: {'; '.join(drawbacks(held)) or 'none'}."))
    steps.append(told("note", f"As a target, the shield is SM {held.shield_sm:+}."))
    if fourth and shield.name != "shield":
        cover = cover_dr(shield.dr, shield.hp)
        steps.append(told("note", f"It has DR {shield.dr}, HP {shield.hp} and cover DR {cover}."))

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
    data = wielded_reply(result)
    blocks: list[Element] = [
        Steps(steps),
        *notes("", data["warnings"], "warning"),
        Grid(
            ["Posture", unit, "Posture: defenses", "Posture: melee", "The shield's drawbacks"],
            rows,
            POSTURES.index(bearer.status.posture),
        ),
        Steps(rulings_step(held.rulings, result.rules.rulings)),
    ]
    title = f"{shield.name.capitalize()}, listed {unit} {shield.db}, for SM {bearer.sm:+}"
    return Report(f"{title}, {bearer.status.posture}", blocks, data)
