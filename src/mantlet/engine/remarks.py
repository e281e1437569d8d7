"""A remark about a user's input or a result, with any advice held apart from the fact."""

from collections.abc import Iterable
from typing import Self

from mantlet.errors import InputError, MantletError, quoted, suggestions


class Remark(str):
    """A `fact` for any reader, and `advice` for one who has a scenario file or a terminal.

    As text it is both, since released results list their remarks as strings. Advice must make
    sense on its own, since `led_by` puts it after other facts. A remark `about` a fighter's key
    is dropped when the user gives that key.

    >>> remark = Remark("No size is given, so it is human.", "`size` gives another size.")
    >>> remark.fact
    'No size is given, so it is human.'
    """

    fact: str
    advice: str
    about: str

    def __new__(cls, fact: str, advice: str = "", about: str = "") -> Self:
        remark = super().__new__(cls, f"{fact} {advice}".strip())
        remark.fact, remark.advice, remark.about = fact, advice, about
        return remark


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
    facts = [lead.rstrip(), *(each.fact for each in remarks)]
    return Remark(" ".join(facts).strip(), " ".join(advice))


def retold(lead: str, error: MantletError) -> Remark:
    """A refusal as a remark, after a lead-in that says where it is. Its key becomes advice."""
    advice = f"The key is `{error.key}`." if error.key else ""
    return led_by(lead, error.problem, Remark("", advice))


def unknown_id(what: str, given: object, ids: Iterable[str], key: str = "") -> InputError:
    """The error for a key or an id that is not among these. The list of them is advice."""
    return InputError(Remark(f"unknown {what} {quoted(given)}.", suggestions(given, ids)), key)
