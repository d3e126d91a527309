/** The form that ends in a new table. */

import { request } from "./api.js";
import { messageOf } from "./dialog.js";
import { fill, h } from "./dom.js";
import { keep } from "./keyring.js";
import { go } from "./router.js";
import { explainWait } from "./waiting.js";

/**
 * A form whose button asks the server for a seat, says why if that is slow or fails, and goes there.
 * @param {string} label
 * @param {string} path Where to ask.
 * @param {() => object | Promise<object>} wish What to ask for.
 * @param {import("./dom.js").Child[]} fields
 */
export function startingForm(label, path, wish, ...fields) {
  const news = h("p", { class: "notice", role: "status" });
  const problem = h("p", { class: "problem", role: "alert" });
  const start = h("button", { class: "primary" }, label);
  const finish = h("div", { class: "finish" }, news, problem, start);
  const form = h("form", { class: "stack starting" }, ...fields, finish);
  form.addEventListener("input", () => fill(problem));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (start.ariaDisabled) return;
    start.ariaDisabled = "true";
    fill(problem);
    const stop = explainWait((text) => fill(news, text));
    try {
      const key = await request(path, await wish());
      keep(key);
      if (form.isConnected) go(`#/table/${key.id}`, { replace: path.endsWith("join") });
    } catch (error) {
      fill(problem, messageOf(error));
    }
    stop();
    start.ariaDisabled = null;
  });
  return form;
}
