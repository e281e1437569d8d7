"""What a referee should know about how a block was read."""

from msgspec import Struct

from mantlet.engine.unplayed import Bearing, Unplayed

LONGEST = 160
LONGEST_UNPLAYED = 400


class Notes(Struct):
    """Sentences on what was assumed and what was left out, each said once."""

    assumed: list[str] = []
    ignored: list[str] = []
    unplayed: list[Unplayed] = []

    def assume(self, sentence: str) -> None:
        """Note a choice that the text left open."""
        if sentence not in self.assumed:
            self.assumed.append(sentence)

    def ignore(self, sentence: str, when: Bearing | None = None) -> None:
        """Note something printed that plays no part, and `when` it could change a result."""
        if sentence not in self.ignored:
            self.ignored.append(sentence)
            if when:
                self.unplayed.append(Unplayed(sentence[:LONGEST_UNPLAYED], when))


def cited(text: str) -> str:
    """A piece of the block as a note quotes it."""
    return repr(text if len(text) <= LONGEST else f"{text[:LONGEST]}...")
