"""The docs' examples are run, and their generated tables are kept fresh."""

import doctest
import re
import shlex

import pytest

from mantlet.table.games import gurps_status, osr
from tools.reference import ROOT, generated

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)```", re.DOTALL)


def _shows(expected, got):
    """Whether the output holds these words in order. `...` stands for anything."""
    parts = (re.escape(" ".join(part.split())) for part in expected.split("..."))
    return re.search(".*".join(parts), " ".join(got.split()))


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if re.search("```(console|pycon)", p.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_the_examples_run_as_shown(cli, tmp_path, page):
    names, runner = (
        {},
        doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE),
    )
    for file, language, body in _BLOCK.findall(page.read_text("utf-8")):
        if file:
            (tmp_path / file).write_text(body, "utf-8")
        elif language == "console":
            for command, expected in re.findall(
                r"^\$ mantlet (.*)\n((?:(?!\$ ).*\n)*)", body, re.M
            ):
                got = cli.text(shlex.split(command, comments=True))
                assert _shows(expected, got), f"mantlet {command} printed:\n{got}"
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(body, names, page.name, None, 0)
            assert runner.run(example, clear_globs=False).failed == 0
            names = example.globs


def _leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", _BLOCK.sub("", target.read_text("utf-8")), re.M)
    return anchor in {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)]+)", page.read_text("utf-8"))
    assert [link for link in links if not _leads_somewhere(page, link)] == []


@pytest.mark.parametrize("keys", [gurps_status.StatusKeys, osr.StatusKeys], ids=["gurps", "osr"])
def test_every_key_that_overrules_a_status_is_listed(keys):
    listed = re.findall(r"`(\w+)", (ROOT / "docs" / "fights.md").read_text("utf-8"))
    assert set(keys.__struct_fields__) <= set(listed)


def test_generated_text_is_fresh():
    stale = [path.name for path, text in generated() if path.read_text("utf-8") != text]
    assert stale == [], "run `make docs`"
