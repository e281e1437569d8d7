"""Whether a printed AC counts a shield, settled alike in stat blocks and rosters."""

from mantlet.engine.remarks import Remark
from mantlet.osr.games import BOOK_SHIELD


def without_shield(
    printed: int, plus: int, *, said: bool | None, likely: bool, descending: bool = False
) -> tuple[int, str]:
    """The AC without the shield, and a note.

    `said` is whether the user says that the AC counts a shield. Failing that, `likely` decides.
    """
    if likely if said is None else said:
        bare = printed + (BOOK_SHIELD + plus) * (1 if descending else -1)
        sentence = f"AC {printed} counts a shield already, so AC without it is {bare}."
        advice = "If the AC counts no shield, say --no-shield-in-ac (key shield_in_ac = false)."
    else:
        bare = printed
        sentence = f"AC {printed} does not count a shield, so the shield comes on top."
        advice = "If the AC counts a shield, say --shield-in-ac (key shield_in_ac = true)."
    return bare, Remark(sentence, advice if said is None else "")
