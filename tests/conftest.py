import gc
import json
import shlex

import pytest
from click.testing import CliRunner
from hypothesis import settings

from mantlet.cli import main

settings.register_profile("steady", derandomize=True, deadline=None, database=None)
settings.load_profile("steady")
gc.set_threshold(200_000, 20)  # by default a tenth of the run goes on looking for cycles


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own fights."""
    folder = tmp_path / "home"
    monkeypatch.setenv("MANTLET_HOME", str(folder))
    return folder


class Command:
    """The mantlet command, run in this process."""

    def run(self, line, stdin=None):
        arguments = shlex.split(line) if isinstance(line, str) else [str(each) for each in line]
        return CliRunner().invoke(main, arguments, stdin, catch_exceptions=False)

    def text(self, line, stdin=None):
        result = self.run(line, stdin)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    def words(self, line, stdin=None):
        """The output with its line breaks and padding taken out."""
        return " ".join(self.text(line, stdin).split())

    def json(self, line, stdin=None):
        return json.loads(self.text(f"{line} --json", stdin))

    def refusal(self, line, stdin=None):
        result = self.run(line, stdin)
        assert (result.exit_code, result.stdout) == (2, "")
        return result.stderr


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    return Command()
