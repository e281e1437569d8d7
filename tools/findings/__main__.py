"""Rebuild the page."""

import re

from mantlet.render.charts import draw
from mantlet.render.document import Chart, Element, Heading
from mantlet.render.markdown import blocks_to_markdown
from tools.findings import gurps, osr
from tools.findings.common import BATTLES
from tools.reference import ROOT

_INTRODUCTION = f"""# Findings

Answers to the articles' open questions. `make findings` rebuilds this page. Duels are exact, and
battles are from {BATTLES:,} runs unless it says otherwise. A point is one more fight won in a
hundred. Your own fighters may differ, so [ask the Lab](lab.md).
"""
_PARTS = {
    """## GURPS

The duels set the guard of `sword-and-board` (HP 12, DR 2, Shield 12) against its raider
(skill 14, 2d+1 cut), who has no shield and never goes desperate.
""": gurps.QUESTIONS,
    """## Old-school games

Figures by level or size use [the typical fighter](lab.md#across-levels). The orc (1d8 hp, AC 13,
d6) and the fighter who meets it (8 hp, AC 14, d8) are those of `fighter-and-orc`.
""": osr.QUESTIONS,
}


def _save(chart: Chart) -> str:
    name = f"charts/{'-'.join(re.findall('[a-z0-9]+', chart.title.lower()))}.svg"
    (ROOT / "docs" / name).write_bytes(draw(chart, "svg"))
    return name


def _markdown(block: Element | str) -> str:
    if isinstance(block, str):
        return f"{block}\n"
    return ("#" if isinstance(block, Heading) else "") + blocks_to_markdown([block], _save)


def main() -> None:
    (ROOT / "docs" / "charts").mkdir(exist_ok=True)
    parts = [_INTRODUCTION]
    for lead, questions in _PARTS.items():
        parts += [lead, *(_markdown(block) for question in questions for block in question())]
    (ROOT / "docs" / "findings.md").write_text("\n".join(parts), "utf-8")


if __name__ == "__main__":
    main()
