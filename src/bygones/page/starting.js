/** The ways to a seat at a new table: by a form, or by one tap. */

import { request, setupOf } from "./api.js";
import { messageOf, toast } from "./dialog.js";
import { button, fill, h } from "./dom.js";
import { keep } from "./keyring.js";
import { recall } from "./memory.js";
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

/** A gentle rival for a first game. */
export const GENTLE_BOT = { kind: "bot", level: "beginner" };

/**
 * A button that starts a game at once, with the user in the first seat.
 * @param {import("./dom.js").Child} label
 * @param {import("./choice.js").Choice} choice Read when the button is pressed.
 * @param {object} rival Who takes each of the other seats.
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function startButton(label, choice, rival, attributes) {
  const start = async () => {
    if (document.querySelector("[aria-busy=true]")) return;
    element.setAttribute("aria-busy", "true");
    const rivals = Array(choice.players - 1).fill(rival);
    const seats = [{ kind: "here", name: recall("name", "") }, ...rivals];
    const stop = explainWait((text) => text && element.isConnected && toast(text));
    await startTable({ ...setupOf(choice), seats }, element).catch((error) => {
      element.removeAttribute("aria-busy");
      element.closest("dialog")?.close();
      toast(messageOf(error));
    });
    stop();
  };
  const element = button(label, start, attributes);
  return element;
}

/**
 * Make a table and go there, unless the user has left the form meanwhile.
 * @param {object} wish The body of `POST /tables`.
 * @param {Element} form
 */
export async function startTable(wish, form) {
  import("./table/table.js").catch(() => {}); // it loads while the table is made
  const { id, secret } = await request("tables", wish);
  keep({ id, secret });
  if (form.isConnected) go(`#/table/${id}`);
}
