"""Python for the browser: Pyodide's runtime, and packs of mantlet and of NumPy."""

import gzip
import json
import shutil
import tarfile
import tempfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

import mantlet
from static_site.downloads import PINS, npm_package, run, wheel

Files = dict[str, bytes]
_LOCK = "pyodide-lock.json"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _LOCK, "python_stdlib.zip")
_LEFT_OUT = (
    "*.dist-info/*", "*/tests/*", "*.pyi", "*.h", "*.c", "*.a", "*.pxd", "*-linux-gnu.so",
    "*_tests.*", "numpy/f2py/*", "numpy/testing/*", "numpy/random/_examples/*",
    "charset_normalizer/cli/*", "charset_normalizer/__main__.py",
    "jinja2/ext.py", "jinja2/meta.py", "jinja2/nativetypes.py", "jinja2/sandbox.py",
    "*/__pycache__/*", "mantlet/cli/*", "mantlet/__main__.py", "mantlet/web/serving/*",
    "mantlet/web/openapi/*",
    "mantlet/render/charts.py", "mantlet/render/terminal.py",
)  # fmt: skip


class Python(NamedTuple):
    """See `shell/python.js` for how the packs are read."""

    runtime: Files
    mantlet: bytes
    numpy: bytes


def files_in(folder: Path) -> Files:
    """Every file under a folder, by its path from there."""
    return {name: file.read_bytes() for name, file in _paths_in(folder).items()}


def _paths_in(folder: Path) -> dict[str, Path]:
    found = sorted(file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file for file in found}


def write(files: Files, folder: Path) -> None:
    """Put files under a folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def stock_runtime() -> Files:
    """Pyodide as it is published."""
    with tarfile.open(npm_package("pyodide")) as package:
        return {name: member(package, name) for name in _RUNTIME}


def member(package: tarfile.TarFile, name: str) -> bytes:
    """A file of an npm package."""
    file = package.extractfile(f"package/{name}")
    assert file
    return file.read()


def build_python() -> Python:
    """Download, trim, compile and pack."""
    with tempfile.TemporaryDirectory() as folder:
        runtime, packages = Path(folder, "runtime"), Path(folder, "packages")
        write(stock_runtime(), runtime)
        shutil.copytree(Path(mantlet.__file__).parent, packages / "mantlet")
        for name in PINS["wheels"]:
            with zipfile.ZipFile(wheel(name)) as archive:
                archive.extractall(packages)
        for name, file in _paths_in(packages).items():
            if any(fnmatch(name, pattern) for pattern in _LEFT_OUT):
                file.unlink()
        run("node", Path(__file__).with_name("compile.mjs"), runtime, packages)
        built = files_in(packages)
        numpy = {name: built.pop(name) for name in list(built) if name.startswith("numpy")}
        return Python(_without_catalog(files_in(runtime)), _pack(built), _pack(numpy))


def _without_catalog(runtime: Files) -> Files:
    """Pyodide needs its lock file, but not the list of packages there, which we never load."""
    lock = json.loads(runtime[_LOCK]) | {"packages": {}}
    return runtime | {_LOCK: json.dumps(lock).encode()}


def _pack(files: Files) -> bytes:
    """Much smaller than a zip, and the browser's own gzip opens it faster than Python could."""
    sizes = json.dumps([[name, len(content)] for name, content in files.items()])
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), mtime=0)
