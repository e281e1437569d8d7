"""The keys by which a request gives a scenario."""

from typing import Annotated

from mantlet.errors import InputError, blame
from mantlet.readers.keys import Keys, Name, RawKeys, doc
from mantlet.readers.scenarios import Source, open_example
from mantlet.readers.text import parse_document
from mantlet.render.replies import holds
from mantlet.scenario import Scenario


class ScenarioBody(Keys):
    """A scenario, as a table, as TOML text, or by an example's name. It can name no files."""

    scenario: Annotated[
        Annotated[RawKeys, holds("Scenario")] | str | None, doc("A table, or TOML text.")
    ] = None
    example: Annotated[Name | None, doc("An example's name, in place of `scenario`.")] = None
    set: Annotated[RawKeys, doc("Overrides, by dotted keys such as `defender.sm`.")] = {}

    def source(self) -> Source:
        """The scenario with its overrides, unchecked."""
        if (self.scenario is None) == (self.example is None):
            raise InputError("give a scenario or an example, one or the other.", "scenario")
        with blame("scenario" if self.example is None else "example"):
            if isinstance(self.scenario, str):
                document = parse_document(self.scenario)
            else:
                document = self.scenario or open_example(self.example or "").document
        return Source(document).changed(self.set)


class PairBody(ScenarioBody):
    """A scenario, and two of its fighters by name."""

    attacker: Name | None = None
    defender: Name | None = None

    def pair(self) -> Scenario:
        """The scenario of those two."""
        return self.source().build().between(self.attacker, self.defender)
