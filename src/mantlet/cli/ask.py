"""`ask`: the Lab view's questions."""

from typing import Any, get_args
from urllib.parse import urlsplit

import click
from msgspec.structs import replace

from mantlet.cli import inputs
from mantlet.cli.design import effort_limits, try_option
from mantlet.cli.output import options, reporting
from mantlet.cli.working import day_option, workers_option, working
from mantlet.errors import InputError, blame
from mantlet.lab.casts import SIDES, Cast, cast_of
from mantlet.lab.questions import USUAL_GAIN, USUAL_SYSTEM, Question, posed, system_for, system_of
from mantlet.lab.stand_ins import Ask
from mantlet.readers.overrides import rule_ids
from mantlet.readers.scenarios import Source
from mantlet.readers.text import read_text
from mantlet.render.document import Report

_BESIDE_A_LINK = ("question", "link", "workers", "as_json", "form", "output", "force")


@click.command()
@click.argument("question", type=click.Choice(get_args(Ask)), required=False)
@click.option("--us", multiple=True, metavar="FILE", help="Sheets or stat blocks for your side.")
@click.option("--them", multiple=True, metavar="FILE", help="The same for the foes. - is a paste.")
@click.option("--fight", metavar="NAME", help="Start from a saved fight's fighters and rules.")
@click.option("--link", metavar="URL", help="The whole question, as the Lab view's address.")
@click.option("--system", help="gurps, ose, bfrpg, sw or od2. Default: as the fighters are.")
@inputs.rules_option
@inputs.rule_file_option
@click.option("--gain", type=float, default=USUAL_GAIN, show_default=True, help="For find.")
@options(try_option, effort_limits, day_option, workers_option)
@reporting
def ask(**flags: Any) -> Report:
    """Put a question about any fighters. An example stands in for a side that is not given.

    \b
    duel   Who wins this duel?
    party  How does my party fare?
    rule   How does my shield rule play, or every one? (old-school)
    find   What rule makes a shield worth so much? (old-school)
    worth  Are Desperate Defenses, or this shield, posture or rule, worth it? (GURPS)

    \b
    mantlet ask party --fight bridge
    mantlet ask worth --us dwarf.gcs --them orc.txt --try kneeling
    """
    from mantlet.render.answers import answer

    question = _linked(flags["link"]) if flags["link"] else _posed(flags)
    if flags["link"] and flags["question"] not in (None, question.ask):
        raise InputError(f"that link asks `{question.ask}`, and not `{flags['question']}`.")
    with working(flags) as work:
        return answer(question, **work)


def _linked(link: str) -> Question:
    from mantlet.table.store.files import home
    from mantlet.web.forms.question import Asked
    from mantlet.web.forms.starting import started
    from mantlet.web.messages import Query

    context = click.get_current_context()
    for name in context.params.keys() - _BESIDE_A_LINK:
        if context.get_parameter_source(name) != click.core.ParameterSource.DEFAULT:
            raise InputError("a link holds the whole question, so give nothing else about it.")
    with blame("--link"):
        parts = urlsplit(link.strip())
        if not (query := parts.fragment.partition("?")[2] or parts.query):
            raise InputError("that holds no question. Press “Copy a link” under the Lab's answer.")
        query = started(Asked(Query(query)), home()) or query
        return Asked(Query(query)).question()


def _posed(flags: dict[str, Any]) -> Question:
    if not flags["question"]:
        raise InputError(f"name a question ({', '.join(get_args(Ask))}), or give --link.")
    chosen = {key: flags[key] for key in ("day", "tries", "gain", "extra_roll", "tracking")}
    return posed(flags["question"], _cast(flags), **chosen)


def _cast(flags: dict[str, Any]) -> Cast:
    texts = [(side, file, _text(file)) for side in SIDES for file in flags[side]]
    system = flags["system"] and Source({"system": flags["system"]}).build().system
    if flags["fight"]:
        from mantlet.table.restaging import restaged
        from mantlet.table.store.saved import SavedFight

        cast = cast_of(restaged(SavedFight(flags["fight"]).now(0).fight).build())
    elif texts:
        with blame(file=texts[0][1]):
            cast = Cast.empty(system_of(texts[0][2], system))
    else:
        cast = Cast.empty(system_for(flags["question"], system or USUAL_SYSTEM))
    setting = cast.setting | ({} if flags["rules"] is None else {"rules": rule_ids(flags["rules"])})
    if own := inputs.rule_tables(flags["rule_files"], cast.system):
        setting["house_rules"] = [*setting.get("house_rules", ()), *own]
    cast = replace(cast, setting=setting)
    for side in (side for side in SIDES if flags[side]):
        cast = cast.with_side(side, ())
    for side, file, text in texts:
        with blame(file=file):
            cast = cast.reading(side, text)
    return cast


def _text(file: str) -> str:
    with blame(file=file):
        return read_text(file)
