"""The verdict on GURPS options, in a few sentences."""

from collections.abc import Sequence

from mantlet.lab.compare.gurps_ranks import FOR_A_PARTY, GUARDING
from mantlet.lab.compare.protocol import Verdict
from mantlet.lab.compare.rows import (
    AS_GIVEN,
    BOOK,
    HOUSE,
    NO_SHIELD,
    TWO_HANDED,
    Meeting,
    Row,
    Trial,
    leaders,
    mean_of,
    named,
)
from mantlet.lab.compare.sensitivity import lead_changes
from mantlet.narration.words import listed, points

NEITHER, DESPERATE = "nobody desperate", "desperate-defenses"
_WORTH_TELLING = 0.03
_NOUNS = {
    DESPERATE: "", "shields": "shield", "postures": "posture",
    "policies": "way to choose a defense", "rules": "rule set", HOUSE: "house rule",
}  # fmt: skip


def verdict_on(rows: list[Row], who: str, meetings: Sequence[Meeting]) -> Verdict:
    """What each option does for this character; of a group, the one that does most."""
    bare, heavy, book, given = (named(rows, n) for n in (NO_SHIELD, TWO_HANDED, BOOK, AS_GIVEN))
    featured = [row for row in rows if row.is_own or row.group in FOR_A_PARTY]
    said = [_on_its_own(row, named(rows, row.against), who) for row in featured]
    for group, noun in _NOUNS.items():
        if not (tried := [row for row in rows if row.group == group and not row.is_own]):
            continue
        best, *level = leaders(tried)
        if group == HOUSE:  # such a rule is not there to help one fighter
            best = max(tried, key=lambda row: abs(row.p_win - named(rows, row.against).p_win))
        effect = _effect(best, named(rows, best.against), who)
        if len(tried) == 1:
            said.append(f"{best.title}: {effect}")
        elif group == HOUSE:
            said.append(f"The {noun} that changes the most is {best.quoted}: {effect}")
        elif best.trials == given.trials and not best.binds_everyone:
            said.append(f"The best {noun} is the one that {who} has now, {best.quoted}.")
        else:
            also = f", level with {listed(row.quoted for row in level)}" if level else ""
            said.append(f"The best {noun} is {best.quoted}{also}: {effect}")
            said += lead_changes(best, tried, meetings)
        featured.append(best)
    said.append(
        f"Under the house rules in play, {who} wins {given.p_win:.1%} as they are, "
        f"{bare.p_win:.1%} with no shield, and {heavy.p_win:.1%} with a two-handed weapon. As they "
        f"are, but with no house rules for anyone, it is {book.p_win:.1%}."
    )
    if any(row.group == DESPERATE for row in rows):
        said.append(
            "Shields take damage here and weapons do not, which flatters the Desperate Parry."
        )
    return Verdict(said, featured)


def _on_its_own(row: Row, before: Row, who: str) -> str:
    """What one option does, with its rule, and with each ally whose fate it changes."""
    fell = {each.name: each.p_falls for each in before.trials[0].kinds}
    margin = (row.margin**2 + before.margin**2) ** 0.5
    fates = [
        f"{each.name} falls {each.p_falls:.0%} of the time, against {fell[each.name]:.0%}."
        for each in row.trials[0].kinds
        if abs(each.p_falls - fell[each.name]) > max(margin, _WORTH_TELLING)
    ]
    rule = [f"The rule: {row.text}"] if row.text else []
    return " ".join([f"{row.title}: {_effect(row, before, who)}", *fates, *rule])


def _effect(row: Row, before: Row, who: str) -> str:
    def change(trials: Sequence[Trial]) -> str:
        now = mean_of(trials)
        gain, margin = now.value - before.p_win, (now.margin**2 + before.margin**2) ** 0.5
        return f"{points(gain) if abs(gain) > margin else 'no clear change'} ({now.value:.1%})"

    title = before.title if row.group == GUARDING else before.title[0].lower() + before.title[1:]
    start = f"from {before.p_win:.1%} ({title})"
    if row.group in FOR_A_PARTY:
        return f"{change(row.trials)} for {who}, {start}."
    if row.binds_everyone:
        return f"{change(row.trials)} for {who} when both sides play by it, {start}."
    alone = f"{change(row.trials)} for {who} when only they use it"
    return (
        f"{alone}, and {change(row.both)} when both sides do, {start}."
        if row.both
        else f"{alone}, {start}."
    )
