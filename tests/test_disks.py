"""The command, as a real process, on a full disk, a closed pipe and a folder that is not ours."""

import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import mantlet

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and setpriv")

FULL = "cannot be written: No space left on device.\n"
PRINTING = [
    "odds halfling-and-ogre",
    "odds halfling-and-ogre --json",
    "odds halfling-and-ogre --format svg",
    "attack turtle-under-arrows --times 300 --json",  # larger than any buffer
    "--help",
    "--version",
    "fight attack --help",
]


def run(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, under=(), unbuffered=""):
    """The exit status, and what was said on standard error."""
    done = subprocess.run(
        [*under, sys.executable, "-m", "mantlet", *shlex.split(line)],
        stdout=stdout, stderr=stderr, text=True, timeout=60,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
    )  # fmt: skip
    return done.returncode, done.stderr


@pytest.fixture
def full():
    with Path("/dev/full").open("wb") as device:
        yield device


@pytest.mark.parametrize("line", [*PRINTING, "serve --no-browser --port 0"])
def test_a_full_disk_is_refused_in_one_line(full, line):
    assert run(line, full) == (2, f"mantlet: standard output: {FULL}")


def test_the_status_tells_when_the_refusal_cannot_be_written_either(full):
    assert run("odds halfling-and-ogre", full, full) == (2, None)
    assert run("odds --no-such-flag", stderr=full) == (2, None)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_disk_that_fills_partway_is_no_success(tmp_path, unbuffered):
    with (tmp_path / "odds.json").open("wb") as file:
        said = run(PRINTING[1], file, under=["prlimit", "--fsize=100"], unbuffered=unbuffered)
    assert said == (2, "mantlet: standard output: cannot be written: File too large.\n")


def test_a_file_that_does_not_fit_leaves_the_old_one(tmp_path):
    file = tmp_path / "odds.md"
    file.write_text("mine")
    said = run(f"odds halfling-and-ogre -o {file} --force", under=["prlimit", "--fsize=100"])
    assert said == (2, f"mantlet: {file}: cannot be written: File too large.\n")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "line",
    [
        "odds halfling-and-ogre --format png -o",
        "odds fighter-and-orc --json -o",
        "build large --eqp",
    ],
)
def test_a_full_device_is_named(cli, line):
    assert cli.refusal(f"{line} /dev/full --force") == f"mantlet: /dev/full: {FULL}"


@pytest.mark.parametrize("line", [*PRINTING, "odds fighter-and-orc --json --force -o /dev/stdout"])
def test_a_closed_pipe_is_quiet(line):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert run(line, pipe) == (1, "")


@pytest.fixture
def unprivileged():
    """Root may do anything, so this runs a command without that right."""
    if os.geteuid() != 0:
        return []
    if not shutil.which("setpriv"):
        pytest.skip("needs setpriv, as root")
    return ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]


@pytest.mark.parametrize(
    ("mode", "line", "fault"),
    [
        (0o555, "delete gate --yes", "/fight-gate.sqlite: cannot be deleted"),
        (0o555, "rename gate wall", "/fight-gate.sqlite: cannot be renamed"),
        (0o444, "delete gate --yes", "/fight-gate.sqlite: cannot be read"),
        (0o444, "list", "/fight-gate.sqlite: cannot be read"),
        (0o000, "list", ": cannot be read"),
    ],
)
def test_a_folder_that_forbids_it_is_refused_in_one_line(home, unprivileged, mode, line, fault):
    mantlet.SavedFight("gate").start(mantlet.load("sword-and-board"))
    home.chmod(mode)
    try:
        said = run(f"fight {line}", under=unprivileged)
    finally:
        home.chmod(0o755)
    assert said == (2, f"mantlet: {home}{fault}: Permission denied.\n")
    assert mantlet.SavedFight.names() == ["gate"]


def test_a_long_old_fight_opens_in_a_read_only_folder(home, unprivileged):
    home.mkdir()
    file = Path(shutil.copy(Path(__file__).parent / "data" / "fight-version-1-osr.sqlite", home))
    with closing(sqlite3.connect(file)) as db:
        db.execute("CREATE TABLE ballast AS SELECT zeroblob(2000000)")
    before = file.read_bytes()
    home.chmod(0o555)
    try:
        assert run("fight log version-1-osr", under=unprivileged) == (0, "")
    finally:
        home.chmod(0o755)
    assert file.read_bytes() == before


def test_any_other_fault_of_the_machine_is_one_line(cli, monkeypatch):
    def no_processes(*arguments, **settings):
        raise BlockingIOError(11, "Resource temporarily unavailable")

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor.__init__", no_processes)
    said = cli.refusal("battle goblin-mob --workers 2")
    assert said == "mantlet: Resource temporarily unavailable.\n"
