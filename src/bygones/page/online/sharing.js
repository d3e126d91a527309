/** Handing out links: to take a seat, to watch, and to carry one's own seat to another device. */

import { send } from "../api.js";
import { serviceStatus } from "../catalogue.js";
import { openDialog } from "../dialog.js";
import { button, fill, h, imageOf } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const COPIED_MILLISECONDS = 2500;

/** @typedef {{base: string, warning: HTMLElement | null}} Reach */

/**
 * The address at which other devices find this page, with a warning if they cannot.
 * @returns {Promise<Reach>}
 */
export async function reach() {
  if (!LOOPBACK.includes(location.hostname)) return { base: location.href, warning: null };
  const { address } = await serviceStatus();
  const warning = h(
    "p",
    { class: "notice faint" },
    t.nodes(
      "This link works only on this computer. To let in phones on your network, start Bygones with {command}",
      { command: h("code", {}, "bygones serve --host 0.0.0.0") },
    ),
  );
  return address ? { base: address, warning: null } : { base: location.href, warning };
}

/**
 * A link with buttons that copy it and, where the device can, share it.
 * @param {string} label
 * @param {string} url
 * @param {string} [text] Words to share with it.
 */
export function linkBox(label, url, text) {
  const input = h("input", { value: url, readonly: true, dir: "ltr", "aria-label": label });
  input.addEventListener("focus", () => input.select());
  const shares = "share" in navigator && url.startsWith("http");
  const copy = button(t("Copy"), copyLink, { class: !shares && "primary" });

  async function copyLink() {
    input.select();
    // A page served over plain HTTP to a phone has no clipboard object.
    const written = navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    const done = (written && (await written)) || document.execCommand("copy");
    fill(copy, done ? t("Copied") : t("Copy it by hand"));
    setTimeout(() => fill(copy, t("Copy")), COPIED_MILLISECONDS);
  }

  // It fails when the user closes the sheet, which needs no comment.
  const share = () => navigator.share({ text, url }).catch(() => {});
  return h(
    "div",
    { class: "beside" },
    input,
    copy,
    shares && button([icon("share"), t("Share")], share, { class: "primary" }),
  );
}

/**
 * The link goes in the request's body, since an address with a secret in it would be logged.
 * @param {string} text
 */
export function qrCode(text) {
  return imageOf(send("qr", { text }), { class: "qr", alt: t("A QR code of the link") });
}

/** @param {import("../table/store.js").Store} store */
export async function personalLink({ table, secret }) {
  const { base, warning } = await reach();
  const url = new URL(`#/seat/${table.id}/${secret}`, base).href;
  openDialog(
    t("Continue on another device"),
    h("p", {}, t("Scan this with your other device, or send the link to yourself.")),
    qrCode(url),
    linkBox(t("Your personal link"), url, t("My seat at {title}", { title: table.title })),
    h(
      "p",
      { class: "faint" },
      h("strong", {}, t("Keep it to yourself.")),
      " ",
      t("Whoever has it plays as you. Save it, and it brings your seat back if you lose it."),
    ),
    warning,
  );
}
