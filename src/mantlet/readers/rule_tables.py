"""House rules as tables, in either game: their keys, and how they are read and written."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from msgspec import NODEFAULT, Meta, Struct, defstruct, field
from msgspec.structs import fields

from mantlet.engine.remarks import Remark
from mantlet.engine.rule_parts import RulePart, declared, is_required
from mantlet.errors import InputError, blame, quoted
from mantlet.gurps.parts import HouseRule
from mantlet.osr.parts import ShieldRule
from mantlet.readers.checking import check_as, slug
from mantlet.readers.keys import Keys, Name, RawKeys, doc
from mantlet.readers.rule_shapes import Form, form_of
from mantlet.readers.text import parse_document

R = TypeVar("R", ShieldRule, HouseRule)
About = list[tuple[Any, ...]]  # keys that are no part: a name, a type, and perhaps a default

ID = ("id", Annotated[Name, doc("What it goes by in files: letters, digits and hyphens.")])
NAME = ("name", Annotated[Name, doc("What the output calls it.")], "")
ABOUT: About = [
    ID,
    NAME,
    (
        "text",
        Annotated[
            Annotated[str, Meta(max_length=2000)],
            doc("The rule in a line or two. Default: a sentence for each part."),
        ],
        "",
    ),
    ("source", Annotated[Name, doc("Where it comes from.")], "house rule"),
]


class Table:
    """The table that one kind of struct is read from. Its keys are made from its declared parts.

    `nested` gives the forms of those parts that hold tables of their own.
    """

    def __init__(
        self,
        holder: type[Struct],
        name: str,
        text: str,
        about: Iterable[tuple[Any, ...]] = (),
        nested: Mapping[str, Form] | None = None,
    ) -> None:
        self._holder, self._about = holder, list(about)
        self._spelled = {each.name: each.encode_name for each in fields(holder)}
        self._forms = {
            key: (nested or {}).get(key) or form_of(part)
            for key, (part, _) in declared(holder).items()
        }
        parts = [self._key(key, part) for key, (part, _) in declared(holder).items()]
        parts.sort(key=lambda each: not is_required(holder, each[0]))
        self.keys: Any = defstruct(
            name, [*self._about, *parts], bases=(Keys,), namespace={"__doc__": text}, kw_only=True
        )

    def _key(self, key: str, part: RulePart) -> tuple[Any, ...]:
        given, needed = self._forms[key].given, is_required(self._holder, key)
        kind = Annotated[given if needed else given | None, doc(part.doc)]  # type: ignore[valid-type]
        return key, kind, field(default=NODEFAULT if needed else None, name=self._spelled[key])

    @property
    def form(self) -> Form:
        """This table as the value of another's key."""
        return Form(self.keys, self.read, self.write)

    def read(self, keys: Any) -> Any:
        """The struct that these checked keys describe."""
        values = {key: getattr(keys, key) for key, *_ in self._about}
        if "id" in values:
            values |= {"id": _checked_id(keys.id), "name": keys.name or keys.id}
        for key, form in self._forms.items():
            if (given := getattr(keys, key)) is not None:
                with blame(self._spelled[key]):
                    values[key] = form.read(given)
        return self._holder(**values)

    def write(self, value: Struct) -> RawKeys:
        """A struct as a file gives it."""
        about = ((key, getattr(value, key), usual) for key, _, *usual in self._about)
        table = {key: held for key, held, usual in about if [held] != usual}
        for key, (_, absent) in declared(self._holder).items():
            if (held := getattr(value, key)) != absent:
                table[self._spelled[key]] = self._forms[key].write(held)
        return table


def _checked_id(given: str) -> str:
    if not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", slug(given)):
        raise InputError(f"{quoted(given)} will not do. Use letters, digits and hyphens.", "id")
    return slug(given)


def lacks(part: RulePart, label_of: Callable[[str], str]) -> Remark:
    """The refusal of a part that has none of the others that it needs."""
    labels = " or ".join(f"“{label_of(each)}”" for each in part.needs)
    keys = " or ".join(f"`{each}`" for each in part.needs)
    return Remark(f"this does nothing without {labels}.", f"Give {keys} too.")


class RuleFormat(Generic[R]):
    """One game's house rules. Those that are bundled take the same form as a user's own.

    `nonsense` gives each key of a rule that could do nothing, with the reason. A user's rule
    takes the place of a bundled one of its id, unless that id is `fixed`.
    """

    def __init__(
        self,
        table: Table,
        nonsense: Callable[[R], Iterator[tuple[str, str]]],
        bundled: Path,
        fixed: Iterable[str],
    ) -> None:
        self.table, self._bundled, self.fixed = table, bundled, frozenset(fixed)
        self._nonsense: Callable[[R], Iterator[tuple[str, str]]] = nonsense
        rules = Annotated[list[table.keys], doc("The rules.")]  # type: ignore[name-defined]
        self.file_keys: Any = defstruct(
            f"{table.keys.__name__.removesuffix('Keys')}FileKeys", [("house_rules", rules)],
            bases=(Keys,), namespace={"__doc__": "A file of house rules."},
        )  # fmt: skip

    def read(self, document: RawKeys) -> list[R]:
        """The rules in a rule file: a list under `house_rules`, or one rule's keys alone."""
        if not any(slug(key) == "house-rules" for key in document):
            return [self._build(check_as(document, self.table.keys))]
        rules = []
        for index, keys in enumerate(check_as(document, self.file_keys).house_rules):
            with blame(f"house_rules[{index}]"):
                rules.append(self._build(keys))
        return rules

    def _build(self, keys: Any) -> R:
        rule: R = self.table.read(keys)
        for key, problem in self._nonsense(rule):
            raise InputError(problem, key)
        return rule

    @cached_property
    def built_in(self) -> dict[str, R]:
        """The rules that come with mantlet, by id."""
        document = parse_document(self._bundled.read_text(encoding="utf-8"))
        return {rule.id: rule for rule in self.read(document)}

    def with_own(self, own: Iterable[R]) -> dict[str, R]:
        """The bundled rules and a user's own, by id."""
        mine: dict[str, R] = {}
        for rule in own:
            is_fixed = rule.id in self.fixed and self.built_in.get(rule.id) != rule
            if is_fixed or mine.setdefault(rule.id, rule) != rule:
                taken = Remark(
                    f"“{rule.name}” cannot be told apart from another rule.",
                    f"The id {rule.id!r} is taken. Give the rule another.",
                )
                raise InputError(taken, "house_rules")
        return self.built_in | mine
