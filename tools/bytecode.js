// Runs bytecode.py under Pyodide, from a zip file on standard input to one on standard output.

import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.FS.writeFile("/source.zip", await buffer(process.stdin));
python.runPython(await readFile(new URL("bytecode.py", import.meta.url), "utf8"));
python.runPython("compile_zip('/source.zip', '/target.zip')");
process.stdout.write(python.FS.readFile("/target.zip"));
