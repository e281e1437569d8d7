"""No sentence in the source names a flag or a key, unless it is advice or never reaches the page.

Advice is the second argument of a `Remark`, or whatever has `advice` in its name.
"""

import ast
import re
from pathlib import Path

import pytest
from jargon import jargon_in

import mantlet

SOURCE = Path(mantlet.__file__).parent
NOT_ON_THE_PAGE = (
    "__init__.py", "cli/", "static_site/", "web/openapi/", "web/serving/", "readers/keys/",
    "lab/sweep.py", "render/formats.py", "render/registers.py",
    "table/store/migrations/steps.py",  # it finds the advice in what old releases stored
)  # fmt: skip
# The arguments that are not for the page, by the function that takes them.
SPARED = {
    "Remark": slice(1, None), "RulePart": slice(3, 4), "doc": slice(None), "execute": slice(1),
}  # fmt: skip
# Regular expressions, SQL, and the few other texts that are for a parser.
NOT_PROSE = re.compile(
    r"\\[bdsw]|\(\?|\w\|\w|^(PRAGMA |CREATE |SELECT |value = |name: character|two.handed)"
)


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "name", "")


def is_advice(named):
    return "advice" in name_of(named).lower()


def sentences(node):
    """Each text of several words under this node, with `{}` for what is filled in."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Assign([named]) | (ast.FunctionDef() as named) if is_advice(named):
            return
        case ast.Call(function, arguments) if name_of(function) in SPARED:
            children = [
                each for each in children if each not in arguments[SPARED[name_of(function)]]
            ]
        case ast.Constant(str(text)) if " " in text.strip():
            yield node.lineno, text
        case ast.JoinedStr(parts):
            text = "".join(each.value if isinstance(each, ast.Constant) else "{}" for each in parts)
            yield from [(node.lineno, text)] * (" " in text)
            children = [each for each in parts if not isinstance(each, ast.Constant)]
    for child in children:
        yield from sentences(child)


def faults(source):
    told = ((n, re.sub(r"{\w+", "{", text)) for n, text in sentences(ast.parse(source)))
    return [
        (n, found) for n, text in told if not NOT_PROSE.search(text) for found in jargon_in(text)
    ]


def test_no_sentence_for_the_page_has_jargon():
    files = {path.relative_to(SOURCE).as_posix(): path for path in SOURCE.rglob("*.py")}
    assert not [
        f"{name}:{line}: {found}"
        for name, path in files.items()
        if not name.startswith(NOT_ON_THE_PAGE)
        for line, found in faults(path.read_text(encoding="utf-8"))
    ]


@pytest.mark.parametrize(
    "words",
    [
        "Add --force.", "Give hp_left too.", "Set shield.skill now.", "Give `hp`.", "Give hp = 5.",
        "Turn on critical-tables.", "Run mantlet rules.",
    ],
)  # fmt: skip
def test_jargon_is_found_in_a_fact_and_allowed_in_advice(words):
    assert faults(f"raise InputError(f'{{name}} is wrong. {words}')")
    assert faults(f"notes.append(Remark('{words}', 'Try again.'))")
    assert not faults(f"raise InputError(Remark('It is wrong.', '{words}'))")
