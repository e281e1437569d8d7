"""The text that no rule has claimed. All of it is named, and results name what bears on a fight."""

import re
from collections.abc import Iterator, Sequence

from mantlet.engine.unplayed import Bearing, Unplayed
from mantlet.readers.sheets.character import Remarks, label
from mantlet.readers.sheets.printed.damage import DICE
from mantlet.readers.sheets.printed.passage import CLAIMED, Passage
from mantlet.readers.sheets.printed.plain import masked
from mantlet.readers.unclaimed import LONGEST, clauses, not_read

_WRAP = re.compile(
    r"(?<![.;:\n])\n(?=[a-z(])|(?<=[a-z])\n(?=[0-9])|(?<=[,+])\n"
    r"|(?<= (?:of|to|or))\n|(?<= (?:and|the))\n"
)
_WORD = re.compile(r"[^\W_]+")
_JOINING = re.compile(
    r"(?i)an?|the|and|or|with|etc|plus|carr(?:y|ies)|wields?|has|uses?|it|he|she|they|is|of|none"
)
_MEASURE = (
    r"(?:[0-9]['\"]|\b(?:lbs?|kg|cm|ft|feet|hex(?:es)?|age|height|weight|total|points?|pts)\b)"
)
_OF_NO_USE = re.compile(
    rf"(?i)(?=.*{_MEASURE})(?:[\W0-9]|\b(?=[a-z]){_MEASURE})+"
    r"|(?:(?:will|can)(?:not| not| never)?|won't|(?:un)?willing to|\w+ \w+ to) negotiate"
    r"|(?:not )?truly evil|(?:no |un)encumb\w+|no armou?r(?:, no encumbrance)?|n/?a"
    r"|(?:\w+ )?(?:stat(?:s|istics| ?block)|attributes)[\W0-9]*|social background"
    r"|(?:(?:thr(?:ust)?|sw(?:ing)?):? [0-9]+d(?:[+-][0-9]+)?[,/ ]*){2}|\W*flexible\W*"
    r"|point pools|hit locations"
    r"|(?:(?:vision|hearing|touch|taste|smell|[/&, ])+[0-9]{1,2}(?: \[-?[0-9]+\])?)+"
    r"|(?-i:By) \S+(?: \S+)?|(?:wealth|status|race|sex|gender|player|alignment): \w+(?: \w+)?"
)
_ON_ITSELF = r"immun|invulnerab|vulnerab|regenerat|heals?\b|unaffected|weakness|absor[bp]"
_DEFENSE = re.compile(
    rf"(?i)\b(?:{_ON_ITSELF}|(?:DR|DB|HP|dies?|harm(?:ed)?)\b|hit points|injur|wound|resist|dodg"
    r"|parr[yi]|block|shield|armou?r|stun|invisib|insubstantial|intangib|defen[sdc]|destroy|slain"
    r"|damage|killed|hurt|pain\b|unconscious|vitals)"
)
_OFFENSE = re.compile(
    rf"(?i){DICE}|(?<![\w'\"])[+-][0-9]|\b(?:(?:FP|ST|DX|HT|SM|hits?|rolls?|aura|gaze)\b|attack"
    r"|damage|grappl|poison|venom|paraly|spell|strike|berserk|contest|fright|rof\b|recharg|reload"
    r"|(?:per|each|every|a) (?:turn|second|round)\b|(?:per |/ ?)day|once per|penalt|ready\b)"
)
_NOT_OF_AN_ATTACK = re.compile(rf"(?i)^(?:\w+ ){{0,2}}(?:{_ON_ITSELF}|takes (?:\w+ )?damage)")
_MOST_IN_RESULTS = 12
_LONGEST_IN_RESULTS = 80


def bearing_of(text: str) -> Bearing | None:
    """When text that speaks in the rules' terms might change a result. None for flavor."""
    defends, attacks = _DEFENSE.search(text), _OFFENSE.search(text)
    if defends and attacks:
        return "always"
    return "defending" if defends else "attacking" if attacks else None


class Leftovers:
    """Gathers what is unclaimed, first from passages whose subject is known and then from all."""

    def __init__(self) -> None:
        self._bearing: list[str] = []
        self._flavor: list[str] = []
        self._unplayed: list[Unplayed] = []

    def note(self, text: str, when: Bearing | None, weapons: Sequence[str] = ()) -> None:
        """Name this text. With `weapons`, it bears on attacks with those alone."""
        text = label(text, LONGEST + 1)
        (self._bearing if when else self._flavor).append(text)
        if when:
            short = text if len(text) <= _LONGEST_IN_RESULTS else f"{text[:_LONGEST_IN_RESULTS]}..."
            with_weapons = [Unplayed(f'"{short}"', when, weapon) for weapon in weapons]
            self._unplayed += with_weapons or [Unplayed(f'"{short}"', when)]

    def of_figure(self, figure: Passage, name: str, when: Bearing | None) -> None:
        """The rest of a figure that was partly read."""
        for _, text in _unclaimed(figure):
            self.note(f"{name}: {text}", when or bearing_of(text))

    def of_attack(self, attack: Passage, name: str, weapons: Sequence[str]) -> None:
        """The rest of an attack's text. A line further down may be about something else."""
        for line, text in _unclaimed(attack):
            if line or _NOT_OF_AN_ATTACK.search(text):
                self.note(text, bearing_of(text))
            else:
                self.note(f"{name}: {text}", "attacking" if bearing_of(text) else None, weapons)

    def of_block(self, block: Passage) -> None:
        """Whatever is left of a fighter's text."""
        for _, text in _unclaimed(block):
            self.note(text, bearing_of(text))

    def of_preamble(self, preamble: Passage) -> None:
        """Text above the first fighter's name, which bears on no one."""
        for _, text in _unclaimed(preamble):
            self.note(text, None)

    def report(self, remarks: Remarks) -> None:
        """Name it all, with what bears on a fight first."""
        remarks.ignored += not_read([*self._bearing, *self._flavor])
        named = list(dict.fromkeys(each.what for each in self._unplayed))
        shown = set(named[:_MOST_IN_RESULTS])
        remarks.unplayed += (each for each in self._unplayed if each.what in shown)
        if len(named) > len(shown):
            remarks.unplayed.append(Unplayed(f"{len(named) - len(shown)} more clauses not read"))


def _unclaimed(passage: Passage) -> Iterator[tuple[int, str]]:
    """The line and the unclaimed part of each clause that has one. The passage is then claimed."""
    pairs = zip(passage.text, passage.mask, strict=True)
    text = _WRAP.sub(" ", "".join(" " if pair == ("\n", "_") else pair[0] for pair in pairs))
    rest = passage.unclaimed
    passage.claim()
    start = line = 0
    for clause in clauses(text):
        end = start + len(clause)
        left = _left_of(clause, rest[start:end])
        if left and not _OF_NO_USE.fullmatch(left[:LONGEST]):
            yield line, left
        line += text.count("\n", end, end + 1)
        start = end + 1


def _left_of(clause: str, rest: str) -> str:
    """The clause from its first unclaimed words to its last, with any brackets that they are in."""
    runs = [
        run
        for run in re.finditer(f"[^{CLAIMED}]+", rest)
        if not all(map(_JOINING.fullmatch, _WORD.findall(run[0])))
    ]
    if not runs:
        return ""
    start, end = runs[0].start(), runs[-1].end()
    if not re.search(r"[^\W\d_]", rest):
        # A figure alone would tell nothing, so the words on each side go with it.
        start = clause.rfind(" ", 0, max(0, start - 1)) + 1
        end += len(clause[end:].partition(" ")[0])
    mask = masked(clause)
    start += len(clause[start:end]) - len(clause[start:end].lstrip(" ,.:)"))
    end = start + len(clause[start:end].rstrip(" ,.:("))
    if mask[start] == "_":
        start = len(mask[:start].rstrip("_"))
    if mask[end - 1] == "_":
        end = len(mask) - len(mask[end:].lstrip("_"))
    return clause[start:end]
