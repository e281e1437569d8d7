"""What the notes on a piece of armor say about its DR, such as "1 DR versus crushing"."""

import re

from msgspec import Struct

from mantlet.engine.dice import plain_signs
from mantlet.engine.remarks import Remark
from mantlet.engine.unplayed import Unplayed
from mantlet.gurps.damage_dice import Threat
from mantlet.readers.sheets.character import Remarks, Spot, label
from mantlet.readers.sheets.dr_limits import add_versus
from mantlet.readers.sheets.modifiers import clauses
from mantlet.readers.sheets.threats import sole_type, threats

_MAX_STATEMENTS = 10
_VERSUS = re.compile(r"(?i)\b(?:vs\b\.?|versus\b|against\b)")
_NEXT_FIGURE = re.compile(
    r"(?i)[()]|(?:,| and| but) (?=(?:use )?(?:the )?(?:DR|[+-]?[0-9]|second|lower))"
)
_FIGURE = re.compile(r"(?i)(?<![\w/.%])(?:DR)?([+-]?)([0-9]{1,4})\*?(?: ?DR)?(?: only)? ?$")
_PAIR = re.compile(r"(?i)\bDR:? ?([0-9]{1,4})\*? ?/ ?([0-9]{1,4})")
_HIGHER = re.compile(r"(?i)\b(?:first|higher)\b")
_LOWER = re.compile(r"(?i)\b(?:second|lower)\b")
_OTHERS = re.compile(r"(?i)\W*(?:all |any |every)?(?:others?|(?:any)?thing else|the rest)\b")
_ONLY = re.compile(r"(?i)\bonly\b")
_DR = re.compile(r"(?i)(?<![a-z])DR(?![a-z])|\bprotects\b")
_CHANCY = re.compile(
    r"(?i)\bprotects? (?:only )?on (?:a |[0-9])|\b[1-5](?:/| in |-in-)6 (?:chance|protection)"
    r"|\bfront only|\bonly (?:protects )?(?:from )?the front|\bfrom the front only|\bablative"
    r"|\b(?:DR|protects)(?: [0-9]+)? only (?:when|while|if)\b"
)
NOTES_NOT_PLAYED = Remark("Notes on DR that are not played", "`dr_versus` sets a split DR.")


class _Statement(Struct):
    """A figure against some attacks, or with none against all others. It `adds` or replaces."""

    against: list[Threat]
    figure: int
    adds: bool = False


class NotedDr(Struct):
    """DR as its notes qualify it. What they say and is not played is `unread`."""

    statements: list[_Statement] = []
    only: list[Threat] = []
    unread: list[Unplayed] = []

    def apply(self, spot: Spot, amount: int) -> None:
        """Change a location that has this much DR from the armor, counted as plain DR."""
        only = self.only
        if len(self.statements) == 1:
            (sole,) = self.statements
            if sole.figure == amount and not sole.adds:
                only = sole.against  # as in "DR 3 against fire", on an item that gives DR 3
        for_others = (each.figure for each in self.statements if not each.against)
        base = 0 if only else next(for_others, amount)
        spot.dr += base - amount
        add_versus(spot, self.only, amount)
        for each in self.statements:
            add_versus(spot, each.against, each.figure if each.adds else each.figure - base)

    def report(self, owner: str, remarks: Remarks) -> None:
        """Name what is not played."""
        named = [Unplayed(f"{owner} ({e.what})", e.when, damage=e.damage) for e in self.unread]
        remarks.ignore(NOTES_NOT_PLAYED, (each.what for each in named))
        remarks.unplayed += named


def noted_dr(notes: str, split_already: bool = False) -> NotedDr:
    """Read the notes. Where the sheet has `split_already`, they only repeat it."""
    noted, notes = NotedDr(), plain_signs(notes)
    pair = _PAIR.search(notes)
    for clause in clauses(notes):
        if _CHANCY.search(clause):
            noted.unread.append(Unplayed(label(clause), "defending"))
        elif not split_already:
            for piece in _NEXT_FIGURE.split(clause):
                _read_piece(piece, pair, noted)
    if len(noted.statements) > _MAX_STATEMENTS:
        return NotedDr(unread=[Unplayed(label(notes), "defending")])
    if pair and not (split_already or noted.statements or noted.unread):
        noted.unread.append(Unplayed(pair[0], "defending"))
    return noted


def _read_piece(piece: str, pair: re.Match[str] | None, noted: NotedDr) -> None:
    versus = _VERSUS.search(piece)
    if versus is None:
        return
    before, after = piece[: versus.start()], piece[versus.end() :]
    against, figure = threats(after), _FIGURE.search(before)
    if not (against or _OTHERS.match(after)):
        if _DR.search(piece) or _ONLY.fullmatch(before.strip()):
            noted.unread.append(Unplayed(label(piece), "defending"))
    elif figure and (_DR.search(before) or not re.search("[A-Za-z]{5}", before)):
        noted.statements.append(_Statement(against, int(figure[1] + figure[2]), bool(figure[1])))
    elif pair and against and _HIGHER.search(before):
        noted.statements.append(_Statement(against, int(pair[1])))
        noted.statements.append(_Statement([], int(pair[2])))
    elif pair and (_LOWER.search(before) or _PAIR.search(before)):
        noted.statements.append(_Statement(against, int(pair[2])))
    elif against and _ONLY.search(piece) and not re.search("[0-9]", before):
        noted.only = against
    elif _DR.search(piece) or not before.strip():
        noted.unread.append(Unplayed(label(piece), "defending", damage=sole_type(against)))
