/** Building elements. Strings always become text, so users' words never turn into markup. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | Listener>} Attributes */
/** @typedef {(event: any) => unknown} Listener */

/**
 * An HTML element. An attribute that is false or missing is left out; `onclick` and its like listen.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(dress(document.createElement(tag), attributes), ...children);
}

/**
 * An SVG element, made like `h`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(dress(element, attributes), ...children);
}

/**
 * Replace an element's children, leaving out false and missing ones.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const leaves = children.flat(2).filter((leaf) => leaf || leaf === 0);
  parent.replaceChildren(...leaves.map((leaf) => (leaf instanceof Node ? leaf : String(leaf))));
  return parent;
}

/**
 * Like `fill`, for controls: if one had the focus, its successor with the same `data-key` gets it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  fill(parent, ...children);
  const key = focused?.getAttribute("data-key");
  const successor = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * Like `refill`, but changes nothing if the children look the same, so no click is lost meanwhile.
 * Their listeners must therefore not hold on to anything that changes.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const fresh = fill(/** @type {Element} */ (parent.cloneNode()), ...children);
  if (!fresh.isEqualNode(parent)) refill(parent, [...fresh.childNodes]);
}

/**
 * @param {Child} label
 * @param {Listener} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  const key = [label, attributes["aria-label"]].flat(2).find((part) => typeof part === "string");
  return h("button", { type: "button", "data-key": key ?? "", onclick, ...attributes }, label);
}

/** @type {Map<string, {link: HTMLLinkElement, loading: Promise<unknown>}>} */
const styles = new Map();

/**
 * Apply the page's `NAME.css` until `dropStyles`. A view awaits this before it draws.
 * @param {string} name
 */
export function useStyle(name) {
  const style = styles.get(name) ?? loadStyle(new URL(`${name}.css`, import.meta.url));
  styles.set(name, style);
  style.link.media = "all";
  return style.loading;
}

/** So that no view looks different for those that came before it. The sheets stay loaded. */
export function dropStyles() {
  for (const { link } of styles.values()) link.media = "not all";
}

/** @param {URL} url */
function loadStyle({ href }) {
  const link = document.head.appendChild(h("link", { rel: "stylesheet", href }));
  const loading = new Promise((done) => dress(link, { onload: done, onerror: done }));
  return { link, loading };
}

/**
 * A picture that is on its way. It takes itself away if it does not come.
 * @param {Promise<Response>} coming
 * @param {Attributes} attributes
 */
export function imageOf(coming, attributes) {
  const image = h("img", attributes);
  image.addEventListener("load", () => URL.revokeObjectURL(image.src));
  coming
    .then(async (response) => image.setAttribute("src", URL.createObjectURL(await response.blob())))
    .catch(() => image.remove());
  return image;
}

/**
 * Hand the user a file.
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @template {Element} Dressed
 * @param {Dressed} element
 * @param {Attributes} attributes
 */
function dress(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  return element;
}
