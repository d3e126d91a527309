/** Explains a long wait, if its cause is that the server is compiling a game for the first time. */

import { request } from "./api.js";
import { t } from "./words.js";

const POLL_MILLISECONDS = 1200;

/**
 * @param {(news: string) => unknown} tell Given the explanation, or "" when there is none.
 * @returns {() => void} Call it when the wait is over.
 */
export function explainWait(tell) {
  let waiting = true;
  const poll = setInterval(async () => {
    const { compiling } = await request("status").catch(() => ({ compiling: [] }));
    const news = t("Getting {games} ready. The first time takes a while.", { games: compiling });
    if (waiting) tell(compiling.length ? news : "");
  }, POLL_MILLISECONDS);
  return () => {
    waiting = false;
    clearInterval(poll);
    tell("");
  };
}
