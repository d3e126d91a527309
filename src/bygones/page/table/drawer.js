/** The story, the scores, the chat and the review: one at a time, each a tap away. */

import { h, patch } from "../dom.js";
import { tool, WIDE } from "./frame.js";

/**
 * @typedef {object} Page
 * @property {string} name
 * @property {string} label
 * @property {import("../icons.js").IconName} icon
 * @property {HTMLElement} element
 * @property {boolean} available
 * @property {number} [unread]
 */

export class Drawer {
  element = h("div", { class: "drawer" });
  tabs = h("div", { class: "tabs" });
  /** The name of the page that the user has opened, or "". */
  #chosen = "";
  /** The name of the page on show, or "". */
  shown = "";

  /** @param {() => void} changed Called when another page is to be shown. */
  constructor(changed) {
    this.changed = changed;
  }

  /** @param {string} name "" shuts it. */
  open(name) {
    this.#chosen = name;
    this.changed();
  }

  /**
   * @param {Page[]} pages
   * @param {boolean} roomy Whether the first is on show even if none is chosen.
   */
  show(pages, roomy) {
    const available = pages.filter((page) => page.available);
    const chosen = available.find(({ name }) => name === this.#chosen);
    const shown = chosen ?? (roomy || WIDE.matches ? available[0] : undefined);
    this.shown = shown?.name ?? "";
    this.element.hidden = !shown;
    for (const { element } of pages) {
      if (!element.parentNode) this.element.append(element);
      element.hidden = element !== shown?.element;
    }
    const tabs = available.map(({ name, label, icon, unread }) => {
      const toggle = () => this.open(name === this.shown && !WIDE.matches ? "" : name);
      return tool(icon, label, toggle, true, {
        "aria-expanded": String(name === this.shown),
        "aria-label": Boolean(unread) && `${label}, ${unread} unread`,
        "data-page": name,
        "data-unread": unread || null,
      });
    });
    patch(this.tabs, tabs);
  }
}
