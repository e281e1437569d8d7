// Runs bytecode.py under Pyodide: node compile.mjs RUNTIME PACKAGES

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, packages] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
// A traceback's columns are of no use without the source, and they compress badly.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
const { FS } = pyodide;

FS.mount(FS.filesystems.NODEFS, { root: packages }, pyodide.runPython("import site; site.getsitepackages()[0]"));
FS.mkdir("/runtime");
FS.mount(FS.filesystems.NODEFS, { root: runtime }, "/runtime");
try {
  pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
