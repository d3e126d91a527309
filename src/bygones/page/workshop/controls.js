/** A board's form, built from the data that `bygones/core/box/forms.py` describes. */

import { toast } from "../dialog.js";
import { button, h, refill } from "../dom.js";
import { icon } from "../icons.js";
import { checkbox, field, select } from "../inputs.js";
import { t } from "../words.js";
import { BlockField } from "./block.js";
import { onPaste } from "./clipboard.js";
import { listAt, put, valueAt } from "./draft.js";
import { intoGrid, intoListing } from "./pasting.js";

/** @import {Block, Control, Draft, Edit, Grid, Input, Listing, Mistake, Path, Section} from "./draft.js" */

/** A list that is mostly made by tapping the picture is folded away once it is this long. */
const LONG_LIST = 12;
/** A paste into no more boxes than this names them. */
const NAMED = 6;

export class BoardForm {
  element = h("div", { class: "stack board-form" });
  /** @type {BlockField[]} */
  #blocks = [];

  /**
   * @param {Section[]} sections
   * @param {Edit} edit It must `show` the draft again, unless the change was typed.
   */
  constructor(sections, edit) {
    this.sections = sections;
    this.edit = edit;
  }

  /** @param {Draft} draft */
  show(draft) {
    this.#blocks = [];
    const sections = this.sections.map(({ title, help, controls }) =>
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, title),
        help && h("p", { class: "faint" }, help),
        h(
          "div",
          { class: "fields" },
          controls.map((control) => this.#control(control, draft)),
        ),
      ),
    );
    refill(this.element, sections);
  }

  /**
   * Mark these mistakes, each on its control and with its words below, and no others.
   * @param {Mistake[]} mistakes
   */
  mark(mistakes) {
    for (const old of this.element.querySelectorAll(".problem")) old.remove();
    for (const old of this.element.querySelectorAll("[aria-invalid]")) {
      old.removeAttribute("aria-invalid");
      old.removeAttribute("aria-describedby");
    }
    for (const block of this.#blocks) block.mark(mistakes);
    mistakes.forEach(({ message, field: path }, n) => {
      const control = this.controlAt(path);
      const id = `mistake-${n}`;
      control?.setAttribute("aria-invalid", "true");
      control?.setAttribute("aria-describedby", id);
      control?.closest(".slot")?.append(h("p", { class: "problem", id }, message));
      control?.closest("details")?.setAttribute("open", "");
    });
  }

  /**
   * The control for a value; failing that, the first within it, or the one that holds it.
   * @param {Path} path
   * @returns {HTMLElement | null}
   */
  controlAt(path) {
    if (!path.length) return null;
    const key = CSS.escape(path.join("/"));
    const found = this.element.querySelector(`[data-key="${key}"], [data-key^="${key}/"]`);
    return found instanceof HTMLElement ? found : this.controlAt(path.slice(0, -1));
  }

  /** @param {Path} path */
  focus(path) {
    const control = this.controlAt(path);
    control?.closest("details")?.setAttribute("open", "");
    control?.focus();
  }

  /**
   * @param {Control} control
   * @param {Draft} draft
   */
  #control(control, draft) {
    if (control.kind === "block") return this.#block(control, draft);
    if (control.kind === "listing") return this.#listing(control, draft);
    if (control.kind === "grid") return this.#grid(control, draft);
    return h("div", { class: "slot" }, this.#input(control, draft));
  }

  /**
   * Numbers are text fields too, so that whatever is typed reaches the server, which judges it.
   * @param {Input} input
   * @param {Draft} draft
   */
  #input({ path, label, numbers, choices }, draft) {
    const value = String(valueAt(draft, path) ?? "");
    const key = path.join("/");
    const edit = (/** @type {string} */ typed) => this.edit((next) => put(next, path, typed), key);
    const input = choices
      ? select(choices, value, edit, { "data-key": key })
      : h("input", {
          "data-key": key,
          value,
          dir: "auto",
          autocomplete: "off",
          inputmode: numbers && "numeric",
          title: numbers && t("{low} to {high}", { low: numbers[0], high: numbers[1] }),
          oninput: (event) => edit(event.target.value),
        });
    const labelled = field(label, input);
    labelled.classList.add(choices ? "listed" : numbers ? "counted" : "worded");
    return labelled;
  }

  /**
   * @param {Grid} grid
   * @param {Draft} draft
   */
  #grid(grid, draft) {
    const cells = grid.rows.flat().map((input) => {
      if (!input) return h("span");
      const cell = this.#input(input, draft);
      onPaste(cell, (text) => this.#paste(grid, input, text));
      return cell;
    });
    const element = h("div", { class: "cells", dir: "ltr" }, cells);
    element.style.setProperty("--columns", String(grid.rows[0].length));
    const hint = t("To fill them all, paste a row, a column or a grid of numbers into any box.");
    return h("div", { class: "slot whole" }, element, h("p", { class: "faint" }, hint));
  }

  /**
   * @param {Grid} grid
   * @param {Input} input
   * @param {string} text
   */
  #paste(grid, input, text) {
    const cells = intoGrid(grid, input, text);
    if (!cells.length) return false;
    this.edit((draft) => cells.map(([{ path }, value]) => put(draft, path, value)));
    const lacking = cells.filter(([, value]) => !/^\d+(\.0+)?$/.test(value));
    const names = (/** @type {typeof cells} */ some) => some.map(([{ label }]) => label);
    const news = [
      cells.length > NAMED
        ? t("Pasted into {count} points.", { count: cells.length })
        : t("Pasted into {points}.", { points: names(cells) }),
    ];
    if (lacking.length) news.push(t("No number for {points}.", { points: names(lacking) }));
    toast(news.join(" "));
    return true;
  }

  /**
   * @param {Block} block
   * @param {Draft} draft
   */
  #block(block, draft) {
    const { path } = block;
    const made = new BlockField(block, listAt(draft, path), (lines, typed) =>
      this.edit((next) => put(next, path, lines), typed ? path.join("/") : undefined),
    );
    this.#blocks.push(made);
    return made.element;
  }

  /**
   * @param {Listing} list
   * @param {Draft} draft
   */
  #listing(list, draft) {
    const { path, noun, columns, blank, instead } = list;
    const listed = !instead || Array.isArray(valueAt(draft, path));
    const entries = listAt(draft, path);
    /** @param {(entries: unknown[]) => unknown[]} change */
    const relist = (change) => this.edit((next) => put(next, path, change(listAt(next, path))));
    const rows = entries.map((_, n) => {
      const name = `${noun} ${n + 1}`;
      const remove = () => {
        relist((old) => old.filter((_, other) => other !== n));
        this.focus([...path, n < entries.length - 1 ? n : "add"]);
      };
      const inputs = columns.map((column) =>
        this.#input({ ...column, path: [...path, n, ...column.path] }, draft),
      );
      const cross = button(icon("close"), remove, {
        class: "quiet",
        "aria-label": t("Remove {name}", { name }),
      });
      return h(
        "div",
        { class: "slot", role: "group", "aria-label": name },
        h("div", { class: "entry" }, inputs, cross),
      );
    });
    const add = () => {
      relist((old) => [...old, { ...blank }]);
      this.focus([...path, entries.length]);
    };
    const swap = (/** @type {boolean} */ on) =>
      this.edit((next) => {
        // The list is kept under a key that is never sent, so that ticking the box loses nothing.
        const kept = ["kept", path.join("/")];
        if (on) put(next, kept, listAt(next, path));
        put(next, path, on ? instead?.[0] : listAt(next, kept));
      });
    const adder = button(t("Add a {noun}", { noun }), add, { "data-key": `${path.join("/")}/add` });
    const open = this.element.querySelector("details[open]") !== null;
    const title = t("The list of {count}", { count: rows.length });
    const folded = instead && rows.length > LONG_LIST;
    const element = h(
      "div",
      { class: "slot whole listing" },
      instead && checkbox(instead[1], "", !listed, swap),
      folded ? h("details", { open }, h("summary", {}, title), rows) : rows,
      listed && h("div", {}, adder),
    );
    onPaste(element, (text) => {
      const pasted = intoListing(list, text);
      if (!pasted) return false;
      relist(() => pasted);
      const count = pasted.length;
      toast(t("The list is now the {count} pasted. Undo brings the old one back.", { count }));
      return true;
    });
    return element;
  }
}
