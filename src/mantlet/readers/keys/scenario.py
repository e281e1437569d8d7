"""The keys at the top of a scenario."""

from typing import Annotated, Literal

from msgspec import Meta

from mantlet.engine.initiative import Initiative
from mantlet.readers.keys.values import MAX_COUNT, Keys, Name, RawKeys, Text, doc


class ScenarioKeys(Keys, kw_only=True):
    """The top level of a scenario."""

    version: Annotated[Annotated[int, Meta(ge=1)], doc("The format's version.")] = 1
    system: Annotated[
        Literal["gurps", "gurps3", "ose", "bfrpg", "sw", "od2"], doc("The base game.")
    ]
    title: Annotated[Name, doc("A heading for the output.")] = ""
    rules: Annotated[list[Name] | None, doc("Ids of the rules in play. `[]` is the book.")] = None
    rulings: Annotated[RawKeys, doc("Switches by their ids; see `mantlet rules`.")] = {}
    house_rules: Annotated[list[RawKeys], doc("Rules of your own, in the game's form.")] = []
    rule_files: Annotated[list[Text], doc("Files of such rules, relative to the scenario.")] = []
    initiative: Annotated[
        Initiative | None,
        doc("Who strikes first. Default: `speed` in GURPS, `check` in `od2`, and else `side`."),
    ] = None
    ac_style: Annotated[
        Literal["ascending", "descending"] | None,
        doc("How to show AC. Default: descending if a fighter gives `dac`."),
    ] = None
    attacker: Annotated[RawKeys | None, doc("Short for a fighter on the first side.")] = None
    defender: Annotated[RawKeys | None, doc("Short for a fighter on the second side.")] = None
    fighters: Annotated[
        Annotated[list[RawKeys], Meta(max_length=MAX_COUNT)], doc("Any number of fighters.")
    ] = []
    roster: Annotated[Text | None, doc("A file whose fighters all join.")] = None
    attack: Annotated[RawKeys, doc("The first side's attack.")] = {}
