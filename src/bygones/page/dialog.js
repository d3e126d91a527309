/** Things that come in front of the page: dialogs, questions and passing notices. */

import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./words.js";

/**
 * Open a modal dialog. It leaves the document when closed, or when the user leaves the view.
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 */
export function openDialog(title, ...content) {
  /** @type {() => void} */
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("h2", {}, title),
    h("div", { class: "stack" }, ...content),
    button(icon("close"), close, { class: "quiet close", "aria-label": t("Close") }),
  );
  dialog.addEventListener("close", () => dialog.remove());
  // Safari has no `closedby`. A press on the backdrop is reported as one on the dialog.
  let outside = false;
  dialog.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    outside = target === dialog && (x < left || x > right || y < top || y > bottom);
  });
  dialog.addEventListener("click", ({ target }) => outside && target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @typedef {[icon: import("./icons.js").IconName, label: string, act: () => unknown]} Entry */
/** @typedef {Entry | false | "" | null | undefined} Item */

/**
 * Buttons for a dialog, each of which closes it.
 * @param {Item[]} items
 */
export function menuButtons(items) {
  return items
    .filter((item) => !!item)
    .map(([name, label, act]) =>
      button([icon(name), label], ({ target }) => {
        target.closest("dialog").close();
        act();
      }),
    );
}

/**
 * Ask before something that cannot be undone.
 * @param {string} title
 * @param {import("./dom.js").Child} text
 * @param {string} yes The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function ask(title, text, yes) {
  const dialog = openDialog(
    title,
    h("div", { class: "stack" }, text),
    h(
      "div",
      { class: "row" },
      button(yes, () => dialog.close("yes"), { class: "primary" }),
      button(t("Cancel"), () => dialog.close(), { autofocus: true }),
    ),
  );
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"));
  });
}

/**
 * Show a sentence for a few seconds, and have it read aloud.
 * @param {string} text
 */
export function toast(text) {
  const [note, holder] = [h("p", {}, text), document.getElementById("toasts")];
  if (holder?.textContent !== text) holder?.replaceChildren(note);
  setTimeout(() => note.remove(), 4000 + 40 * text.length);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
