"""Each printed Parry, on a weapon's own line or among the figures, given to what it is for."""

import re
from collections.abc import Iterator

from mantlet.readers.sheets.character import Character, Parry
from mantlet.readers.sheets.defenses import skill_behind
from mantlet.readers.sheets.notation import LOWEST_SCORE
from mantlet.readers.sheets.printed import columns
from mantlet.readers.sheets.printed.arms import book_parry
from mantlet.readers.sheets.printed.attacks import Line
from mantlet.readers.sheets.printed.parriers import Parrier, Parriers
from mantlet.readers.sheets.printed.passage import Passage
from mantlet.readers.sheets.printed.scores import SCORE, Scores
from mantlet.readers.sheets.totals import trait_level

_NAME = re.compile(
    r"\(?(?:with )?(?:the |an? )?[A-Za-z][A-Za-z'/-]*(?: [A-Za-z'/-]+){0,2}(?=\)|:| ?$| [0-9]|[,;])"
)


class Parries:
    """Settles a character's Parries. The first that is printed for a weapon holds."""

    def __init__(self, scores: Scores, character: Character) -> None:
        self._scores, self._character = scores, character
        self._parriers = Parriers(character)
        self._enhanced = trait_level(r"Enhanced Parry(?: \([^()]*\))?", character.traits)
        self._settled: dict[str, int] = {}

    def settle(self, lines: list[Line]) -> None:
        """Give each weapon, and bare hands, the Parry that is printed or that the tables give."""
        stats = self._scores.stats
        if stats.denied("parry"):
            self._character.parries_bare_handed = False
        else:
            for row in (row for held in self._parriers.held.values() for row in held.rows):
                row.parry = book_parry(row.item, row.skill_name) if row.damage else None
        for line in lines:
            self._from_line(line)
        if not self._character.parries_bare_handed:
            return
        values = [stats.use("parry", figure) for figure in stats.figures("parry")]
        for index, (score, text) in enumerate(each for value in values for each in _entries(value)):
            self._from_figure(score, text, is_first=index == 0)

    def _from_line(self, line: Line) -> None:
        said, melee = line.printed.said, [row for row in line.rows if not row.ranged]
        held = self._parriers.held.get(line.rows[0].item)
        found = columns.OWN_PARRY.search(said.text)
        if not melee:
            return
        if (
            found
            and found["figure"]
            and found["figure"].isdigit()
            and int(found["figure"]) >= LOWEST_SCORE
        ):
            if held or self._character.parries_bare_handed:
                clause = re.split(r"[.;]", said.mask[found.start("figure") :])[0]
                text = said[found.start("figure") : found.start("figure") + len(clause)]
                if self._give(
                    held or self._parriers.hands, int(found["figure"]), found["mark"], text
                ):
                    said.claim(*found.span())
        elif found and (held or not found["figure"]):
            said.claim(*found.span())
            for row in melee:
                row.parry = Parry(int(found["figure"]), found["mark"]) if found["figure"] else None
        if held and melee[0].parry and said.take(columns.UNBALANCED):
            for row in melee:
                row.parry = row.parry and Parry(row.parry.modifier, "U")

    def _from_figure(self, found: re.Match[str], text: Passage, is_first: bool) -> None:
        score, named = int(found[1] or found[3]), self._parriers.named_in(text.text)
        if score < LOWEST_SCORE or not (named or is_first):
            return
        choices = named or self._parriers.likely()
        repeated = [each for each in choices if self._settled.get(each.name) == score]
        fits = [
            each - less
            for each in self._scores.readings(score, text)
            for less in (0, self._enhanced)
        ]
        unsettled = [each for each in choices if each.name not in self._settled]
        best = min(
            repeated or unsettled or choices,
            key=lambda each: min(abs((each.expected or fit) - fit) for fit in fits),
        )
        if self._give(best, score, found[2] or "", text):
            text.take(re.compile(rf"\b{found[0]}\b"))
            if named:
                text.take(_NAME)

    def _give(self, parrier: Parrier, score: int, mark: str, text: Passage) -> bool:
        """Make this the parrier's Parry. False if another is printed for it already."""
        if parrier.name in self._settled:
            return self._settled[parrier.name] == score
        self._settled[parrier.name] = score
        plain = parrier.expected
        expected = plain and plain + (self._enhanced if score != plain else 0)
        parry = self._scores.less_db("Parry", score, expected, text)
        if plain is None:
            self._skill_from(parrier, parry)
        elif parry not in (expected, plain):
            self._scores.say(
                f"Parry {parry} is kept for {parrier.name}, "
                f"though skill and known traits give {expected}."
            )
        bonus = parry - (plain or parry)
        if not parrier.rows:
            self._character.parry_bonus = bonus
        for row in parrier.rows:
            book = book_parry(row.item, row.skill_name)
            row.parry = Parry(book.modifier, mark or (row.parry or book).mark)
            row.parry_bonus = bonus
            if not any(row is each for each in self._character.attacks):
                self._character.attacks.append(row)
                self._scores.say(f"No damage is printed for {row.item}, so it can only parry.")
        return True

    def _skill_from(self, parrier: Parrier, parry: int) -> None:
        first = parrier.rows[0]
        modifier = book_parry(first.item, first.skill_name).modifier
        skill = skill_behind(parry - modifier - self._character.combat_reflexes)
        for row in parrier.rows:
            row.skill = skill
        self._scores.say(
            f"No skill is printed for {first.item}, so {skill} is taken from the Parry."
        )


def _entries(value: Passage) -> Iterator[tuple[re.Match[str], Passage]]:
    """Each score of "11 (Axe), 9 (Knife)" or "Axe 11, Knife 9", with the words about it."""
    scores = list(SCORE.finditer(value.text))
    if not scores:
        return
    names_lead = re.search("[A-Za-z]", value.text[: scores[0].start()])
    cuts = [each.end() for each in scores[:-1]] if names_lead else [e.start() for e in scores[1:]]
    for score, start, end in zip(scores, [0, *cuts], [*cuts, len(value.text)], strict=True):
        yield score, value[start:end]
