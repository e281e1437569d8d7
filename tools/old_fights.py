"""Have releases save some fights, and record what they print of them, for the tests.

Name each release with the folder that holds its package. The last one names the archive:

python -m tools.old_fights 1.0=SOURCE 1.1=SOURCE
python -m tools.old_fights 1.2=src
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

DATA = Path(__file__).parents[1] / "tests" / "data"

# Each line is a `mantlet fight` command without the fight's name. "request ID" is a turn passed
# through the library, which the command cannot do with an id. "hold WHO WHOM" is a hit that is left
# waiting for its defense.
GURPS = """
new bridge-skirmish --seed 1
modifier Pip darkness=-2 --turns 3
modifier Brenna defense:blessed=1 --turns 2
modifier Brenna damage:keen=2
modifier Ogre defense:mud=-1
attack Pip Ogre --location leg --defense dodge --roll attack=9 --roll defense=16 --seed 1 --next
request first
maneuver Brenna feint "Orc 1" --seed 2 --next
set "Orc 2" stunned=yes
modifier Ogre defense:dazzled=-2
remove Sela
add --like "Orc 1" --seed 1
damage Brenna 3 --seed 1
request replaced
undo
heal Brenna 1
damage Pip 2 --seed 1
undo
"""
GURPS_PLAY = """
odds Brenna "Orc 1"
odds Pip Ogre
odds Ogre Brenna
redo
attack Ogre Brenna --defense block --roll attack=9 --roll defense=12 --seed 1 --next
attack Pip Ogre --defense dodge --roll attack=9 --roll defense=8 --seed 1 --next
"""
CRITICAL = """
new bridge-skirmish --seed 1
rules --rules size,posture,shield-damage,critical-tables
attack Pip "Orc 1" --location arm --roll attack=3 --roll critical=8 --roll damage=4 --seed 1 --next
attack Sela Ogre --weapon knife --roll attack=18 --roll critical=15 --seed 1 --next
attack Brenna Ogre --location face --roll attack=3 --roll critical=8 --roll damage=3 --seed 1 --next
attack "Orc 2" Pip --roll attack=18 --roll critical=7 --seed 1
modifier "Orc 2" late=1 --turns 1
"""
CRITICAL_PLAY = """
odds Brenna "Orc 2"
odds Brenna "Orc 1"
odds Pip Ogre
"""
TIED = """
new fighter-and-orc --set attacker.hp=3 --roll initiative=3 --roll initiative=3 --seed 1
modifier Orc rage=1 --turns 2
attack Fighter Orc --roll attack=19 --roll damage=8 --seed 1
"""
TIED_PLAY = """
odds Orc Fighter
attack Orc Fighter --roll attack=14 --roll damage=6 --seed 1 --next
"""
# The orc is struck in a tie, strikes back, and only then gets modifiers, which lose no turn by it.
POISED = """
new fighter-and-orc --roll initiative=3 --roll initiative=3 --seed 1
attack Fighter Orc --roll attack=19 --roll damage=1 --seed 1 --next
attack Orc Fighter --roll attack=2 --seed 1
modifier Orc rage=1 --turns 1
modifier Orc damage:venom=2 --turns 3
"""
MOB = """
new goblin-mob --set fighters.0.count=4 --roll initiative=2 --roll initiative=5 --seed 3
attack Hild "Goblin 4" --kind magic --damage 1d2-1 --roll damage=1 --seed 1
set "Goblin 1" surprised=yes
set "Goblin 2" helpless=yes
set "Goblin 3" fleeing=yes
modifier Osric bless=1 --turns 2
modifier Osric damage:rage=2
modifier Hild defense:cover=2 --turns 1
"""
MOB_PLAY = """
odds Hild "Goblin 2" --kind missile
odds Osric "Goblin 1"
odds Osric "Goblin 3"
odds "Goblin 4" Hild
attack Osric "Goblin 4" --roll attack=11 --roll damage=1 --seed 1
attack Hild "Goblin 1" --roll attack=19 --seed 1
"""
DELVERS = """
new delvers-and-spiders --seed 1
rules --rules size,shield-damage,desperate,duck,further-blocks
guard Aldric Ilse
formation wall Aldric Maud
attack "Spider 1" Wren --defense none --roll attack=9 --roll damage=4 --seed 1
use Maud Shield Aldric --set level=2 --roll cast=9 --seed 1
use Ilse Fireball --set level=2 --roll cast=9 --seed 1
condition "Spider 2" blind --turns 3
condition Wren hexed --own --set attack=-1 --set each_turn=-1
roll Wren Stealth --seed 1
rest Maud
request first
hold "Spider 3" Aldric
"""
DELVERS_PLAY = """
odds "Spider 1" Ilse
odds Wren "Spider 2"
"""
GHOUL = """
new ghouls-at-the-door --set defender.hp=30 --roll initiative=5 --roll initiative=2 --seed 1
rules --rules three-splinters
add --like Ghoul --seed 1
condition Fighter blessed --own --set save=1 --turns 4
attack Fighter "Ghoul 2" --roll attack=19 --roll damage=2 --seed 1
damage Fighter 1d4 --seed 1
undo
"""
GHOUL_PLAY = """
redo
odds "Ghoul 2" Fighter
attack "Ghoul 2" Fighter --roll attack=19 --roll save=2 --seed 1
"""
THEN = "next --seed 4\n" * 9
# Who plays what, in order; and what the last release then plays on a copy.
FIGHTS = {
    "gurps 1.0": ([("1.0", GURPS)], GURPS_PLAY),
    "gurps 1.1": ([("1.1", GURPS.replace("stunned=", "name=Grishnakh stunned="))], GURPS_PLAY),
    "gurps both": (
        [("1.0", GURPS), ("1.1", "set Pip name=Pippin\nrequest later\nundo")],
        GURPS_PLAY,
    ),
    "critical 1.1": ([("1.1", CRITICAL)], CRITICAL_PLAY),
    "tied 1.0": ([("1.0", TIED)], TIED_PLAY),
    "tied 1.1": ([("1.1", TIED)], TIED_PLAY),
    "poised 1.1": ([("1.1", POISED)], "odds Orc Fighter"),
    "mob 1.0": ([("1.0", MOB)], MOB_PLAY),
    "mob 1.1": ([("1.1", MOB + "set Hild name=Hilda")], MOB_PLAY),
    "ß" * 60: ([("1.1", TIED)], "odds Orc Fighter"),
    "gurps 1.2": ([("1.2", GURPS)], GURPS_PLAY),
    "poised 1.2": ([("1.2", POISED)], "odds Orc Fighter"),
    "delvers 1.2": ([("1.2", DELVERS)], DELVERS_PLAY),
    "ghoul 1.2": ([("1.2", GHOUL)], GHOUL_PLAY),
}
_PLAYER = """
import json, shlex, sys
import mantlet
from click.testing import CliRunner
from mantlet.cli import main

name, lines = json.load(sys.stdin)
def run(command, *words):
    if command == "request":
        return mantlet.SavedFight(name).act({"type": "next"}, request=words[0]).summary
    if command == "hold":
        blow, hit = {"type": "attack", "who": words[0], "whom": words[1]}, {"attack": [9]}
        return mantlet.SavedFight(name).hold(blow, mantlet.Answers(rolls=hit, seed=1)).choice.name
    done = CliRunner().invoke(main, ["fight", command, name, *words], catch_exceptions=False)
    assert done.exit_code == 0, (name, command, words, done.stderr)
    return done.stdout
json.dump([run(*shlex.split(line)) for line in lines], sys.stdout)
"""
_BACK_UP = """
import sys
try:
    from mantlet.table.store import backup, files
except ImportError:
    from mantlet.table import backup, files  # where 1.1 had them
sys.stdout.buffer.write(backup.back_up(files.home()))
"""


def _run(source: str, home: Path, program: str, given: object = None) -> bytes:
    settings = {"PYTHONPATH": source, "MANTLET_HOME": str(home), "COLUMNS": "100"}
    return subprocess.check_output(
        [sys.executable, "-c", program], input=json.dumps(given).encode(), env=os.environ | settings
    )


def _play(source: str, home: Path, name: str, lines: list[str]) -> list[str]:
    return list(json.loads(_run(source, home, _PLAYER, [name, lines])))


def _lines(script: str) -> list[str]:
    return script.strip().splitlines()


def _figures(printed: str) -> dict[str, Any]:
    """A reply without its time and wording, or the bare-handed Parry, which 1.1 had wrong."""
    reply = json.loads(printed, object_hook=lambda table: _without(table, "label"))
    reply.get("defenses", {}).pop("unarmed-parry", None)
    reasons = [line for step in reply.get("steps", ()) for line in step["reasons"]]
    return _without(reply, "at", "steps", "rulings") | {"step_reasons": reasons}


def _without(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in keys}


def main(sources: dict[str, str], work: Path) -> None:
    """Write the archive: the files, their exports, a backup, and `printed.json`."""
    home, copy, last = work / "files", work / "copy", list(sources)[-1]
    printed: dict[str, Any] = {}
    made: dict[str, str | bytes] = {}
    for name, (parts, play) in FIGHTS.items():
        if any(release not in sources for release, _ in parts):
            continue
        for release, script in parts:
            _play(sources[release], home, name, _lines(script))
        looks = ["export", "show --json", "log"]
        made[f"exports/{name}.json"], shown, log = _play(sources[release], home, name, looks)
        shutil.copytree(home, copy, dirs_exist_ok=True)
        lines = [f"{line} --json" for line in ["show", *_lines(play), *_lines(THEN)]]
        replies = map(_figures, _play(sources[last], copy, name, lines))
        played = list(zip(lines, replies, strict=True))
        printed[name] = {"show": json.loads(shown), "log": log, "played": played}
    made["backup.zip"] = _run(sources[last], home, _BACK_UP)
    made["printed.json"] = json.dumps(printed)
    made |= {f"files/{file.name}": file.read_bytes() for file in home.glob("[!.]*")}
    kept = DATA / f"fights-{last}.zip"
    with zipfile.ZipFile(kept, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for path, content in made.items():
            archive.writestr(path, content)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(dict(each.split("=", 1) for each in sys.argv[1:]), Path(folder))
