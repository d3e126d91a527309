// Runs standard input as Python in the site whose folder is the argument, and prints its value.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Node takes `.js` for a module only beneath such a `package.json`.
const folder = mkdtempSync(join(tmpdir(), "bygones-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
cpSync(process.argv[2], folder, { recursive: true });
writeFileSync(join(folder, "package.json"), '{"type": "module"}');
const names = readdirSync(folder, { recursive: true });
const find = (name) => pathToFileURL(join(folder, names.find((it) => name.test(it))));

const { startPython } = await import(find(/static.python\.js$/));
const python = await startPython(find(/engine-\w+\.json$/));
try {
  // The engine itself runs with `assert` turned off.
  console.log(await python.runPythonAsync(readFileSync(0, "utf8"), { optimize: 0 }));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
