/** The buttons that lie over the drawing where something can be picked. */

import { h } from "../dom.js";

/** @import {Drawing} from "./drawing.js" */
/** @import {Picking} from "./picking.js" */

export class Targets {
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement[]} In reading order. */
  all = [];

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
  }

  /**
   * @param {Picking | undefined} picking
   * @param {string[]} covered Spots to show as picked, though they were not.
   */
  draw(picking, covered) {
    const { next = [], picks = [], first = [], row = false } = picking ?? {};
    const ids = [...new Set([...next, ...picks, ...covered, ...first])];
    const places = ids.flatMap((id) => this.drawing.find(id) ?? []);
    places.sort((a, b) => Math.round(a.spot.y - b.spot.y) || a.spot.x - b.spot.x);
    const old = this.#buttons;
    this.#buttons = new Map();
    for (const { view, spot, piece } of places) {
      const { id } = spot;
      const target = old.get(id) ?? h("button", { type: "button", "data-pick": id });
      // A spot may be picked twice, as when a couple lands together, and is then open again.
      const open = next.includes(id);
      const picked = covered.includes(id) || (picks.includes(id) && !open);
      const badge = (open && picking?.badge(id)) || "";
      const state = picked ? "picked" : open ? "open" : "other";
      // Nearly every cell may end some row, so rings would tell nothing until one end is chosen.
      const look = row ? (picks.length ? "end" : "plain") : piece ? "held" : "bare";
      const label = piece ? view.describe(piece) : spot.label;
      target.className = `target ${state} ${look} ${spot.round ? "round" : ""}`;
      target.tabIndex = -1;
      target.dataset.badge = badge;
      target.setAttribute("aria-label", badge ? `${label}: ${badge}` : label);
      if (picked) target.setAttribute("aria-pressed", "true");
      else target.removeAttribute("aria-pressed");
      view.layOver(target, spot);
      if (!target.parentNode) view.targets.append(target);
      this.#buttons.set(id, target);
    }
    for (const [id, target] of old) if (!this.#buttons.has(id)) target.remove();
    this.all = [...this.#buttons.values()];
    this.entry?.setAttribute("tabindex", "0");
  }

  /** The one that the Tab key stops at. */
  get entry() {
    return this.all.find((target) => target.matches(".open"));
  }
}
