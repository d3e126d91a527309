/** Who has a seat, and what can be done with it. The service has the last word. */

import { botsFor, catalogue } from "../catalogue.js";
import { menuButtons, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { field, select } from "../inputs.js";
import { remember } from "../memory.js";
import { botName, t } from "../words.js";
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
  const minding = another
    ? t("Let a bot play until {name} is back", { name: label })
    : t("Let a bot play");

  const dialog = openDialog(
    label === title ? title : t("{name}, playing {seat}", { name: label, seat: title }),
    h("p", {}, describe(store.model, seat)),
    you.reclaim.includes(seat) &&
      button(t("Take my seat back"), closing(reclaim), { class: "primary" }),
    mine && !table.result && form(field(t("Name"), input), t("Rename"), rename),
    menuButtons(online?.seatItems(seat) ?? []),
    free && you.hand_over.includes(seat) && form(field(minding, level), t("Hand over"), handOver),
    free &&
      you.continue_without.includes(seat) && [
        preview(store, t("Or go on without {name}.", { name: label }), "continue", seat),
        button([icon("forward"), t("Go on at a new table")], closing(goOn)),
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
  const { label: name, kind, standing, minded, open, level } = table.seats[n];
  const bot = botName(level ?? "");
  if (standing === "out") return t("{name} is out of the game.", { name });
  if (standing === "resigned") return t("{name} has resigned.", { name });
  if (minded && open) return t("{bot} plays here until a friend takes the seat.", { bot });
  if (minded) return t("{bot} plays here for now.", { bot });
  if (open) return t("Whoever follows the invitation can take this seat.");
  if (kind === "bot") return t("The computer plays this seat: {bot}.", { bot });
  if (you.seats.includes(n)) return t("This seat is played on this device.");
  return isAway(model, n) ? t("{name} is away.", { name }) : t("{name} is at the table.", { name });
}
