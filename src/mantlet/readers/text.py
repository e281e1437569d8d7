"""Users' files as text, and text as TOML or JSON, within stated limits."""

import codecs
import math
import re
import sys
from pathlib import Path
from typing import Any

from mantlet.errors import InputError, quoted

MAX_BYTES = 32 * 1024 * 1024
MAX_SCENARIO_CHARS = 2_000_000
MAX_DEPTH = 100

# The library tries UTF-16 and UTF-32 only where a byte-order mark names them. Latin-1 lets in the
# five bytes that Windows-1252 leaves undefined, and is then read as Windows-1252, as browsers do.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_UNMARKED = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_SAMPLE_BYTES = 512
_FENCE = re.compile(r"\A\n{0,9}```[a-z]{0,9}$|^```\n{0,9}\Z", re.MULTILINE)
_COLOR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep, which no real file is."


def read_text(path: str | Path, limit: int = MAX_BYTES) -> str:
    """The text of a file, or of standard input for `-`."""
    try:
        if str(path) == "-":
            return decode(sys.stdin.buffer.read(limit + 1), limit)
        with Path(path).open("rb") as file:
            return decode(file.read(limit + 1), limit)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read: {reason}.") from None


def decode(data: bytes, limit: int = MAX_BYTES) -> str:
    """Bytes as text with plain newlines: UTF-8, UTF-16, UTF-32, or else Windows-1252."""
    from charset_normalizer import from_bytes

    if len(data) > limit:
        raise InputError(f"it is larger than the limit of {limit // 2**20} MB.")
    # Left to judge which text looks best, the library takes some short tables for Chinese. So it
    # gets a sample to judge only where zero bytes show that a byte order may have to be found.
    has_zeros = 0 in data
    found = from_bytes(
        data,
        cp_isolation=_ENCODINGS + _UNMARKED if has_zeros else _ENCODINGS,
        steps=1,
        chunk_size=_SAMPLE_BYTES if has_zeros else 0,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if found is None or "\0" in str(found):
        raise InputError("it is not a text file, or it is cut short. Save it as plain text.")
    encoding = "cp1252" if found.encoding == "latin_1" else found.encoding
    text = data.removeprefix(codecs.BOM_UTF8).decode(encoding, errors="replace")
    text = _COLOR_CODE.sub("", text).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError("it is empty.")
    return text


def parse_json(text: str) -> Any:
    """JSON, refusing a key that appears twice with different values."""
    import json

    try:
        return _shallow(json.loads(text, object_pairs_hook=_without_repeats))
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        hint = " The file seems to be cut short." if cut else ""
        raise InputError(
            f"broken JSON at line {error.lineno}, column {error.colno}: {error.msg}.{hint}"
        ) from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:
        raise InputError("it holds a number with too many digits.") from None


def parse_document(text: str) -> dict[str, Any]:
    """A scenario or rule file, in TOML or JSON, told apart by content."""
    if len(text) > MAX_SCENARIO_CHARS:
        raise InputError(f"it is longer than the limit of {MAX_SCENARIO_CHARS:,} characters.")
    # Text copied from a forum post may come with its code fence, and with no-break spaces.
    text = _FENCE.sub("", text).replace("\u00a0", " ")
    if text.lstrip().startswith("{"):
        return dict(parse_json(text))
    import tomllib

    # tomllib takes quadratic time over a dotted key, so its depth is checked first.
    if any(line.count(".") > MAX_DEPTH for line in re.findall(r"(?m)^[\w.\-\"'\[ \t]+[=\]]", text)):
        raise InputError(_TOO_DEEP)
    try:
        return dict(_shallow(tomllib.loads(text)))
    except tomllib.TOMLDecodeError as error:
        curly = re.search("[“”‘’]", text) and "Invalid value" in str(error)
        hint = ' Text needs straight quotes, like "this".' if curly else ""
        raise InputError(f"broken TOML: {error}.{hint}") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:
        raise InputError("it holds a number with too many digits.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        for key, value in pairs:
            if table[key] != value:
                raise InputError(f"{quoted(key)} is given twice, with different values.", key[:60])
    return table


def _shallow(document: Any) -> Any:
    level = [document]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, dict | list)
        ]
        if not level:
            return document
    raise InputError(_TOO_DEEP)
