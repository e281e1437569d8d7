"""Find Chromium for the browser tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

_NAMES = ("chromium", "google-chrome", "chromium-browser")
# Most tests start Python afresh, and end before optimizing its WebAssembly would pay. So only the
# hottest code is optimized, and no graphics card is emulated.
THRIFTY = ["--js-flags=--wasm-tiering-budget=1000000000", "--disable-gpu"]


def find(playwright):
    """MANTLET_CHROMIUM, or a browser on the PATH, or Playwright's own."""
    found = [
        os.environ.get("MANTLET_CHROMIUM"),
        *map(shutil.which, _NAMES),
        playwright.chromium.executable_path,
    ]
    return next((path for path in found if path and Path(path).exists()), None)


def _ways_to_install():
    if shutil.which("apt-get") and Path("/etc/debian_version").exists() and os.geteuid() == 0:
        yield [
            ["apt-get", "update", "-qq"],
            [
                "apt-get",
                "install",
                "-qq",
                "-y",
                "--no-install-recommends",
                "chromium",
                "fonts-dejavu-core",
            ],
        ]
    yield [[sys.executable, "-m", "playwright", "install", "chromium"]]


def main():
    with sync_playwright() as playwright:
        for commands in _ways_to_install():
            if find(playwright):
                return
            for command in commands:
                subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
        if not find(playwright):
            sys.exit("No Chromium was found or installed. Set MANTLET_CHROMIUM to one.")


if __name__ == "__main__":
    main()
