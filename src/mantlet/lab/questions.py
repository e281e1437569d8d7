"""A question for the lab: one value, which the page and `mantlet ask` both make with `posed`."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from mantlet.errors import InputError, MantletError
from mantlet.lab.casts import Cast
from mantlet.lab.compare.rows import DESPERATE, EVERY_RULE, split_tries
from mantlet.lab.match import check_day
from mantlet.lab.stand_ins import BY_LEVEL, EXAMPLES, Ask, with_stand_ins
from mantlet.readers.characters import read_fighters
from mantlet.readers.entrants import read_options
from mantlet.readers.scenarios import Source
from mantlet.scenario import OsrScenario, game_of

USUAL_SYSTEM = "ose"
USUAL_GAIN = 10
MOST_FOUND = 20


class Question(Struct, frozen=True):
    """What is asked about a cast. `tries` is as `compare` has it, and the next three as `find`.

    In a `day` of several fights, it is our side that goes on.
    """

    ask: Ask
    cast: Cast
    day: int = 1
    tries: tuple[str, ...] = ()
    gain: float = USUAL_GAIN
    extra_roll: bool = True
    tracking: bool = True

    @property
    def is_survey(self) -> bool:
        """Whether it tries everything."""
        return EVERY_RULE in self.tries


def posed(
    ask: Ask,
    cast: Cast,
    *,
    day: int = 1,
    tries: Sequence[str] = (),
    gain: float = USUAL_GAIN,
    extra_roll: bool = True,
    tracking: bool = True,
) -> Question:
    """The question in full: what was not given has its default, and what does not bear is gone.

    With no `tries` it is about the user's own rules; or else every old-school rule, or in GURPS
    Desperate Defenses. Old-school rules are tried in place of the main one, with any extras on top.
    """
    check_day(day)
    ask = ask_in(cast.system, ask)
    cast, setting = with_stand_ins(cast, ask), Source(cast.setting).build()
    tried = split_tries(tries)
    tried = tried or [rule.id for rule in setting.house_rules]
    if ask == "worth":
        return Question(ask, cast, day, tuple(tried or [DESPERATE]))
    if ask not in BY_LEVEL:
        return Question(ask, cast, day)
    assert isinstance(setting, OsrScenario)
    extras = [rule.id for rule in setting.rules.parts if rule.extra]
    cast = replace(cast, setting=cast.setting | {"rules": ["book", *extras]})
    if ask == "find":
        check_points(gain, "gain")
        return Question(ask, cast, day, (), gain, extra_roll, tracking)
    if not tried or EVERY_RULE in tried:
        return Question(ask, cast, day, (EVERY_RULE,))
    return Question(ask, cast, day, tuple("+".join([each, *extras]) for each in tried))


def check_points(points: float, key: str) -> None:
    """Refuse a gain in the chance to win that no rule could have."""
    if not 0 < points < 100:
        raise InputError(f"{points:g} will not do. Give points, above 0 and under 100.", key)


def ask_in(system: str, ask: Ask) -> Ask:
    """The question as this game has it. `rule` and `worth` are the two games' forms of one."""
    if (game := game_of(system)) in EXAMPLES[ask]:
        return ask
    if ask == "find":
        raise InputError("a rule can be found only for old-school games, and these are for GURPS.")
    return "worth" if game == "gurps" else "rule"


def system_for(ask: Ask, system: str) -> str:
    """The system in which to put a question about nobody yet: this one, if it can be."""
    if game_of(system) in EXAMPLES[ask]:
        return system
    return USUAL_SYSTEM if game_of(system) == "gurps" else "gurps"


def system_of(text: str, chosen: str | None) -> str:
    """The game of a sheet, a roster or some stat blocks: the one `chosen`, if they can be in it."""
    try:
        system = read_fighters(text, read_options({}, chosen) if chosen else None)[0].system
    except MantletError:
        with suppress(MantletError):
            return read_fighters(text)[0].system
        raise
    return chosen or system
