// A Web Worker: it starts Python, and hands each message to a class of `site/browser`.

import { startPython } from "./python.js";

/** @type {any} */
const scope = globalThis;

/** Python's `bytes` arrive as a proxy. @param {any[]} message */
function post(...message) {
  scope.postMessage(message.map((value) => value?.toJs?.() ?? value));
}

/** @param {unknown} error */
function fail(error) {
  post("failed", 0, error instanceof WebAssembly.CompileError, String(error));
}

scope.onmessage = async (/** @type {MessageEvent} */ { data: [engine, module, name, ...more] }) => {
  try {
    const python = await startPython(engine, (loaded, total) => post("loading", 0, loaded / total));
    const listener = python.pyimport(`bygones.site.browser.${module}`)[name](post, ...more);
    python._api.on_fatal = fail;
    scope.onmessage = (/** @type {MessageEvent} */ { data }) => listener.hear(...data);
    post("ready", 0);
  } catch (error) {
    fail(error);
  }
};
