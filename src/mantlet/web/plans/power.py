"""A planned use of a power: which one, with what numbers, and its odds.

The `power` field holds where it comes from and its name, as in `own:Sleep`. The `of` field holds
the power that the other fields were shown for, so that they are dropped when another is picked.
"""

from mantlet.engine.powers import PowerOdds
from mantlet.errors import InputError
from mantlet.gurps.model import Fighter as GurpsFighter
from mantlet.narration.words import named_or_counted, with_uses
from mantlet.osr.rules import Rules as OsrRules
from mantlet.readers.checking import check
from mantlet.readers.keys import RawKeys
from mantlet.readers.stock_powers import stock_powers
from mantlet.render.document import number, percent
from mantlet.render.reports.powers import left_to_the_gm, odds_blocks
from mantlet.scenario import AnyFighter
from mantlet.table.actions import Use
from mantlet.table.powers import keys_of, planned
from mantlet.table.standings import PowerStanding, Standing
from mantlet.table.state import Combatant, Fight
from mantlet.web.forms import effects
from mantlet.web.forms.filled import Fields, Filled
from mantlet.web.plans import aiming
from mantlet.web.plans.model import Go, Plan, Using

PREFIX = "power."
MADE_UP = "new:"
_EFFECTS = ("damage", "heal", "heal_fp", "fatigue", "condition", "ends", "kills", "missile")


def under_way(user: Combatant[AnyFighter]) -> str:
    """The power that the fighter is concentrating on, as the `power` field has it, if any."""
    fighter = user.fighter
    if not (user.casting and isinstance(fighter, GurpsFighter) and fighter.status.casting):
        return ""
    return f"{'begun' if user.casting['new'] else 'own'}:{user.casting['power']}"


def on_offer(
    fight: Fight, user: Combatant[AnyFighter], has: Standing, picked: str
) -> dict[str, dict[str, str]]:
    """The values and labels of the `power` field, in groups."""
    by_name = sorted(has.powers, key=lambda each: each.name.casefold())
    own = {each.name.casefold() for each in by_name}
    stock = stock_powers(fight.rules.base) if isinstance(fight.rules, OsrRules) else {}
    begun = under_way(user)
    labels = {each.name: _label(each, f"own:{each.name}" == (picked or begun)) for each in by_name}
    groups = {
        "Under way": {begun: user.casting["power"]} if begun.startswith("begun:") else {},
        "Their own": {f"own:{e.name}": labels[e.name] for e in by_name if not e.why_not},
        "Not now": {f"own:{e.name}": labels[e.name] for e in by_name if e.why_not},
        "Something else": {MADE_UP: "Make one up…"}
        | {f"stock:{name}": name for name in stock if name.casefold() not in own},
    }
    return {group: options for group, options in groups.items() if options}


def _label(power: PowerStanding, is_picked: bool) -> str:
    """The picked one's figures stand in the headline, as they have been changed."""
    figures = f" · {power.line}" if power.line and not is_picked else ""
    return with_uses(power.name, power.uses_left) + figures


def plan_power(plan: Plan, fight: Fight, everyone: list[Standing], picked: list[str]) -> None:
    """Set the plan's fields, button and odds. Raises the refusal that the use would."""
    user, key = plan.attackers[0], plan.fields["power"]
    source, _, name = key.partition(":")
    action: RawKeys = {"who": f"#{user.id}", "power": name, "new": source != "own"}
    table = keys_of(fight, check(action, Use)) if name else {}
    was = effects.fields_of(table, PREFIX)
    if plan.fields.get("of") != key:
        is_begun = key == under_way(user)
        plan.fields = {"power": key} | was | (_as_begun(user) if is_begun else {})
        picked = user.casting["whom"] if is_begun else []
        if aiming.leaning(table) == "harms-some":
            plan.fields["several"] = "true"
            picked = picked or aiming.undead_foes(fight, everyone, user.side)
    values = effects.changes(Filled(plan.fields, was), PREFIX)
    action["power"] = values.pop("name", None) or name
    plan.using = using = Using(
        action["power"],
        is_made_up=key == MADE_UP,
        is_own=source == "own",
        levels=_levels(plan.fields),
        asks=[each for each in table.get("ask", []) if each not in table],
        is_blank=not any(each in table for each in _EFFECTS),
        or_ends=effects.labels_text(table.get("or_ends", [])),
    )
    if "missile" not in table:
        aiming.aim(plan, using, fight, everyone, picked, table | values)
    if not using.name:
        raise InputError("give it a name.", "name")
    action |= {
        "whom": using.on,
        "values": values,
        "modifiers": plan.modifiers() or _no_modifier(user),
        "keep": "keep" in plan.fields,
        "end_turn": True,
    }
    foreseen = planned(fight, check(action, Use))
    plan.headline, using.odds = foreseen.line, odds_blocks(foreseen)
    names = [each.name for each in foreseen.odds.targets]
    targets = [each for each in everyone if each.name in names]
    plan.warnings += aiming.warnings(user.side, targets, table | values)
    plan.warnings += left_to_the_gm(foreseen)
    plan.targets = [each for each in fight.combatants if each.name in names]
    on = f" on {named_or_counted(names)}" if names else ""
    plan.go = Go(f"Use {using.name}{on}", {"type": "use"} | action, power_figures(foreseen.odds))


def _as_begun(user: Combatant[AnyFighter]) -> Fields:
    """The fields of a use that is being concentrated on, besides the power's own."""
    fields = {"several": "true"} if len(user.casting["whom"]) > 1 else {}
    if modifiers := [each for each in user.casting["modifiers"] if each["amount"]]:
        fields["modifier"] = str(sum(each["amount"] for each in modifiers))
        fields["modifier_label"] = ", ".join(each["label"] for each in modifiers)
    return fields


def _no_modifier(user: Combatant[AnyFighter]) -> list[RawKeys]:
    """With none given, those of a use that is under way would stand."""
    return [{"label": "none", "amount": 0}] if user.casting.get("modifiers") else []


def _levels(fields: Fields) -> int:
    typed = fields.get(f"{PREFIX}levels", "")
    return int(typed) if typed.isdecimal() and len(typed) < 5 else 1


def power_figures(odds: PowerOdds) -> list[str]:
    """A use's odds, as its button has them."""
    effect, targets = odds.power.effect, odds.targets
    if odds.p_works == 1 and not (effect.save or effect.damage or effect.heal or effect.condition):
        return []  # nothing is rolled, and 100% would promise that it does some good
    if len(targets) == 1:
        figures = [f"{percent(targets[0].p_effect)} to take effect"]
    elif targets:
        taken = number(sum(each.p_effect for each in targets), 1)
        figures = [f"it takes on {taken} of {len(targets)} on average"]
    else:
        return [f"{percent(odds.p_works)} to work"]
    if effect.damage:
        figures.append(f"{number(sum(each.mean_damage for each in targets), 1)} damage on average")
    if effect.heal:
        figures.append(f"{number(sum(each.mean_healing for each in targets), 1)} healed on average")
    return figures
