/** The dialog that opens a record, from a file or from pasted text. */

import { Refusal, request } from "../api.js";
import { catalogue } from "../catalogue.js";
import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { field, radio, tick } from "../inputs.js";
import { actionForm, startTable } from "../starting.js";
import { capital, t } from "../words.js";

/** @import {OpenedRecord} from "../protocol.js" */

const EXAMPLE = '[Game "triple-junction"]\n\n1. a7 b2  2. b6 d2';

export function openRecord() {
  const file = h("input", { type: "file" });
  const text = h("textarea", { rows: 5, placeholder: EXAMPLE, spellcheck: "false", dir: "ltr" });
  const questions = h("div", { class: "stack questions" });
  /** The notices that the user has been shown, and has pressed Open again after. */
  let noted = "";
  const notices = h("div", { class: "notice", role: "status" });

  // Whichever was used last counts, and what was asked about the other no longer does.
  /** @param {HTMLInputElement | HTMLTextAreaElement} other */
  const startOver = (other) => () => {
    other.value = noted = "";
    fill(questions);
    fill(notices);
  };
  text.addEventListener("input", startOver(file));
  file.addEventListener("change", () => file.files?.length && startOver(text)());

  /** @param {HTMLFormElement} form */
  async function start(form) {
    // A file goes as bytes, since the server can tell its encoding.
    const source = file.files?.[0] ?? new Blob([text.value]);
    await checkSize(source, Boolean(file.files?.length));
    const answers = new URLSearchParams(/** @type {any} */ (new FormData(form)));
    /** @type {OpenedRecord | undefined} */
    const opened = await request(`records?${answers}`, source).catch((error) => {
      if (!(error instanceof Refusal && error.choices)) throw error;
      pose(whichGame(error.choices));
    });
    if (!opened) return;
    if (opened.games.length > 1 && !answers.has("index")) return pose(whichOfMany(opened));
    // The record may come back rewritten, and then its table would not know of these.
    if (opened.notices.length && noted !== String(opened.notices)) {
      noted = String(opened.notices);
      const lines = [...opened.notices, t("Press Open to go on.")];
      fill(
        notices,
        lines.map((line) => h("p", {}, line)),
      );
      return;
    }
    // Whoever opens a record holds all its seats, and wants to study it.
    await startTable({ record: opened.record, hints: true }, form);
  }

  /** @param {HTMLElement} question */
  function pose(question) {
    questions.append(question);
    [...question.querySelectorAll("input")].find(({ disabled }) => !disabled)?.focus();
  }

  openDialog(
    t("Open a game record"),
    h("p", {}, t("Ours, an export of another Morris program, or just a list of moves.")),
    actionForm(
      t("Open"),
      start,
      field(t("Choose a file"), file),
      field(t("Or paste it"), text),
      questions,
      notices,
    ),
  );
}

/**
 * @param {Blob} source
 * @param {boolean} isFile
 */
async function checkSize({ size }, isFile) {
  const most = (await catalogue()).limits.body_bytes;
  if (!size)
    throw new Error(isFile ? t("That file is empty.") : t("Choose a file, or paste a record."));
  if (size > most) throw new Error(t("That is over the limit of {most:,} bytes.", { most }));
}

/**
 * No answer is given beforehand, since the reader never guesses.
 * @param {[string, string][]} choices The id and title of each game that the moves fit.
 */
function whichGame(choices) {
  const titles = choices.map(([, title]) => title);
  return h(
    "fieldset",
    {},
    h("legend", {}, t("Is it {games:or}?", { games: titles })),
    h("p", { class: "faint" }, t("The record does not say which game these moves are from.")),
    choices.map(([id, title]) => answer("game", id, title, "")),
  );
}

/** @param {OpenedRecord} opened */
function whichOfMany({ games }) {
  const answers = games.map(({ title, names, length, problem }, n) => {
    const who = names.filter(Boolean).join(" – ");
    const moves = t("{count:one=# move|other=# moves}", { count: length });
    const about = who ? `${title} · ${moves}` : moves;
    const label = `${n + 1}. ${who || title}`;
    if (!problem) return answer("index", String(n), label, about);
    return tick(h("input", { type: "radio", disabled: true }), label, capital(problem.message));
  });
  return h(
    "fieldset",
    {},
    h("legend", {}, t("Which of these {count} games?", { count: games.length })),
    h("div", { class: "many" }, answers),
  );
}

/** @type {(name: string, value: string, label: string, note: string) => HTMLElement} */
const answer = (name, value, label, note) => {
  const input = radio(name, value, false, () => {});
  input.required = true;
  return tick(input, label, note);
};
