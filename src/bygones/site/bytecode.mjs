// Runs bytecode.py under Pyodide, whose Python alone can make its own bytecode.
// The arguments are Pyodide's folder, and the folder to work on.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [indexURL, root] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${indexURL}/pyodide.mjs`));
const python = await loadPyodide({
  indexURL,
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
});
python.mountNodeFS("/files", root);
try {
  python.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
