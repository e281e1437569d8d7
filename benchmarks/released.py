"""Today's code against a release from this repository's history, to catch a slowing.

python -m benchmarks.released [COMMIT]
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.comparisons import waits_for_a_verdict
from benchmarks.site import browser_at_hand
from benchmarks.timing import Row, print_table

LATEST_RELEASE = "f900231"
_ROOT = Path(__file__).parent.parent
_RUNS = 5
_COMMANDS = ("compare sword-and-board", "ask worth", "compare", "duel sword-and-board")
_TIMER = """
import sys, time, numpy.random, mantlet.render.answers, mantlet.render.terminal
from mantlet.cli import main
start = time.process_time()
try:
    main()
finally:
    print(time.process_time() - start, file=sys.stderr)
"""


def _seconds(command: str) -> float:
    line = [sys.executable, "-c", _TIMER, *command.split(), "--workers", "1"]
    return float(subprocess.run(line, check=True, capture_output=True).stderr)


def _paired(work: str, seconds: Callable[[], float], released: Path) -> Row:
    """The best of each, from runs that take turns."""

    def under(root: Path) -> float:
        with patch.dict(os.environ, PYTHONPATH=str(root / "src"), OPENBLAS_NUM_THREADS="1"):
            return seconds()

    pairs = [(under(_ROOT), under(released)) for _ in range(_RUNS)]
    return Row(work, *map(min, zip(*pairs, strict=True)))


def rows(commit: str) -> Iterator[Row]:
    command = ["git", "archive", commit, "src"]
    archive = subprocess.run(command, cwd=_ROOT, check=True, capture_output=True).stdout
    with tempfile.TemporaryDirectory() as folder, browser_at_hand() as browser:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        subprocess.run(
            [sys.executable, "-m", "compileall", "-q", folder, _ROOT / "src"], check=True
        )
        for each in _COMMANDS:
            yield _paired(f"`{each}`", partial(_seconds, each), Path(folder))
        work = "From a tap in the Builder to a verdict"
        yield _paired(work, lambda: waits_for_a_verdict(browser).first, Path(folder))


if __name__ == "__main__":
    print_table(rows(sys.argv[1] if sys.argv[1:] else LATEST_RELEASE))
