/** Links to a table: the dialog that hands them out, and the page that a guest arrives at. */

import { API, request } from "../api.js";
import { badge } from "../badge.js";
import { catalogue, gameNamed, pictureOf } from "../catalogue.js";
import { openDialog } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { field, group, radio } from "../inputs.js";
import { recall, remember } from "../memory.js";
import { startingForm } from "../starting.js";
import { listing, nameOf } from "../words.js";

/** @import {Table} from "./types.js" */

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** @param {import("./session.js").Session} session */
export async function invite({ table, state }) {
  const { address } = await request("status").catch(() => ({}));
  const local = LOOPBACK.includes(location.hostname);
  const watch = new URL(`#/table/${table.id}`, (local && address) || location.href).href;
  const join = state?.you.invitation && `${watch}/${state.you.invitation}`;
  const code = `${API}qr?${new URLSearchParams({ text: join || watch })}`;
  const dialog = openDialog(
    join ? "Invite your friends" : "Share this game",
    h("img", { class: "qr", src: code, alt: "A QR code of the link below" }),
    join && copyable("Link to take a seat", join),
    copyable("Link to watch", watch),
    local &&
      !address &&
      h(
        "p",
        { class: "notice" },
        "These links work only on this computer. For phones on your network, start Bygones with ",
        h("code", {}, "bygones serve --host 0.0.0.0"),
      ),
  );
  dialog.classList.toggle("invitation", Boolean(join));
}

/**
 * @param {string} label
 * @param {string} link
 */
function copyable(label, link) {
  const input = h("input", { value: link, readonly: true });
  input.addEventListener("focus", () => input.select());
  const copy = button("Copy", async () => {
    input.select();
    // A page served over plain HTTP to a phone has no clipboard object.
    const copied = await navigator.clipboard?.writeText(link).then(Boolean, () => null);
    const done = copied === false || document.execCommand("copy");
    fill(copy, done ? "Copied" : "Copy it by hand");
  });
  return h("div", { class: "inline" }, field(label, input), copy);
}

/**
 * What a guest sees on following an invitation.
 * @param {Table} table
 * @param {string} invitation
 */
export async function welcome(table, invitation) {
  const { limits } = await catalogue();
  const open = table.seats.flatMap((seat, n) => (seat.kind === "open" ? [n] : []));
  const company = table.seats.filter(({ kind }) => kind !== "open").map(nameOf);
  let [seat] = open;
  const name = h("input", { value: recall("name", ""), maxlength: limits.name });
  const seats = open.map((n) => {
    const { colour, title } = table.seats[n];
    const input = radio("seat", title, n === seat, () => {
      seat = n;
    });
    return h("label", { class: "tick" }, input, h("span", {}, badge(colour), title));
  });
  const wish = () => {
    remember("name", name.value);
    return { invitation, name: name.value, seat: open.length > 1 ? seat : undefined };
  };
  const fields = [field("Your name (optional)", name), group("Your seat", ...seats)];
  return h(
    "div",
    { class: "card narrow stack welcome" },
    h("p", { class: "kicker ruled" }, "You are invited to play"),
    h("h1", { class: "centred" }, table.title),
    company.length > 0 && h("p", { class: "centred" }, `with ${listing(company)}`),
    pictureOf(await gameNamed(table.game)),
    open.length && !table.result
      ? startingForm("Take my seat", `tables/${table.id}/join`, wish, fields)
      : h("p", { class: "notice" }, "No seat is open any more, but you can watch."),
    h("p", { class: "centred" }, h("a", { href: `#/table/${table.id}` }, "Just watch")),
  );
}
