"""Steps that both games share: initiative, morale and the end of a fight."""

from mantlet.engine.initiative import ChecksTied, InitiativeChecked, InitiativeRolled
from mantlet.engine.morale import MoraleCheck
from mantlet.engine.steps import Step, told
from mantlet.engine.unplayed import LeftOut
from mantlet.narration.words import listed, they

SHARED_PURPOSES = {"initiative": "initiative", "morale": "morale", "hp": "hit points"}


def not_played(left_out: LeftOut) -> str:
    """A warning of what a result leaves out."""
    what = "; ".join(each.rstrip(".") for each in left_out.what)
    return f"Not played for {left_out.who}, and it could change this: {what}."


def tell_shared(event: object) -> list[Step]:
    """The step for an event that both games share. A game's own event gives none."""
    match event:
        case Step():
            return [event]
        case LeftOut():
            return [told("unplayed", not_played(event), event.who, aside=True)]
        case InitiativeRolled():
            return [_initiative(event)]
        case InitiativeChecked(who, roll, score, passed):
            when = "before" if passed else "after"
            text = f"Initiative: {who} rolls {roll} against {score}, so acts {when} monsters."
            return [told("check", text, who)]
        case ChecksTied(nobody_checked):
            why = "Nobody has DEX or WIS given" if nobody_checked else "Some foes are level"
            return [told("initiative", f"{why}, so each side rolls a d6 for initiative.")]
        case MoraleCheck(side, roll, scores, broken):
            result = they(broken, "flee") if broken else "they hold"
            against = listed(map(str, scores))
            text = f"Morale for {side} rolls {roll} against {against}: {result}."
            return [told("morale", text, *broken)]
    return []


def _initiative(rolled: InitiativeRolled) -> Step:
    def result(who: str) -> str:
        roll, bonus = rolled.rolls[who], rolled.bonuses.get(who)
        return f"{who} {roll}" + (f" (with {bonus:+} for Dexterity)" if bonus else "")

    ranked = sorted(rolled.rolls, key=lambda who: -rolled.rolls[who])
    ties = " Ties are simultaneous." if rolled.tied else ""
    return told("initiative", f"Initiative: {listed(map(result, ranked))}.{ties}")


def ending(winner: str | None) -> str:
    """How a fight has ended."""
    return f"The fight is over: {f'victory for {winner}' if winner else 'nobody is left standing'}."


def day_in_words(fights: int, who: str, is_party: bool) -> str:
    """What a win means in a day of fights."""
    healed = "those who stand are healed" if is_party else f"{who} is healed"
    return (
        f"A win here is {fights} fights in a row, each against fresh foes. Between them {healed}, "
        "and shields stay as they were left."
    )
