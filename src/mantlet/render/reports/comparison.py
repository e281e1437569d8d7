"""Options side by side, under their verdict."""

from collections.abc import Iterable, Sequence

from mantlet.engine.remarks import led_by
from mantlet.lab.compare.rows import (
    AS_GIVEN,
    BASELINE,
    BOOK,
    NO_SHIELD,
    Comparison,
    Meeting,
    Row,
    by_level,
    mean_of,
    named,
)
from mantlet.narration.rules import game_name
from mantlet.render.document import (
    Bullets,
    Cell,
    Chart,
    Element,
    Grid,
    Heading,
    Report,
    Text,
    gain,
    notes,
    number,
    percent,
    signed,
)
from mantlet.render.replies.lab import comparison_reply
from mantlet.render.reports import common
from mantlet.scenario import OsrScenario, Scenario

_POINTS = "A point is one more fight won in a hundred."
_MOST_CHARTED = 8
_MOST_POSTED = 5  # fighters whose figures go under a verdict
_GROUPS = {
    "house-rules": "House rules",
    "guarding": "Guarding",
    "wall": "Walls",
    "shield-wall-training": "Training",
    "desperate-defenses": "Desperate Defenses",
    "rules": "Rule sets",
    "shields": "Shields",
    "postures": "Postures",
    "policies": "Ways to choose a defense",
}


def comparison_report(scenario: Scenario, comparison: Comparison) -> Report:
    """The verdict; then the chance to win under each option, its cost, and what was assumed."""
    rows, meetings = _in_order(comparison.rows), comparison.meetings
    shown = [row for row in rows if row.group == BASELINE or row.name in comparison.featured]
    verdict: list[Element] = [Heading("Verdict"), *map(Text, comparison.verdict)]
    basis = basis_of(scenario, rows, meetings, comparison.fights, comparison.seed)
    remarks = [note for note in comparison.notes if note not in comparison.caveats]
    survey: list[Element] = [Heading("Among the other rules"), Bullets(comparison.survey)]
    blocks: list[Element] = [
        *verdict,
        *(survey if comparison.survey else []),
        Heading(f"{comparison.fighter}'s chance to win"),
        *win_tables(rows, rows, meetings),
        *win_charts(rows, _charted(shown), meetings),
        *([Heading("Where it breaks")] if comparison.warnings else []),
        *notes("", comparison.warnings, "warning"),
        *rule_lines(rows),
        *costs(rows),
        *assumptions(scenario, comparison.cast, [basis, *remarks]),
    ]
    summary = [*verdict, *posted(shown, rows, meetings, comparison.cast, basis)]
    data, sheet = comparison_reply(comparison), sheet_of(rows, meetings)
    report = Report(scenario.title or "Comparison", blocks, data, sheet, summary=summary)
    return report.warned(comparison.caveats)


def posted(
    shown: Sequence[Row],
    every: Sequence[Row],
    meetings: Sequence[Meeting],
    cast: Sequence[str],
    basis: str,
) -> list[Element]:
    """What a stranger needs under a verdict: its figures, its fighters, and the method."""
    tables = [*_by_group(shown)] if _is_gurps(every) else win_tables(shown, every, meetings)
    return [*tables, *notes("", cast if len(cast) <= _MOST_POSTED else ()), Text(basis, "aside")]


def _is_gurps(rows: Sequence[Row]) -> bool:
    return any(row.name == AS_GIVEN for row in rows)


def _in_order(rows: Sequence[Row]) -> list[Row]:
    """The baselines, the user's own, the articles' in order, and the rest from the weakest."""

    def place(row: Row) -> tuple[int, int, float]:
        group = [BASELINE, *_GROUPS].index(row.group)
        if row.group == BASELINE or row.is_own or row.from_articles:
            return group, not row.is_own, 0
        return group, 2, row.p_win

    return sorted(rows, key=place)


def _charted(rows: Sequence[Row]) -> Sequence[Row]:
    """As many as a chart can hold: the baselines, and those that differ most from the book."""
    book = named(rows, BOOK).p_win
    most = sorted(rows, key=lambda row: (row.group != BASELINE, -abs(row.p_win - book)))
    return [row for row in rows if row in most[:_MOST_CHARTED]]


def _baselines(rows: Sequence[Row]) -> list[int]:
    return [index for index, row in enumerate(rows) if row.group == BASELINE]


def _table(rows: Sequence[Row], columns: dict[str, list[Cell]], lead: str = "Option") -> Grid:
    own = next((index for index, row in enumerate(rows) if row.is_own), None)
    return Grid.of_columns({lead: [row.title for row in rows], **columns}, own, _baselines(rows))


def _effects(rows: Sequence[Row]) -> dict[str, list[Cell]]:
    if all(row.p_effect is None for row in rows):
        return {}
    return {"Effect": ["" if row.p_effect is None else percent(row.p_effect) for row in rows]}


def _gains(rows: Sequence[Row], base: Row, among: Sequence[int]) -> list[Cell]:
    return ["" if row is base else gain(row.among(among), base.among(among)) for row in rows]


def wins_table(rows: Sequence[Row], every: Sequence[Row], meetings: Sequence[Meeting]) -> Grid:
    """The chance to win, and the points gained: over the book, and over no shield by level."""
    bare, all_of_them = named(every, NO_SHIELD), range(len(meetings))
    columns: dict[str, list[Cell]] = {
        "Wins": [percent(row.p_win) for row in rows],
        "Over the book": _gains(rows, named(every, BOOK), all_of_them),
        "Over none": _gains(rows, bare, all_of_them),
    }
    columns |= {f"Lv {level}": _gains(rows, bare, its) for level, its in by_level(meetings).items()}
    return _table(rows, columns | _effects(rows))


def win_tables(
    rows: Sequence[Row], every: Sequence[Row], meetings: Sequence[Meeting]
) -> list[Element]:
    """These rows' chances to win. No column has more than one baseline."""
    if _is_gurps(every):
        baselines = [row for row in rows if row.group == BASELINE]
        wins: dict[str, list[Cell]] = {"Wins": [percent(row.p_win) for row in baselines]}
        return [*_by_group(rows), _table(baselines, wins | _effects(baselines), "Baselines")]
    key = "The gains are in points, over the book's shield and over no shield."
    key += " Those by level are over no shield." if by_level(meetings) else ""
    return [wins_table(rows, every, meetings), Text(key, "aside")]


def win_charts(
    rows: Sequence[Row], shown: Sequence[Row], meetings: Sequence[Meeting]
) -> list[Element]:
    """A chart of every row's chance to win, and that of the few `shown` by level and by foe."""
    titles, levels = [row.title for row in rows], by_level(meetings)
    blocks: list[Element] = []
    wins = {"": [row.p_win for row in rows]}
    blocks.append(Chart("bars", "Chance to win", titles, dict(wins), baselines=_baselines(rows)))
    if levels:
        curves = {row.title: [row.among(its) for its in levels.values()] for row in shown}
        title, x = "Chance to win, by level", [*map(str, levels)]
        blocks.append(Chart("lines", title, x, dict(curves), "Level", baselines=_baselines(shown)))
    if len(meetings) > 1:
        options = [row for row in shown if row is shown[0] or row.group != BASELINE]
        blocks += [Heading("By foe"), _by_foe(options, meetings)]
    return blocks


def _by_foe(rows: Sequence[Row], meetings: Sequence[Meeting]) -> Grid:
    levels = by_level(meetings)
    cells: list[list[Cell]] = [
        [
            f"{meeting.foe}, level {meeting.level}" if levels else meeting.foe,
            percent(meeting.weight),
            *(percent(row.trials[index].p_win.value) for row in rows),
        ]
        for index, meeting in enumerate(meetings)
    ]
    return Grid(["Foe", "Weight", *(row.title for row in rows)], cells)


def _by_group(rows: Sequence[Row]) -> Iterable[Element]:
    """A table for each kind of option, with the baseline that it is read against."""
    tables: dict[tuple[str, str, bool], list[Row]] = {}
    for row in (row for row in rows if row.group != BASELINE):
        tables.setdefault((_GROUPS[row.group], row.against, row.is_for_both_sides), []).append(row)
    for (title, against, is_for_both_sides), tried in tables.items():
        base, users = named(rows, against), "both sides" if is_for_both_sides else "this side alone"
        columns: dict[str, list[Cell]] = {
            "Wins": [percent(row.p_win) for row in (base, *tried)],
            f"Points, for {users}": ["", *(gain(row.p_win, base.p_win) for row in tried)],
        }
        if any(row.both for row in tried):
            both = (gain(mean_of(r.both).value, base.p_win) if r.both else "" for r in tried)
            columns["For both sides"] = ["", *both]
        yield _table([base, *tried], columns | _effects([base, *tried]), title)


def rule_lines(rows: Sequence[Row]) -> list[Element]:
    """Each option's rule in a sentence."""
    return [
        Heading("What each is"),
        Bullets([led_by(f"{r.title}.", r.text) for r in rows if r.text]),
    ]


def _has_flat_ac(rows: Sequence[Row]) -> bool:
    return any(row.flat_ac is not None for row in rows)


def _costs(rows: Sequence[Row]) -> dict[str, list[Cell]]:
    columns: dict[str, list[Cell]] = {}
    if _has_flat_ac(rows):
        columns["Flat AC"] = ["" if row.flat_ac is None else signed(row.flat_ac) for row in rows]
    columns["Extra rolls"] = [number(row.extra_rolls) for row in rows]
    columns["Rounds"] = ["endless" if row.rounds is None else number(row.rounds, 1) for row in rows]
    lost = [sum(trial.p_shield_lost * trial.weight for trial in row.trials) for row in rows]
    if any(lost):
        columns["Shield lost"] = [*map(percent, lost)]
    columns["To track"] = [", ".join(row.tracks) for row in rows]
    return columns


def costs(rows: Sequence[Row]) -> list[Element]:
    """The extra rolls and bookkeeping that each option needs in play."""
    columns, key = _costs(rows), "Extra rolls are for each attack on a shield-bearer."
    if _has_flat_ac(rows):
        key += (
            " Flat AC is the bonus that wins most nearly as often, against the foes "
            "who roll to hit."
        )
    return [Heading("Cost at the table"), _table(rows, columns), Text(key, "aside")]


def assumptions(scenario: Scenario, cast: Sequence[str], remarks: Sequence[str]) -> list[Element]:
    """The fighters' figures, and all that was assumed."""
    return [
        Heading("Fighters and assumptions"),
        Bullets(cast),
        *notes("", remarks),
        *common.assumptions(scenario),
    ]


def sheet_of(rows: Sequence[Row], meetings: Sequence[Meeting]) -> Grid:
    """Every figure of every row, for a spreadsheet."""
    names: dict[str, list[Cell]] = {"Option": [row.name for row in rows]}
    if len({row.group for row in rows}) > 2:
        names = {"Group": [row.group for row in rows], "Option": names["Option"]}
    rest = _effects(rows) | _costs(rows) | {"Name": [row.title for row in rows]}
    wins: dict[str, list[Cell]] = {}
    for index, meeting in enumerate(meetings):
        foe = meeting.foe if meeting.level is None else f"{meeting.foe}, level {meeting.level}"
        column = f"{foe} (foe)" if foe in {*names, *rest, "Mean"} else foe
        wins[column] = [percent(row.trials[index].p_win.value) for row in rows]
    if len(meetings) > 1:
        wins["Mean"] = [percent(row.p_win) for row in rows]
    return Grid.of_columns(names | wins | rest)


def basis_of(
    scenario: Scenario, rows: Sequence[Row], meetings: Sequence[Meeting], fights: int, seed: int
) -> str:
    """The game, the foes and the method, in a few words."""
    foes = ", ".join(meeting.foe for meeting in meetings)
    if levels := by_level(meetings):
        foes = f"{len(meetings)} weighted foes at levels {', '.join(map(str, levels))}"
    margins = [trial.p_win.margin for row in rows for trial in row.trials]
    method = "The odds are worked out exactly, for the fighters as they are listed."
    if any(margins):
        which = "Each figure is" if all(margins) else "Small fights are exact. The rest are"
        method = (
            f"{which} from {fights:,} simulated fights or more, with seed {seed}, "
            f"within {max(margins) * 100:.1f} points at 95%."
        )
    if not isinstance(scenario, OsrScenario):
        method += " Weapon wear, crippling, falls and fumbles are left out."
    key = _POINTS
    if _effects(rows):
        span = "first round" if isinstance(scenario, OsrScenario) else "attack"
        key += (
            " Effect is the chance of paralysis, poison or whatever else a hit carries, in one "
            f"foe's {span} against one shield-bearer."
        )
    return f"From mantlet, for {game_name(scenario.system)}, against {foes}. {key} {method}"
