/** The form that ends in a seat at a table. */

import { request } from "./api.js";
import { messageOf } from "./dialog.js";
import { fill, h } from "./dom.js";
import { keep } from "./keyring.js";
import { go } from "./router.js";
import { explainWait } from "./waiting.js";

/**
 * A form whose button runs `start`, and says why if that is slow or fails.
 * @param {string} label
 * @param {(form: HTMLFormElement) => Promise<unknown>} start
 * @param {import("./dom.js").Child[]} fields
 */
export function actionForm(label, start, ...fields) {
  const news = h("p", { class: "notice", role: "status" });
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = h("button", { class: "primary" }, label);
  const finish = h("div", { class: "finish" }, news, problem, submit);
  const form = h("form", { class: "stack starting" }, ...fields, finish);
  form.addEventListener("input", () => fill(problem));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.hasAttribute("aria-disabled")) return;
    submit.setAttribute("aria-disabled", "true");
    fill(problem);
    const stop = explainWait((text) => fill(news, text));
    await start(form).catch((error) => fill(problem, messageOf(error)));
    stop();
    submit.removeAttribute("aria-disabled");
  });
  return form;
}

/**
 * Make a table and go there, unless the user has left the form meanwhile.
 * @param {object} wish The body of `POST /tables`.
 * @param {Element} form
 */
export async function startTable(wish, form) {
  const { id, secret } = await request("tables", wish);
  keep({ id, secret });
  if (form.isConnected) go(`#/table/${id}`);
}
