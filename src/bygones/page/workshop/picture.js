/** The live picture of a draft. Picking a spot of it can add to one of the draft's lists. */

import { outline, PanelView } from "../board/panel.js";
import { fill, h } from "../dom.js";
import { choices } from "../inputs.js";
import { t } from "../words.js";
import { covers } from "./draft.js";

/** @import {Panel} from "../protocol.js" */
/** @import {Brush, Entry, Listing} from "./draft.js" */

export class Picture {
  #panels = h("div", { class: "panels" });
  /** @type {PanelView[]} */
  #views = [];
  /** @type {Record<string, Entry>} */
  #places = {};
  #brush = 0;

  /**
   * @param {Listing[]} listings
   * @param {(listing: Listing, brush: Brush, place: Entry) => unknown} paint
   */
  constructor(listings, paint) {
    const brushes = listings.flatMap((list) => list.brushes.map((brush) => ({ list, brush })));
    const labels = Object.fromEntries(brushes.map(({ brush }, n) => [n, brush.label]));
    const palette =
      brushes.length > 0 &&
      choices(t("Tap a square to add or remove"), labels, "0", (n) => {
        this.#brush = Number(n);
      });
    this.element = h("div", { class: "stack picture" }, this.#panels, palette);
    this.#panels.classList.toggle("paintable", brushes.length > 0);
    this.#panels.addEventListener("click", (event) => {
      const place = this.#placeAt(event);
      if (place) paint(brushes[this.#brush].list, brushes[this.#brush].brush, place);
    });
  }

  /**
   * @param {Panel[]} panels None if the draft cannot be drawn: the last picture then fades.
   * @param {Record<string, Entry>} places By spot.
   */
  show(panels, places) {
    this.#panels.classList.toggle("stale", !panels.length);
    if (!panels.length) return;
    this.#panels.classList.toggle("several", panels.length > 1);
    this.#places = places;
    this.#panels.style.setProperty("--shape", String(panels[0].width / panels[0].height));
    this.#views = panels.map((panel) => new PanelView(panel));
    fill(
      this.#panels,
      this.#views.map((view) => view.element),
    );
  }

  /**
   * Outline the spots on which an entry lies, and no others.
   * @param {Entry | undefined} entry
   */
  pointOut(entry) {
    for (const { panel, advice } of this.#views) {
      const spots = panel.spots.filter(({ id }) => entry && covers(entry, this.#places[id] ?? {}));
      fill(advice, spots.map(outline));
    }
  }

  /** @param {MouseEvent} event */
  #placeAt(event) {
    const view = this.#views.find(({ element }) => event.composedPath().includes(element));
    if (!view || this.#panels.classList.contains("stale")) return undefined;
    const at = view.pointAt(event);
    const spot = view.panel.spots.find(
      ({ x, y, width, height }) =>
        Math.abs(at.x - x) < width / 2 && Math.abs(at.y - y) < height / 2,
    );
    return spot && this.#places[spot.id];
  }
}
