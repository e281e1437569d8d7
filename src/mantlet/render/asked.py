"""A question in words: who, against whom, and under which rules."""

from collections.abc import Sequence

from msgspec.structs import replace

from mantlet.lab.casts import Member
from mantlet.lab.compare.gurps import POSTURES, SHIELDS, shield_title
from mantlet.lab.compare.rows import DESPERATE, EVERY_RULE
from mantlet.lab.questions import Question
from mantlet.lab.stand_ins import Ask
from mantlet.narration.rules import game_name, rule_name, rule_title, rules_in_force
from mantlet.narration.words import capital, counted, listed, plural
from mantlet.osr.model import Fighter as OsrFighter
from mantlet.readers.house_rules import rule_format
from mantlet.readers.overrides import rule_ids
from mantlet.scenario import AnyFighter, GurpsScenario, OsrScenario, Scenario, game_of

QUESTIONS: dict[Ask, str] = {
    "rule": "How does a shield rule play?",
    "find": "What rule makes a shield worth so much?",
    "duel": "Who wins this duel?",
    "party": "How does my party fare?",
    "worth": "Is this worth it in GURPS?",
}
GURPS_OPTIONS: dict[str, str] = {
    DESPERATE: "Desperate Defenses",
    "guarding": "Guarding an ally",
    "wall": "A shield wall",
    "shield-wall-training": "Shield-Wall Training",
    **{base: shield_title(base) for base in SHIELDS},
    **{str(posture): posture.capitalize() for posture in POSTURES},
    "shields": "Every shield",
    "postures": "Every posture",
    EVERY_RULE: "Everything: Desperate Defenses, shields, postures and rules",
}
_MOST_NAMED = 8


def question_line(question: Question, scenario: Scenario) -> str:
    """The question in a line. The `scenario` is its cast's."""
    cast = question.cast
    us, them = cast.us, cast.them
    if question.ask == "duel":
        us, them = (_duelist(side[0]) for side in (us, them))
    ours, theirs = _named(us), _named(them)
    is_alone = sum(each.count for each in us) == 1
    if (is_alone or cast.by_level) and len(them) > 1 and question.ask != "party":
        weights = [f"{float(each.keys.get('weight', 1)):g}" for each in them]
        uneven = f" weighted {listed(weights)}" if len(set(weights)) > 1 else ""
        theirs += f", in separate fights{uneven if len(them) <= _MOST_NAMED else ''}"
    if cast.by_level:
        levels = listed(str(each.level) for each in cast.fighters("us", scenario))
        ours = (
            f"{'An example' if all(e.is_example for e in us) else 'A'} fighter at levels {levels}"
        )
        if all(each.is_for_a_level for each in them):
            theirs = "example foes for each level"
    elif is_alone:
        shield = _shield(cast.fighters("us", scenario)[0])
        ours = f"{_named(us)} ({shield})"
    ours = capital(ours) if us[0].is_example else ours
    day = f" A win is {question.day} fights in a row." if question.day > 1 else ""
    return f"{ours} against {theirs}. {game_name(cast.system)}, {_rules(question, scenario)}.{day}"


def _duelist(member: Member) -> tuple[Member, ...]:
    name = member.name if member.count == 1 else f"{member.name} (one of {member.count})"
    return (replace(member, keys={"name": name}),)


def _named(members: Sequence[Member]) -> str:
    names = [counted(each.name, each.count) for each in members]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [plural(len(names) - _MOST_NAMED + 1, "other kind")]
    examples = sum(each.is_example for each in members)
    if examples == len(members):
        return f"the example{'' if examples == 1 else 's'} {listed(names)}"
    return f"{listed(names)} (some are examples)" if examples else listed(names)


def _shield(fighter: AnyFighter) -> str:
    if isinstance(fighter, OsrFighter):
        return listed(map(str, fighter.shields)) or "no shield"
    return fighter.shield.name if fighter.shield else "no shield"


def _rules(question: Question, scenario: Scenario) -> str:
    known = rule_format(game_of(scenario.system)).with_own(scenario.house_rules)

    def titled(ids: str) -> str:
        titles = (rule_title(known[e]) if e in known else rule_name(e) for e in rule_ids(ids))
        return f"“{' + '.join(titles)}”"

    if isinstance(scenario, GurpsScenario):
        tried = (
            f"“{GURPS_OPTIONS[e]}”" if e in GURPS_OPTIONS else titled(e) for e in question.tries
        )
        trying = "everything" if question.is_survey else listed(tried)
        return _gurps_rules(scenario) + (f", trying {trying}" if trying else "")
    assert isinstance(scenario, OsrScenario)
    main, *extras = scenario.rules.on
    on_top = f", with {listed(map(titled, extras))} on top" if extras else ""
    if question.ask == "find":
        return f"under a rule that is to add {question.gain:g} points{on_top}"
    if not question.tries:
        return (
            "under the book's shield rule" if main == "book" else f"under {titled(main)}"
        ) + on_top
    if question.is_survey:
        return f"under each shield rule in turn{on_top}"
    return f"under {listed(map(titled, question.tries))}"


def _gurps_rules(scenario: GurpsScenario) -> str:
    rules = scenario.rules
    return f"with house rules ({rules_in_force(rules)})" if rules.on else "by the book alone"
