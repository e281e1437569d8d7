"""The page's server in a process of its own, on loopback."""

import re
import subprocess
import sys

# `serve --lan`, with loopback for its only network.
_AS_ON_A_NETWORK = """
from mantlet.cli import main
from mantlet.web.serving import server
listen = server._listen
server._listen = lambda host, port: listen("127.0.0.1", port)
server._lan_addresses = lambda: ["127.0.0.1"]
main()
"""


class Server:
    def __init__(self, lan=False):
        self.port, self.lan = 0, lan

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self, *flags):
        program = ["-c", _AS_ON_A_NETWORK] if self.lan else ["-m", "mantlet"]
        serve = ["serve", "--no-browser", "--port", str(self.port), *flags]
        command = [sys.executable, *program, *serve, *(["--lan"] if self.lan else [])]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        said = re.search(
            r"(http://127\.0\.0\.1:(\d+))/(?:\?token=(\S+))?", self.process.stdout.readline()
        )
        self.url, self.port, self.token = said.groups()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
