"""A remark about a user's input or a result, with any advice held apart from the fact."""

from typing import Self


class Remark(str):
    """A `fact` for any reader, and `advice` for one who has a scenario file or a terminal.

    As text it is both, since released results list their remarks as strings.

    >>> remark = Remark("No size is given, so it is human.", "Set `size` if not.")
    >>> remark.fact
    'No size is given, so it is human.'
    """

    fact: str
    advice: str

    def __new__(cls, fact: str, advice: str = "") -> Self:
        remark = super().__new__(cls, f"{fact} {advice}".strip())
        remark.fact, remark.advice = fact, advice
        return remark

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.fact, self.advice


def as_remark(text: str) -> Remark:
    """Text as a remark. A plain string is all fact."""
    return text if isinstance(text, Remark) else Remark(text)


def fact(text: str) -> str:
    """Text without its advice, as the page shows it and a saved fight keeps it."""
    return as_remark(text).fact


def led_by(lead: str, *texts: str) -> Remark:
    """Some remarks as one, after a lead-in such as `Assumed for Pip:`."""
    remarks = [as_remark(text) for text in texts]
    advice = dict.fromkeys(each.advice for each in remarks if each.advice)
    return Remark(" ".join([lead, *(each.fact for each in remarks)]).strip(), " ".join(advice))
