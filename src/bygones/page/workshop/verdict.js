/** What is still wrong with a draft, with a way to each place. */

import { button, fill, h } from "../dom.js";
import { t } from "../words.js";
import { valueAt } from "./draft.js";

/** @import {BoardForm} from "./controls.js" */
/** @import {Draft, Mistake} from "./draft.js" */

export class Verdict {
  element = h("div", { class: "verdict", role: "status" });
  /** The same in two or three words. */
  brief = h("span");
  #told = "";

  /** @param {BoardForm} form */
  constructor(form) {
    this.form = form;
  }

  /**
   * A box that nobody has reached yet is not marked as a mistake, or a blank board would be all red.
   * @param {Mistake[]} mistakes
   * @param {Draft} draft
   */
  show(mistakes, draft) {
    const gaps = mistakes.filter((mistake) => this.#isGap(mistake, draft));
    const faults = mistakes.filter((mistake) => !gaps.includes(mistake));
    this.form.mark(faults);
    // A live region reads out whatever is put in it, even if the words are the same.
    const news = JSON.stringify(mistakes);
    if (news === this.#told) return;
    this.#told = news;
    const count = t("{faults:One thing|# things} to fix", { faults: faults.length });
    const items = faults.map((fault) => h("li", {}, this.#link(fault.message, fault)));
    fill(
      this.element,
      faults.length > 0 && h("div", { class: "problem" }, h("b", {}, count), h("ul", {}, items)),
      gaps.length > 0 &&
        h("p", { class: "notice" }, this.#link(t("Fill in the boxes that are empty."), gaps[0])),
      !mistakes.length && h("p", { class: "ready" }, "✓ ", t("This board is ready to play.")),
    );
    const unfinished = gaps.length ? t("Unfinished") : `✓ ${t("Ready")}`;
    fill(this.brief, faults.length ? t("{faults} to fix", { faults: faults.length }) : unfinished);
  }

  leadToFirst() {
    this.element.querySelector("button")?.click();
  }

  /**
   * @param {Mistake} mistake
   * @param {Draft} draft
   */
  #isGap({ field }, draft) {
    const isEmpty = String(valueAt(draft, field) ?? "").trim() === "";
    return isEmpty && this.form.controlAt(field)?.dataset.key === field.join("/");
  }

  /**
   * @param {string} text
   * @param {Mistake} mistake
   */
  #link(text, { field }) {
    return field.length ? button(text, () => this.form.focus(field), { class: "link" }) : text;
  }
}
