"""Run under Pyodide: turn source into bytecode, since compiling it is most of a start's time."""

import importlib
import importlib.util
import marshal
import re
import site
import sys
import zipfile
from pathlib import Path

_UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # see PEP 552
# Networking, processes and developers' tools, which no fight has a use for. Any of their modules
# that has been imported is kept.
_UNUSED = {
    "_pydatetime", "_pyio", "_pyrepl", "argparse", "asyncio", "bdb", "cProfile", "cmd", "code",
    "compileall", "concurrent", "configparser", "ctypes", "doctest", "email", "fileinput", "ftplib",
    "http", "imaplib", "logging", "mailbox", "mimetypes", "modulefinder", "multiprocessing",
    "optparse", "pdb", "pickletools", "plistlib", "poplib", "profile", "pstats", "pydoc", "runpy",
    "smtplib", "socketserver", "symtable", "tabnanny", "tarfile", "timeit", "trace", "tracemalloc",
    "unittest", "urllib", "wave", "wsgiref", "xmlrpc", "zoneinfo",
}  # fmt: skip
# Code pages that no file is read in (zip archives need 437), and the other ways to parse XML.
_UNUSED_PARTS = re.compile(r"encodings/(cp(?!437|1252)|iso|mac_|koi8)|xml/(dom|sax)/")
_PACKAGES = Path(site.getsitepackages()[0])
_LIBRARY = Path("/runtime/python_stdlib.zip")


def _compiled(source: bytes, name: str) -> bytes:
    """As under `python -OO`, with no docstrings."""
    return _UNCHECKED + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))


def _compile_packages() -> None:
    for file in sorted(_PACKAGES.rglob("*.py")):
        file.with_suffix(".pyc").write_bytes(_compiled(file.read_bytes(), str(file)))
        file.unlink()


def _import_all_of_mantlet() -> None:
    for file in sorted((_PACKAGES / "mantlet").rglob("*.pyc")):
        parts = file.relative_to(_PACKAGES).with_suffix("").parts
        importlib.import_module(".".join(parts).removesuffix(".__init__"))


def _compile_library() -> None:
    """Bytecode is the larger, so only the modules that have been imported are compiled."""
    files = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    used = {file.partition(".zip/")[2] for file in files}
    with zipfile.ZipFile(_LIBRARY) as library:
        sources = {name: library.read(name) for name in library.namelist()}
    with zipfile.ZipFile(_LIBRARY, "w") as library:
        for name, content in sources.items():
            if name in used:
                name, content = f"{name}c", _compiled(content, name)
            elif Path(name).parts[0].removesuffix(".py") in _UNUSED or _UNUSED_PARTS.match(name):
                continue
            library.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


sys.dont_write_bytecode = True
_compile_packages()
_import_all_of_mantlet()
importlib.import_module("charset_normalizer")
importlib.import_module("numpy.random")
importlib.import_module("mantlet.web.in_browser").compile_templates()
_compile_library()
