/** Who has a seat, and what can be done with it. The service has the last word. */

import { botsFor, catalogue } from "../catalogue.js";
import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { field, select } from "../inputs.js";
import { remember } from "../memory.js";
import { botName } from "../words.js";
import { isAway } from "./model.js";
import { preview } from "./offers.js";

/** No weaker bot may mind someone else's seat. */
const MINDER = "casual";

/**
 * @param {Pick<import("./table.js").TableView, "store" | "online">} view
 * @param {number} seat
 */
export async function seatDialog({ store, online }, seat) {
  const [bots, { limits }] = await Promise.all([botsFor(store.choice), catalogue()]);
  if (document.querySelector("dialog.seat") || store.signal.aborted) return;
  const { state, connected } = store.model;
  const { table, you } = state;
  const { title, label, name, kind } = table.seats[seat];
  const mine = you.seats.includes(seat);
  const free = mine || !connected.includes(seat);
  const another = kind === "person" && !mine;
  const input = h("input", { value: name, maxlength: limits.name, autocapitalize: "words" });
  /** @type {[string, string][]} */
  const levels = bots.slice(another ? bots.indexOf(MINDER) : 0).map((it) => [it, botName(it)]);
  const level = select(levels, MINDER, () => {});

  /** @type {(act: () => unknown) => (event: Event) => void} */
  const closing = (act) => (event) => {
    event.preventDefault();
    dialog.close();
    act();
  };
  /** @type {(control: HTMLElement, label: string, act: () => unknown) => HTMLElement} */
  const form = (control, label, act) =>
    h("form", { class: "beside", onsubmit: closing(act) }, control, h("button", {}, label));
  const rename = () => {
    if (you.seats.length === 1) remember("name", input.value);
    store.ask({ type: "rename", seat, name: input.value });
  };
  const reclaim = () => store.ask({ type: "reclaim", seat });
  const handOver = () => store.ask({ type: "bot", seat, level: level.value });
  const goOn = () => store.ask({ type: "propose", kind: "continue", seat });
  const minding = another ? `Let a bot play until ${label} is back` : "Let a bot play";

  const dialog = openDialog(
    label === title ? `The seat of ${title}` : `${label}, playing ${title}`,
    h("p", {}, describe(store.model, seat)),
    you.reclaim.includes(seat) &&
      button("Take my seat back", closing(reclaim), { class: "primary" }),
    mine && !table.result && form(field("Name", input), "Rename", rename),
    online?.seatItems(seat).map((it) => it && button([icon(it[0]), it[1]], closing(it[2]))),
    free && you.hand_over.includes(seat) && form(field(minding, level), "Hand over", handOver),
    free &&
      you.continue_without.includes(seat) && [
        preview(store, `Or go on without ${label}.`, "continue", seat),
        button([icon("forward"), "Go on at a new table"], closing(goOn)),
      ],
  );
  dialog.classList.add("seat");
}

/**
 * @param {import("./model.js").Model} model
 * @param {number} n
 */
function describe(model, n) {
  const { table, you } = model.state;
  const { label, kind, standing, minded, open, level } = table.seats[n];
  if (standing !== "in") return `${label} ${standing === "out" ? "is out" : "has resigned"}.`;
  if (minded)
    return `A ${level} bot is minding this seat${open ? " until a friend takes it" : ""}.`;
  if (open) return "Whoever follows the invitation can take this seat.";
  if (kind === "bot") return `The computer plays this seat, at the ${level} level.`;
  if (you.seats.includes(n)) return "This seat is played on this device.";
  return `${label} is ${isAway(model, n) ? "away" : "at the table"}.`;
}
