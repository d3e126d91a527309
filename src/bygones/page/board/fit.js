/** Shares out a box among the panels, and picks the drawing of each that suits its share. */

/** @import {Panel} from "../protocol.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {Point & Size & {shape: Panel, unit: number}} Form A drawing, whole or cropped. */
/** @typedef {{form: Form, scale: number}} Fitted `scale` is pixels to a unit of the drawing. */
/** @typedef {Size & {panels: Fitted[], across: boolean}} Shelf */

/**
 * @typedef {object} Layout
 * @property {boolean} beside Whether the rest lies beside the main panel, or below it.
 * @property {Fitted} main
 * @property {Shelf} tray
 * @property {Shelf} aside Empty where there is no room for it.
 * @property {Size | null} spare What is left, if a table of text would fit.
 */

export const GAP = 6;
/** Pixels for a piece: one that is easy to see and hit, and one that would look absurd in a tray. */
const [ROOMY, LARGEST] = [36, 104];
/** A tray gives up this much of its height, if that keeps the board's pieces so many pixels wide. */
const [GIVE, SMALLEST] = [0.45, 32];
const LEAST = { column: 190, thumbnail: 84, spare: { width: 240, height: 130 } };
const WIDEST_COLUMN = 560;
/** The height of the name under a panel that is set aside. */
const CAPTION = 20;
/** @type {Shelf} */
const EMPTY = { panels: [], across: false, width: 0, height: 0 };

/**
 * The ways to draw a panel, the fullest first.
 * @param {Panel} panel
 * @returns {Form[]}
 */
export function formsOf(panel) {
  return [panel, ...panel.shapes].flatMap((shape) => {
    const whole = {
      shape,
      unit: unitOf(shape),
      x: 0,
      y: 0,
      width: shape.width,
      height: shape.height,
    };
    if (!shape.crop) return [whole];
    const [x, y, width, height] = shape.crop;
    return [whole, { ...whole, x, y, width, height }];
  });
}

/**
 * @param {Size} box
 * @param {{main: Form[], tray: Form[][], aside: Form[][], spare: boolean}} wanted
 * @returns {Layout}
 */
export function layOut(box, { main: forms, tray: trays, aside: asides, spare }) {
  // First the board takes all but the least that the tray needs.
  const strips = sum(trays.map((each) => Math.min(...each.map((f) => f.height / f.width))));
  const strip = Math.min(strips * Math.min(box.width, WIDEST_COLUMN), 0.3 * box.height);
  const column = trays.length ? Math.max(LEAST.column, 0.32 * box.width) + GAP : 0;
  const height = box.height - strip - GAP * trays.length;
  const above = overTray(forms, { ...box, height }, GIVE * strip);
  const left = best(forms, { ...box, width: box.width - column });
  const merit = (/** @type {Fitted} */ it) => unit(it) * (isFull(it, forms) ? 2 : 1);
  const beside = trays.length ? merit(left) > 0.95 * merit(above) : box.width > box.height;
  const main = beside ? left : above;

  // Then the others share what it has left.
  const taken = sizeOf(main);
  const room = beside
    ? { width: Math.min(box.width - taken.width - GAP, WIDEST_COLUMN), height: box.height }
    : {
        width: Math.max(taken.width, Math.min(box.width, WIDEST_COLUMN)),
        height: box.height - taken.height - GAP,
      };
  const share = beside && asides.length && room.height > 480 ? 0.68 : 1;
  const tray = shelve(trays, { ...room, height: share * room.height });
  room.height -= tray.height + (trays.length && GAP);
  let aside = tile(asides, room);
  if (aside.panels.some((panel) => sizeOf(panel).width < LEAST.thumbnail)) aside = EMPTY;
  room.height -= aside.height && aside.height + GAP;
  const fits = spare && room.width >= LEAST.spare.width && room.height >= LEAST.spare.height;
  return { beside, main, tray, aside, spare: fits ? room : null };
}

/**
 * Like `best`, but it borrows some height from the tray where that is all that its pieces lack.
 * @param {Form[]} forms
 * @param {Size} box
 * @param {number} loan
 * @returns {Fitted}
 */
function overTray(forms, box, loan) {
  const fitted = best(forms, box);
  const taller = best([fitted.form], { ...box, height: box.height + loan });
  if (unit(fitted) >= SMALLEST || unit(taller) < SMALLEST) return fitted;
  return { ...fitted, scale: SMALLEST / fitted.form.unit };
}

/**
 * The fullest drawing if its pieces are big enough, or else the one with the biggest pieces.
 * @param {Form[]} forms
 * @param {Size} box
 */
export function best(forms, { width, height }) {
  const fitted = forms.map((form) => {
    const scale = Math.max(0, Math.min(width / form.width, height / form.height));
    return { form, scale };
  });
  return isFull(fitted[0], forms) ? fitted[0] : greatest(fitted, unit);
}

/**
 * @param {Fitted} fitted
 * @param {Form[]} forms
 */
function isFull(fitted, forms) {
  return fitted.form === forms[0] && unit(fitted) >= ROOMY;
}

/** @param {Fitted} fitted */
export function sizeOf({ form, scale }) {
  return { width: form.width * scale, height: form.height * scale };
}

/**
 * Panels side by side or one above another, in whichever drawings come out biggest.
 * @param {Form[][]} panels
 * @param {Size} box
 */
function shelve(panels, box) {
  if (!panels.length) return EMPTY;
  const choices = panels.reduce(
    (lists, forms) => lists.flatMap((list) => forms.map((form) => [...list, form])),
    /** @type {Form[][]} */ ([[]]),
  );
  const shelves = choices.flatMap((forms) =>
    [false, true].map((across) => lineUp(forms, box, across)),
  );
  return greatest(shelves, (shelf) => sum(shelf.panels.map((panel) => Math.log(unit(panel)))));
}

/**
 * Panels of much the same shape, with their captions, in as many columns as makes them biggest.
 * @param {Form[][]} panels
 * @param {Size} box
 * @returns {Shelf}
 */
function tile(panels, box) {
  const grids = panels.map((_, n) => {
    const [columns, rows] = [n + 1, Math.ceil(panels.length / (n + 1))];
    const cell = {
      width: (box.width + GAP) / columns - GAP,
      height: (box.height + GAP) / rows - GAP - CAPTION,
    };
    const fitted = panels.map((forms) => best(forms, cell));
    const most = (/** @type {keyof Size} */ side) =>
      Math.max(...fitted.map((it) => sizeOf(it)[side]));
    const width = columns * (most("width") + GAP) - GAP;
    return {
      panels: fitted,
      across: true,
      width,
      height: rows * (most("height") + CAPTION + GAP) - GAP,
    };
  });
  return panels.length ? greatest(grids, (grid) => unit(grid.panels[0])) : EMPTY;
}

/**
 * Panels of one height side by side, or of one width one above another.
 * @param {Form[]} forms
 * @param {Size} box
 * @param {boolean} across
 * @returns {Shelf}
 */
function lineUp(forms, box, across) {
  /** @type {(keyof Size)[]} */
  const [along, thick] = across ? ["width", "height"] : ["height", "width"];
  const gaps = GAP * (forms.length - 1);
  const slenderness = sum(forms.map((form) => form[along] / form[thick]));
  const most = forms.map((form) => (LARGEST * form[thick]) / form.unit);
  const thickness = Math.max(0, Math.min(box[thick], (box[along] - gaps) / slenderness, ...most));
  const panels = forms.map((form) => ({ form, scale: thickness / form[thick] }));
  return { ...box, panels, across, [thick]: thickness, [along]: thickness * slenderness + gaps };
}

/**
 * The size of a piece: as the drawing gives it, or else the side of an ordinary spot.
 * @param {Panel} shape
 */
function unitOf({ unit, spots, width }) {
  const sides = spots.map((spot) => Math.min(spot.width, spot.height)).sort((a, b) => a - b);
  return unit || sides[sides.length >> 1] || width / 12;
}

/** @param {Fitted} fitted */
function unit({ form, scale }) {
  return form.unit * scale;
}

/**
 * The first of those that score highest, give or take a rounding error.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} score
 */
function greatest(items, score) {
  return items.reduce((most, item) => (score(item) > score(most) + 0.001 ? item : most));
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
