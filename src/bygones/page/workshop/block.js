/** A text of numbered lines, in which single characters can be marked. */

import { fill, h } from "../dom.js";
import { onPaste } from "./clipboard.js";
import { intoBlock } from "./pasting.js";

/** @import {Block, Mistake} from "./draft.js" */

export class BlockField {
  #gutter = h("div", { class: "gutter", "aria-hidden": "true" });
  /** A text area cannot mark its characters, so this copy lies behind it. */
  #copy = h("div", { class: "copy", "aria-hidden": "true" });

  /**
   * @param {Block} block
   * @param {unknown[]} lines
   * @param {(lines: string[], typed: boolean) => unknown} change
   */
  constructor(block, lines, change) {
    const { path, label, width } = block;
    this.block = block;
    const plain = { wrap: "off", spellcheck: "false", autocorrect: "off", autocapitalize: "off" };
    const about = { "data-key": path.join("/"), "aria-label": label };
    const area = h("textarea", { ...about, ...plain, inputmode: width > 0 && "numeric" });
    area.value = lines.join("\n");
    this.area = area;
    this.element = h(
      "div",
      { class: "slot" },
      h("span", { "aria-hidden": "true" }, label),
      h("div", { class: "block", dir: "ltr" }, this.#gutter, this.#copy, area),
    );

    const changed = (/** @type {boolean} */ typed) => {
      this.mark([]);
      change(area.value.split("\n").filter(isFilled), typed);
    };
    area.addEventListener("input", (event) => {
      // A phone's number pad has no Enter, so a digit too many begins the next line.
      const atEnd = area.selectionStart === area.value.length;
      if (width && atEnd && /** @type {InputEvent} */ (event).inputType === "insertText") {
        area.value = area.value.replace(new RegExp(`(^|\\n)(\\d{${width}})(\\d)$`), "$1$2\n$3");
      }
      changed(true);
    });
    area.addEventListener("scroll", () => {
      this.#copy.scrollLeft = area.scrollLeft;
    });
    onPaste(area, (text) => {
      const at = area.value.slice(0, area.selectionStart).split("\n").length - 1;
      const pasted = intoBlock(block, area.value.split("\n"), at, text);
      if (!pasted) return false;
      area.value = pasted.join("\n");
      changed(false);
      return true;
    });
    this.mark([]);
  }

  /**
   * Number the lines, and mark the lines and characters of those mistakes that lie in this block.
   * @param {Mistake[]} mistakes
   */
  mark(mistakes) {
    const { path, lines } = this.block;
    const own = mistakes.filter(({ field }) => path.every((key, n) => field[n] === key));
    const cells = new Set(own.flatMap(({ cells = [] }) => cells.map(String)));
    const typed = this.area.value.split("\n");
    let count = 0;
    const rows = typed.map((text) => {
      if (!isFilled(text)) return [h("span"), h("div", {}, " ")];
      const line = count++;
      const wrong = own.some(({ field }) => field[path.length] === line);
      const signs = [...text].map((sign, n) =>
        cells.has(`${line},${n}`) ? h("mark", {}, sign) : sign,
      );
      return [h("span", { class: wrong && "wrong" }, count), h("div", {}, signs)];
    });
    this.area.rows = Math.max(lines, typed.length);
    fill(this.#gutter, ...rows.map(([number]) => number));
    fill(this.#copy, ...rows.map(([, copy]) => copy));
  }
}

/** @param {string} line */
function isFilled(line) {
  return line.trim() !== "";
}
