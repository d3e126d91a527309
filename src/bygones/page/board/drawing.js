/** All the panels of a table, filled as a scene says and fitted to the room that there is. */

import { openDialog } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { t } from "../words.js";
import { best, layOut } from "./fit.js";
import { PanelView } from "./panel.js";

/** @import {Gesture, Panel, Piece, Scene, Spot} from "../protocol.js" */
/** @import {Shelf, Size} from "./fit.js" */
/** @typedef {{view: PanelView, spot: Spot, piece?: Piece}} Place */

/** @type {Scene} The scene of a game that has no drawing. */
export const BARE = { main: "", tray: [], aside: [], pieces: [], marks: {}, notes: [], sheets: [] };

/** The pixels that a sheet may be wide, unless the panels above it are wider. */
const SHEET = 420;

export class Drawing {
  main = h("div", { class: "main" });
  tray = h("div", { class: "tray" });
  aside = h("div", { class: "aside" });
  /** For the scene's sheets. It is hidden unless there is room left over. */
  spare = h("div", { class: "spare", hidden: true, tabindex: 0 });
  #rest = h("div", { class: "rest" }, this.tray, this.aside, this.spare);
  /** Fills its parent, which must be positioned and have a size of its own. */
  element = h("div", { class: "board", tabindex: -1 }, this.main, this.#rest);
  scene = BARE;
  /** @type {(panel: Panel) => string} */
  captionOf = (panel) => panel.title;
  /** The scene whose panels are laid out, which is ahead of `scene` while pieces travel. */
  #arranged = BARE;
  #order = "";
  #mainOnly = false;
  /** @type {Size} */
  #box = { width: 0, height: 0 };
  /** The most height that the box has had since the window last changed its size. */
  #fullHeight = 0;
  #window = "";
  /** @type {Map<string, PanelView>} By the id of each spot. */
  #homes = new Map();
  #refitted;

  /**
   * @param {Panel[]} panels
   * @param {() => void} refitted Called when panels may have changed their drawings.
   */
  constructor(panels, refitted) {
    this.#refitted = refitted;
    this.views = new Map(panels.map((panel) => [panel.id, new PanelView(panel)]));
    for (const view of this.views.values()) {
      for (const spot of view.panel.spots) this.#homes.set(spot.id, view);
    }
    new ResizeObserver(([{ contentRect }]) => {
      this.#box = { width: contentRect.width, height: contentRect.height };
      const size = `${innerWidth} ${innerHeight}`;
      this.#fullHeight = Math.max(contentRect.height, size === this.#window ? this.#fullHeight : 0);
      this.#window = size;
      this.#fit();
    }).observe(this.element);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    for (const [id, view] of this.views) view.show(piecesOn(scene, id), scene.marks);
    this.arrange(scene);
  }

  /** @param {boolean} only Whether to leave out the tray, where the board is only looked at. */
  showMainOnly(only) {
    this.#mainOnly = only;
    this.arrange(this.#arranged);
  }

  /**
   * Put the panels where the scene wants them, and leave their pieces be.
   * @param {Scene} scene
   */
  arrange(scene) {
    this.#arranged = scene;
    const { main, tray, aside } = this.#shown;
    const titles = aside.map((view) => this.captionOf(view.panel));
    const order = String([
      scene.main,
      tray.map(({ panel }) => panel.id),
      titles,
      !scene.sheets.length,
    ]);
    if (order === this.#order) return;
    this.#order = order;
    fill(this.main, main?.element);
    fill(
      this.tray,
      tray.map((view) => view.element),
    );
    fill(
      this.aside,
      aside.map((view) => this.thumbnail(view.panel, view.element)),
    );
    this.#fit();
  }

  get #shown() {
    const { main, tray, aside } = this.#arranged;
    const named = (/** @type {string[]} */ ids) =>
      this.#mainOnly ? [] : ids.flatMap((id) => this.views.get(id) ?? []);
    return { main: this.views.get(main), tray: named(tray), aside: named(aside) };
  }

  #fit() {
    const { main, tray, aside } = this.#shown;
    if (!main || !this.#box.width) return;
    const wanted = {
      main: main.forms,
      tray: tray.map((view) => view.forms),
      aside: aside.map((view) => view.forms),
      spare: this.#arranged.sheets.length > 0 && !this.#mainOnly,
    };
    // A notice that borrows some of the height for a while must not redraw the road another way.
    const { shape } = layOut({ ...this.#box, height: this.#fullHeight }, wanted).main.form;
    const forms = main.forms.filter((form) => form.shape === shape);
    const layout = layOut(
      this.#box,
      this.#box.height < this.#fullHeight ? { ...wanted, main: forms } : wanted,
    );
    main.fit(layout.main);
    stock(this.tray, tray, layout.tray);
    stock(this.aside, aside, layout.aside);
    this.aside.style.width = `${Math.ceil(layout.aside.width)}px`;
    this.spare.hidden = !layout.spare;
    this.spare.style.width = `${Math.min(layout.spare?.width ?? 0, Math.max(layout.tray.width, layout.aside.width, SHEET))}px`;
    this.spare.style.maxHeight = `${layout.spare?.height ?? 0}px`;
    this.#rest.hidden = this.tray.hidden && this.aside.hidden && this.spare.hidden;
    this.element.classList.toggle("flanked", layout.beside);
    this.#refitted();
  }

  /**
   * A copy of a panel as it is now, drawn to suit a box.
   * @param {Panel} panel
   * @param {Size} box
   */
  copy(panel, box) {
    const view = new PanelView(panel);
    view.fit(best(view.forms, box));
    view.show(piecesOn(this.scene, panel.id), this.scene.marks);
    return view.element;
  }

  /**
   * A picture of a panel with its name, which a tap enlarges.
   * @param {Panel} panel
   * @param {HTMLElement} picture
   */
  thumbnail(panel, picture) {
    const { title } = panel;
    const enlarge = () => {
      const box = {
        width: Math.min(innerWidth - 48, 1000),
        height: Math.max(innerHeight - 130, 240),
      };
      openDialog(title, this.copy(panel, box)).classList.add("enlarged");
    };
    const caption = button(h("bdi", {}, this.captionOf(panel)), enlarge, {
      "aria-label": t("Enlarge: {title}", { title }),
    });
    return h("div", { class: "thumbnail" }, picture, caption);
  }

  /**
   * Where a spot or a piece is, with the piece that is there.
   * @param {string} id
   * @returns {Place | undefined}
   */
  find(id) {
    const { pieces } = this.scene;
    const home = this.#homes.get(id);
    const spot = home?.spot(id);
    if (home && spot) return { view: home, spot, piece: pieces.findLast((it) => it.spot === id) };
    const piece = pieces.find((other) => other.id === id);
    const view = piece && this.views.get(piece.panel);
    if (!view) return undefined;
    const size = { width: view.form.unit, height: view.form.unit, round: true };
    return { view, piece, spot: { id, label: piece.label, ...view.locate(piece), ...size } };
  }

  /**
   * The moves that picks stand for: each a piece, and the spot picked after it.
   * @param {Pick<Gesture, "picks" | "row">} gesture
   * @returns {[Place & {piece: Piece}, Place][]}
   */
  journeys({ picks, row }) {
    const [from, to] = picks.slice(0, 2).map((id) => this.find(id));
    if (!from || !to || row) return [];
    const { piece } = from;
    if (!piece || !this.#homes.has(picks[1])) return this.journeys({ picks: picks.slice(1), row });
    return [[{ ...from, piece }, to], ...this.journeys({ picks: picks.slice(2), row })];
  }
}

/**
 * @param {Scene} scene
 * @param {string} panel
 */
function piecesOn({ pieces }, panel) {
  return pieces.filter((piece) => piece.panel === panel);
}

/**
 * @param {HTMLElement} element
 * @param {PanelView[]} views
 * @param {Shelf} shelf
 */
function stock(element, views, { panels, across }) {
  element.hidden = !panels.length;
  element.classList.toggle("across", across);
  for (const [n, fitted] of panels.entries()) views[n].fit(fitted);
}
