/** Shows the view that the address names after `#`, so the page works under any path prefix. */

import { messageOf } from "./dialog.js";
import { dropStyles, fill, h } from "./dom.js";
import { capital, t } from "./words.js";

/**
 * @typedef {object} Visit One stay at an address such as `#/rules/pa-ka?players=3`.
 * @property {HTMLElement} root An empty element for the view to fill.
 * @property {string[]} parts What follows the view's name: `["pa-ka"]`.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the user leaves.
 */

/** @typedef {Record<string, (parts: string[]) => Promise<{show(visit: Visit): unknown}>>} Views */

/** The address of the view on show. The browser's own changes before `hashchange` is heard. */
let shown = "";

/**
 * @param {HTMLElement} main
 * @param {Promise<unknown>} ready No view is shown before this.
 * @param {Views} views By the first part of the address.
 */
export function route(main, ready, views) {
  let stay = new AbortController();

  async function visit() {
    stay.abort();
    stay = new AbortController();
    const { signal } = stay;
    shown = location.hash;
    const [path, ...query] = shown.replace(/^#\/?/, "").split("?");
    const [name, ...parts] = path.split("/");
    const root = h("div", { class: "view" });
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    fill(main, root);
    dropStyles();
    setTitle();
    scrollTo(0, 0);
    try {
      await ready;
      if (!Object.hasOwn(views, name)) throw new Error(t("There is no page at this address."));
      const view = await views[name](parts);
      if (signal.aborted) return;
      await view.show({ root, parts, query: new URLSearchParams(query.join("?")), signal });
    } catch (error) {
      fill(root, deadEnd(messageOf(error)));
    }
  }

  addEventListener("hashchange", () => {
    main.focus({ preventScroll: true });
    visit();
  });
  visit();
}

/**
 * @param {string} address Such as `#/new/pa-ka`.
 * @param {{replace?: boolean}} [how] With `replace`, Back skips the present address.
 */
export function go(address, { replace = false } = {}) {
  if (replace) location.replace(address);
  else location.hash = address;
}

/**
 * Have the address follow the view on show, unless the user has just left it.
 * @param {string} address
 */
export function rewriteAddress(address) {
  if (location.hash !== shown || address === shown) return;
  history.replaceState(null, "", address);
  shown = location.hash;
}

/** @param {string[]} words The most particular first. */
export function setTitle(...words) {
  document.title = [...words, "Bygones"].filter(Boolean).join(" · ");
}

/**
 * What to show in place of a view that cannot be had.
 * @param {string} reason
 */
export function deadEnd(reason) {
  return h(
    "div",
    { class: "card narrow stack centred" },
    h("h1", {}, t("Nothing here")),
    h("p", { role: "alert" }, capital(reason)),
    h("p", {}, h("a", { class: "button primary", href: "#/" }, t("Back to the games"))),
  );
}
