/** A board's form, built from the data that `bygones/core/forms.py` describes. It edits a draft. */

import { button, fill, h, refill } from "../dom.js";
import { icon } from "../icons.js";
import { checkbox, field, select } from "../inputs.js";
import { listAt, put, valueAt } from "./draft.js";

/** @import {Block, Control, Draft, Input, Listing, Mistake, Path, Section} from "./draft.js" */

export class BoardForm {
  element = h("div", { class: "stack board-form" });

  /**
   * @param {Section[]} sections
   * @param {() => unknown} changed Called after each edit of the draft.
   */
  constructor(sections, changed) {
    this.sections = sections;
    this.changed = changed;
    /** @type {Draft} */
    this.draft = {};
  }

  /** @param {Draft} draft */
  show(draft) {
    this.draft = draft;
    const sections = this.sections.map(({ title, help, controls }) =>
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, title),
        help && h("p", { class: "faint" }, help),
        h(
          "div",
          { class: "fields" },
          controls.map((control) => this.#control(control)),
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
    for (const old of this.element.querySelectorAll(".wrong")) old.classList.remove("wrong");
    for (const old of this.element.querySelectorAll("[aria-invalid]")) {
      old.removeAttribute("aria-invalid");
      old.removeAttribute("aria-describedby");
    }
    mistakes.forEach(({ message, field: path }, n) => {
      const control = this.controlAt(path);
      const id = `mistake-${n}`;
      control?.setAttribute("aria-invalid", "true");
      control?.setAttribute("aria-describedby", id);
      control?.closest(".slot")?.append(h("p", { class: "problem", id }, message));
      this.element.querySelector(`[data-line="${keyOf(path)}"]`)?.classList.add("wrong");
    });
  }

  /**
   * The control for a value; failing that, the first within it, or the one that holds it.
   * @param {Path} path
   * @returns {HTMLElement | null}
   */
  controlAt(path) {
    if (!path.length) return null;
    const key = keyOf(path);
    const found = this.element.querySelector(`[data-key="${key}"], [data-key^="${key}/"]`);
    return found instanceof HTMLElement ? found : this.controlAt(path.slice(0, -1));
  }

  /**
   * @param {Path} path
   * @param {unknown} value
   */
  #edit(path, value) {
    put(this.draft, path, value);
    this.changed();
  }

  /**
   * Like `#edit`, for a change that adds or removes controls.
   * @param {Path} path
   * @param {unknown} value
   */
  #rebuild(path, value) {
    this.#edit(path, value);
    this.show(this.draft);
  }

  /** @param {Control} control */
  #control(control) {
    if (control.kind === "block") return this.#block(control);
    if (control.kind === "listing") return this.#listing(control);
    if (control.kind === "input") return h("div", { class: "slot" }, this.#input(control));
    const cells = control.rows.flat().map((input) => (input ? this.#input(input) : h("span")));
    const grid = h("div", { class: "cells" }, cells);
    grid.style.setProperty("--columns", String(control.rows[0].length));
    return h("div", { class: "slot whole" }, grid);
  }

  /**
   * Numbers are text fields too, so that whatever is typed reaches the server, which judges it.
   * @param {Input} input
   */
  #input({ path, label, numbers, choices }) {
    const value = String(valueAt(this.draft, path) ?? "");
    const attributes = { "data-key": path.join("/") };
    const edit = (/** @type {string} */ typed) => this.#edit(path, typed);
    if (choices) return field(label, select(choices, value, edit, attributes));
    const input = h("input", {
      ...attributes,
      value,
      dir: "auto",
      autocomplete: "off",
      inputmode: numbers && "numeric",
      title: numbers && `${numbers[0]} to ${numbers[1]}`,
    });
    input.addEventListener("input", () => edit(input.value));
    return field(label, input);
  }

  /** @param {Block} block */
  #block({ path, label, lines }) {
    const key = path.join("/");
    const gutter = h("div", { class: "gutter", "aria-hidden": "true" });
    const area = h(
      "textarea",
      { "data-key": key, "aria-label": label, wrap: "off", spellcheck: "false" },
      listAt(this.draft, path).join("\n"),
    );

    /** Blank lines are not counted, so they get no number. */
    function number() {
      let count = 0;
      const typed = area.value.split("\n");
      const numbers = typed.map((line) =>
        line.trim() ? h("span", { "data-line": `${key}/${count}` }, ++count) : h("span"),
      );
      area.rows = Math.max(lines, typed.length);
      fill(gutter, numbers);
    }

    area.addEventListener("input", () => {
      if (area.value.includes("\t")) area.value = area.value.replaceAll("\t", " ").trimEnd();
      number();
      this.#edit(
        path,
        area.value.split("\n").filter((line) => line.trim()),
      );
    });
    number();
    return h(
      "div",
      { class: "slot" },
      h("span", { "aria-hidden": "true" }, label),
      h("div", { class: "block" }, gutter, area),
    );
  }

  /** @param {Listing} listing */
  #listing({ path, noun, columns, blank, instead }) {
    const listed = !instead || Array.isArray(valueAt(this.draft, path));
    const entries = listAt(this.draft, path);
    const rows = entries.map((_, n) => {
      const name = `${noun} ${n + 1}`;
      const remove = () => {
        this.#rebuild(path, entries.toSpliced(n, 1));
        this.controlAt([...path, n < entries.length - 1 ? n : "add"])?.focus();
      };
      return h(
        "div",
        { class: "slot", role: "group", "aria-label": name },
        h(
          "div",
          { class: "entry" },
          columns.map((column) => this.#input({ ...column, path: [...path, n, ...column.path] })),
          button(icon("close"), remove, { class: "quiet", "aria-label": `Remove ${name}` }),
        ),
      );
    });
    const add = () => {
      this.#rebuild(path, [...entries, { ...blank }]);
      this.controlAt([...path, entries.length])?.focus();
    };
    const swap = (/** @type {boolean} */ on) => {
      // The list is kept under a key that is never sent, so that ticking the box loses nothing.
      const kept = ["kept", path.join("/")];
      if (on) put(this.draft, kept, entries);
      this.#rebuild(path, on ? instead?.[0] : listAt(this.draft, kept));
    };
    const adder = button(`Add a ${noun}`, add, { "data-key": `${path.join("/")}/add` });
    return h(
      "div",
      { class: "slot whole listing" },
      instead && checkbox(instead[1], "", !listed, swap),
      rows,
      listed && h("div", {}, adder),
    );
  }
}

/** @param {Path} path */
function keyOf(path) {
  return CSS.escape(path.join("/"));
}
