/** A game's ladder: a row of bots to beat. The device keeps the progress, and the service counts. */

import { Refusal, request } from "../api.js";
import { gameNamed } from "../catalogue.js";
import { ask, messageOf, toast } from "../dialog.js";
import { button, download, fill, h, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { checkbox, radio } from "../inputs.js";
import { keep } from "../keyring.js";
import { recall, remember } from "../memory.js";
import { go, setTitle } from "../router.js";
import { actionForm } from "../starting.js";
import { explainWait } from "../waiting.js";
import { percent, t } from "../words.js";

/** @import {Challenged, CountedGame, LadderProgress, LadderReport} from "../protocol.js" */

/** @type {(game: string) => LadderProgress | null} */
const stored = (game) => recall(`ladder.${game}`, null);

/**
 * Send the stored progress, and store what comes back. If another tab got in first, ask again.
 * @param {string} game
 * @param {string} path
 * @param {object} [more]
 * @returns {Promise<LadderReport & Challenged>}
 */
async function exchange(game, path, more) {
  const progress = stored(game);
  const answer = await request(`ladders/${game}${path}`, { progress, ...more });
  if (JSON.stringify(stored(game)) !== JSON.stringify(progress)) return exchange(game, path, more);
  // A mere look stores nothing, which a backup's progress would then have to overrule.
  if (answer.progress.games || answer.progress.playing) remember(`ladder.${game}`, answer.progress);
  return answer;
}

/** @param {import("../router.js").Visit} visit */
export async function show({ root, parts, signal }) {
  const [{ id, title }] = await Promise.all([gameNamed(parts[0]), useStyle("ladder/ladder")]);
  const news = h("p", { class: "notice narrow", role: "status" });
  root.append(news);

  /** @param {{resign?: boolean}} [more] */
  async function refresh(more) {
    const report = await exchange(id, "", more)
      .catch((error) => {
        if (error instanceof Refusal && error.code === "invalid") return null;
        throw error;
      })
      .finally(explainWait((text) => fill(news, text)));
    if (signal.aborted) return;
    setTitle(t("Ladder"), title);
    const heading = h(
      "div",
      { class: "centred" },
      h("p", { class: "kicker" }, t("Ladder")),
      h("h1", {}, title),
    );
    const body = report
      ? [standing(report), challenge(id, report, retry), history(report)]
      : [unreadable(id, retry)];
    fill(root, h("div", { class: "page ladder stack" }, heading, body));
  }

  /** @param {{resign?: boolean}} [more] */
  function retry(more) {
    refresh(more).catch((error) => toast(messageOf(error)));
  }

  addEventListener("storage", ({ key }) => key?.endsWith(`.ladder.${id}`) && retry(), { signal });
  await refresh();
}

/**
 * @param {LadderReport} report
 * @param {number} value
 */
function shown({ judged_by }, value) {
  return judged_by === "choices" ? percent(value / 100) : String(value);
}

/** @param {LadderReport} report */
function standing(report) {
  const { judged_by, value, provisional } = report;
  const [latest] = report.progress.recent;
  const byChoices = judged_by === "choices";
  const about = byChoices
    ? t(
        "Luck decides who wins this game, so your choices are scored. To beat a bot, finish a game with a score as high as its own.",
      )
    : t("Each game moves your rating, which is kept on this device.");
  return h(
    "div",
    { class: "card standing" },
    value !== null && [
      h("h2", { class: "kicker" }, byChoices ? t("Your recent choices") : t("Your rating")),
      h(
        "p",
        { class: "value" },
        shown(report, value),
        " ",
        provisional && h("span", { class: "tag" }, t("still uncertain")),
      ),
    ],
    latest && h("p", { class: "counted" }, told(report, latest)),
    h("p", { class: "faint" }, about),
  );
}

/**
 * @param {string} game
 * @param {LadderReport} report
 * @param {(more: {resign: boolean}) => void} refresh
 */
function challenge(game, report, refresh) {
  const { beaten, playing } = report.progress;
  const next = Math.min(Math.max(0, ...beaten) + 1, report.rungs.length);
  let [rung, rated] = [playing?.rung ?? next, true];
  const rungs = report.rungs.map((value, place) => {
    const number = place + 1;
    const input = radio("rung", String(number), number === rung, () => {
      rung = number;
    });
    input.disabled = Boolean(playing);
    return h(
      "label",
      { class: "rung" },
      input,
      h("strong", {}, t("Bot {number}", { number })),
      beaten.includes(number) && h("span", { class: "beaten" }, icon("tick"), t("beaten")),
      h("span", { class: "worth" }, shown(report, value)),
    );
  });
  const row = h("fieldset", { class: "rungs", "aria-label": t("Your rival") }, rungs);
  if (playing) {
    const effect =
      report.judged_by === "choices"
        ? t("Your choices so far will count, but you will not have beaten this bot.")
        : t("The game will count as a loss.");
    const resign = async () =>
      (await ask(t("Resign?"), effect, t("Resign"))) && refresh({ resign: true });
    const note = h("p", { class: "notice" }, t("Finish or resign your ladder game first."));
    const form = actionForm(t("Go on with the game"), async () => sit(playing), row, note);
    form.querySelector(".finish")?.append(button(t("Resign"), resign));
    return form;
  }
  const practice = checkbox(
    t("Just practise"),
    t("With hints and take backs. The game does not count."),
    false,
    (checked) => {
      rated = !checked;
    },
  );
  /** @param {HTMLFormElement} form */
  const start = async (form) => {
    const { id, secret } = await exchange(game, "/tables", {
      rung,
      rated,
      name: recall("name", ""),
    });
    if (form.isConnected) sit({ id, secret });
  };
  return actionForm(t("Start the game"), start, row, practice);
}

/** @param {import("../protocol.js").Key} key */
function sit(key) {
  keep(key);
  go(`#/table/${key.id}`);
}

/**
 * @param {LadderReport} report
 * @param {CountedGame} game
 */
function told(report, { id, rung, result, value }) {
  const words = t(
    "{result:won=You won|drawn=You drew|lost=You lost|other=You resigned} against Bot {rung}.",
    { result, rung },
  );
  const sign = report.judged_by === "results" && value ? (value > 0 ? "+" : "−") : "";
  const figure = value === null ? "" : sign + shown(report, Math.abs(value));
  return [h("a", { href: `#/table/${id}` }, words), h("bdi", { dir: "ltr" }, figure)];
}

/** @param {LadderReport} report */
function history(report) {
  const earlier = report.progress.recent.slice(1);
  const lines = earlier.map((game) => h("li", { class: "counted" }, told(report, game)));
  const heading = h("h2", { class: "kicker ruled" }, t("Earlier games"));
  return lines.length > 0 && h("section", {}, heading, h("ol", {}, lines));
}

/**
 * Progress that is damaged, or from a newer version, is left as it is until its owner decides.
 * @param {string} game
 * @param {() => void} refresh
 */
function unreadable(game, refresh) {
  const begin = () => {
    download(`ladder-${game}.json`, new Blob([JSON.stringify(stored(game))]));
    remember(`ladder.${game}`, null);
    refresh();
  };
  return h(
    "div",
    { class: "card stack" },
    h(
      "p",
      { role: "alert" },
      t("Your ladder cannot be read. It is damaged, or from a newer Bygones."),
    ),
    button(t("Save a copy and start afresh"), begin),
  );
}
