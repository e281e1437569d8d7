"""A block's attacks, with a row for each mode."""

import re

from msgspec import Struct, structs

from mantlet.gurps.damage_dice import motion_of, with_dice_of
from mantlet.readers.sheets.character import Attack, Remarks, label
from mantlet.readers.sheets.follow_ups import QUALIFIES, follow_up_in, read_follow_up
from mantlet.readers.sheets.printed import columns
from mantlet.readers.sheets.printed.arms import MELEE_SKILLS, skill_for
from mantlet.readers.sheets.printed.damage import Mode, has_dice, modes_in
from mantlet.readers.sheets.printed.heads import AttackText
from mantlet.readers.sheets.printed.passage import Passage
from mantlet.readers.sheets.printed.wielding import Evidence

_RANGED = re.compile(
    r"(?i)\b(?:ranged|(?:range|acc(?:uracy)?|1/2D|rof):? ?[+x]?[0-9]|(?:cone|jet)\b)"
)
_MISSILE = re.compile(
    r"(?i)\b(?:breath|\w*bow(?<!elbow)|sling|thrown?|spit|hurled|grenade|ranged?|acc)\b"
)
_LISTED_WEAPON = re.compile(r"(?:or )?([A-Za-z][\w' -]{1,40}) \(([^()]{1,200})\)")
_TWO_HANDS = re.compile(r"\b(?:two.hand|2h\b|great ?(?:sword|axe)|halberd|maul|quarterstaff)", re.I)
_BODILY = re.compile(r"(?i)\b(?:bite|beak|peck|sting|fang|claw|horn|tail|tusk|spi[kn]e)")
_END_OF_RIDER = re.compile(
    r"(?i)(?<!\bp)(?<!\bvs)\.(?: |$)|;|\b(?:(?:at )?reach|ranged?|acc|parry|rof)\b|^,? ?C\b"
)
_FOLLOW_UP_SENTENCE = re.compile(r"(?<=\. )Follow.?[Uu]p[^.]*")
_OTHER_SKILLS = re.compile(r" or [0-9]{1,2}(?=\))")
_BLOWS = {
    "punch|fist|claw": (("boxing", "brawling", "karate"), 0),
    "bite": (("brawling",), 0),
    "kick": (("brawling", "karate"), -2),
}
_LONGEST_RIDER = 80
_STRONGEST = 2000


class Line(Struct):
    """One attack as printed, and the rows that were read from it."""

    printed: AttackText
    rows: list[Attack]


class Attacker:
    """What a block's attacks are worked out from."""

    def __init__(
        self, evidence: Evidence, st: int | None, dx: int | None, remarks: Remarks
    ) -> None:
        self.evidence, self.skills = evidence, evidence.skills
        self.st, self.dx, self.remarks = st, dx, remarks
        self._guesses: dict[bool, list[str]] = {True: [], False: []}
        self._spare_skills: list[str] = []

    def lines(self, printed: list[AttackText]) -> list[Line]:
        """Every attack. Text that only looks like one is left unclaimed."""
        singles = [one for each in printed for one in self._listed(each)]
        taken = {skill_for(each.name, self.skills) for each in singles}
        self._spare_skills = [n for n in self.skills if n in MELEE_SKILLS and n not in taken]
        lines = [Line(each, self._rows(each)) for each in singles]
        unstated = (row for line in lines if line.printed.skill is None for row in line.rows)
        self.remarks.assume_of(
            "No skill is printed with these attacks, so the likeliest is used",
            (f"{row.item} at {row.skill}" for row in unstated if row.skill),
        )
        self.remarks.assume_of("Guessed to be a held weapon", self._guesses[True])
        self.remarks.assume_of("Guessed to be part of the body, or a power", self._guesses[False])
        return [line for line in lines if line.rows]

    def _listed(self, attack: AttackText) -> list[AttackText]:
        """The weapons of "Weapon (14): Axe (1d+3 cut), spear (1d+1 imp). Reach 1."."""
        said = attack.said
        if has_dice(said.text):
            return [attack]
        if said.text.startswith("("):
            return [structs.replace(attack, said=said[1 : len(said.text.removesuffix(")"))])]
        reach = columns.REACH.search(said.mask)
        weapons = []
        for item in said.split(r"[,;]| or "):
            if (found := _LISTED_WEAPON.match(item.text)) and modes_in(found[2]):
                name, whole = found[1][0].upper() + found[1][1:], item[: found.end()]
                skill = self.skills.get(skill_for(name, self.skills), attack.skill)
                head, inside = whole[: found.end(1)], whole[slice(*found.span(2))]
                weapons.append(AttackText(name, skill, whole, head, inside, True, _yards(reach)))
        if weapons:
            attack.head.claim()
            attack.whole.take(_OTHER_SKILLS)
            said.claim(*reach.span() if reach else (0, 0))
        return weapons or [attack]

    def _rows(self, printed: AttackText) -> list[Attack]:
        modes = modes_in(printed.said.text)
        if not self._is_an_attack(printed, modes):
            return []
        printed.head.claim()
        if not modes:
            row = Attack(item=label(printed.name), skill=printed.skill)
            row.skill_name = skill_for(row.item, self.skills)
            row.gear = bool(row.skill_name)
            return [row]
        columns.pass_over_columns(printed.said)
        rows = [self._row(printed, mode) for mode in modes]
        if len(rows) > 1:
            for row, mode in zip(rows, modes, strict=True):
                motion = {"sw": "swung", "thr": "thrust"}.get(mode.motion, mode.type)
                row.mode = "thrown" if row.ranged and not rows[0].ranged else motion
        self._hold(printed, rows)
        self._follow_up(printed.said, rows)
        return rows

    def _follow_up(self, said: Passage, rows: list[Attack]) -> None:
        """Read a follow-up that has its own sentence, and doubt one that the rest may qualify."""
        riding = [row for row in rows if follow_up_in(row.damage)]
        for own in [] if riding else said.matching(_FOLLOW_UP_SENTENCE)[:1]:
            elsewhere = said.unclaimed.replace(own.text, "")
            if read_follow_up(own.text).keys and not QUALIFIES.search(elsewhere):
                own.claim()
                for row in rows:
                    row.follow_up = own.text
        for row in riding:
            if doubt := QUALIFIES.search(said.unclaimed):
                row.follow_up = f"{follow_up_in(row.damage)} ... {doubt[0]}"
            elif len(riding) < len(rows) and read_follow_up(follow_up_in(row.damage)).keys:
                self.remarks.assumed.append(f"The follow-up is taken to be {row.name}'s alone.")

    def _is_an_attack(self, printed: AttackText, modes: list[Mode]) -> bool:
        """With no skill, it takes more than dice and an unknown name, as in "Burst: 2d cr"."""
        if printed.skill or not modes:
            return bool(printed.skill)
        text = printed.said.text
        tabled = columns.REACH.search(text) or columns.ACCURACY.search(text) or printed.in_gear
        return bool(
            tabled or printed.name.casefold() in self.skills or self.evidence.knows(printed.name)
        )

    def _row(self, printed: AttackText, mode: Mode) -> Attack:
        name, whole = label(printed.name), printed.said
        own = whole[mode.span]
        whole[mode.damage].claim()
        own_reach = _yards(own.take(columns.REACH))
        reach = own_reach or _yards(whole.take(columns.REACH)) or printed.reach
        also_melee = reach or re.search(r"(?i)(?:\bor|[,;]) thrown\b", whole.text)
        said = own if also_melee else whole
        sentence = own[: len(own.text.partition(". ")[0])]
        if _BODILY.search(name) and not _MISSILE.search(f"{name} {own.text}"):
            said = sentence  # a later sentence that speaks of a cone does not make a bite one
        lead = sentence.text if also_melee else f"{name} {sentence.text}"
        ranged = not own_reach and bool(_RANGED.search(said.text) or _MISSILE.search(lead))
        shot = mode.type.startswith("pi") and not reach and not _BODILY.search(name)
        ranged = ranged or shot or bool(re.search(r"(?i)\bbreath\b", name))
        skill_name = skill_for(name, self.skills, ranged)
        accuracy = said.take(columns.ACCURACY) if ranged else None
        weight = whole.take(columns.WEIGHT)
        after = whole[mode.damage.stop : mode.span.stop]
        words = filter(None, (after.take(columns.CAUSE), said.take(columns.SHAPE)))
        return Attack(
            item=name,
            ranged=ranged,
            skill=printed.skill or self.skills.get(name.casefold()) or self.skills.get(skill_name),
            skill_name=skill_name,
            motion=mode.motion,
            reach=reach,
            strength="†" if _TWO_HANDS.search(name) or own.take(columns.TWO_HANDED) else "",
            weight=float(weight[1]) if weight else None,
            accuracy=accuracy[1] if accuracy else "",
            range=columns.read_range(said) if ranged else "",
            notes=label(
                " ".join([*(found[0] for found in words), said.text if ranged else ""]), 400
            ),
            remarks=label(whole.text[mode.span.start : mode.damage.start]),
            damage=f"{self._dice(mode.dice, name)} {mode.type}; {_rider(after)}",
        )

    def _hold(self, printed: AttackText, rows: list[Attack]) -> None:
        """Settle whether the rows are of a weapon or of the body, and give them what follows."""
        first, has_parry = rows[0], bool(columns.OWN_PARRY.search(printed.said.text))
        verdict = self.evidence.judge(first, printed.in_gear, has_parry)
        if not verdict.sure:
            self._guesses[verdict.held].append(first.item)
        for row in rows:
            row.gear, row.innate = verdict.held, not verdict.held
            if row.ranged:
                continue
            if verdict.held and not row.skill_name:
                fits = [n for n in self._spare_skills if row.skill in (None, self.skills[n])]
                row.skill_name = max(fits, key=self.skills.__getitem__, default="")
                row.skill = row.skill or self.skills.get(row.skill_name)
            elif not verdict.held:
                row.reach, row.skill_name = row.reach or "C", ""
                row.skill = row.skill or self._brawling(row.item)

    def _brawling(self, name: str) -> int | None:
        """The skill of a plain blow: the best that teaches it, or DX, less 2 to kick (B271)."""
        for blow, (taught_by, modifier) in _BLOWS.items():
            if re.search(rf"(?i)\b(?:{blow})", name):
                levels = (self.skills[skill] for skill in taught_by if skill in self.skills)
                level = max(levels, default=self.dx)
                return level and level + modifier
        return None

    def _dice(self, dice: str, name: str) -> str:
        """The dice, with those of ST in place of `sw` or `thr`."""
        if not (motion := motion_of(dice)) or not self.st or self.st < 1:
            return dice
        self.remarks.assumed.append(f"{name}'s {motion} is worked out from ST {self.st}.")
        return with_dice_of(min(self.st, _STRONGEST), dice)


def _yards(reach: re.Match[str] | None) -> str:
    return (reach[1] or reach[2]) if reach else ""


def _rider(after: Passage) -> str:
    """What the damage's sentence goes on to say, if that is short and none of it has been read."""
    stop = _END_OF_RIDER.search(after.mask)
    rider = after[: stop.start() if stop else len(after.text)]
    text = rider.text.strip(" ,.")
    has_words = re.search(r"[^\W\d_]", rider.mask) and text not in ("or", "and")
    if not has_words or len(text) > _LONGEST_RIDER or rider.is_touched:
        return ""
    rider.claim()
    return text
