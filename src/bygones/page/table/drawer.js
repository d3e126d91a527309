/** The story, the scores, the chat and the review: one at a time, each a tap away. */

import { h, patch } from "../dom.js";
import { t } from "../words.js";
import { tool, WIDE } from "./frame.js";

/**
 * @typedef {object} Page
 * @property {string} name
 * @property {string} label
 * @property {import("../icons.js").IconName} icon
 * @property {HTMLElement} element
 * @property {number} [unread]
 */

export class Drawer {
  element = h("div", { class: "drawer" });
  tabs = h("div", { class: "tabs" });
  /** The name of the page on show, or "". */
  shown = "";

  /** @param {(name: string) => void} open Called with the page to show, or "" to shut it. */
  constructor(open) {
    this.open = open;
  }

  /**
   * @param {(Page | false | undefined)[]} pages
   * @param {string} wanted
   * @param {boolean} roomy Whether the first is on show even if none is wanted.
   */
  show(pages, wanted, roomy) {
    const available = pages.flatMap((page) => page || []);
    const chosen = available.find(({ name }) => name === wanted);
    const shown = chosen ?? (roomy || WIDE.matches ? available[0] : undefined);
    this.shown = shown?.name ?? "";
    this.element.hidden = !shown;
    for (const { element } of available) if (!element.parentNode) this.element.append(element);
    for (const page of this.element.children)
      page.toggleAttribute("hidden", page !== shown?.element);
    const tabs = available.map(({ name, label, icon, unread }) => {
      const toggle = () => this.open(name === this.shown && !WIDE.matches ? "" : name);
      return tool(icon, label, toggle, true, {
        "aria-expanded": String(name === this.shown),
        "aria-label":
          Boolean(unread) && t("{page}, {count} unread", { page: label, count: unread ?? 0 }),
        "data-page": name,
        "data-unread": unread || null,
      });
    });
    patch(this.tabs, tabs);
  }
}
