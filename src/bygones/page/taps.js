/**
 * Keeps a tap from landing on a control that its owner has not had time to see.
 *
 * A control's meaning is its label with the `data-about` of it or of what holds it, so give that
 * to one that looks the same and does something new. Inside `data-typing`, every tap counts.
 */

/** How long it takes to notice a change, in milliseconds, and how far a resting finger strays. */
const [REACTION, PIXELS] = [500, 24];

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} [changed] When the control there came, went or took a new meaning.
 */

/**
 * Whether a tap was meant for what the tap before it has since changed.
 * @param {Tap | null} first
 * @param {{x: number, y: number, time: number, touch: boolean, clicks: number}} second
 */
export function isEcho(first, { x, y, time, touch, clicks }) {
  if (first?.changed === undefined) return false;
  // A mouse's clicks are counted by the system, at the speed that its user has set.
  if (!touch) return clicks > 1;
  return Math.hypot(x - first.x, y - first.y) <= PIXELS && time - first.changed < REACTION;
}

/** For the whole page, since a tap may change the view or open a dialog. */
export function guardTaps() {
  /** @type {Tap | null} */
  let last = null;
  let [meaning, touch, ignoring] = ["", false, false];
  const watcher = new MutationObserver(() => {
    if (!last || meaningAt(last) === meaning) return;
    last.changed = performance.now();
    watcher.disconnect();
  });
  /** @param {MouseEvent} event */
  const heed = (event) => {
    const { type, clientX: x, clientY: y, detail: clicks } = event;
    if (type === "mousedown") {
      ignoring = isEcho(last, { x, y, time: event.timeStamp, touch, clicks });
      // Whoever keeps tapping gets through at the next try.
      last = ignoring ? null : { x, y };
      meaning = meaningAt({ x, y });
      watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    }
    // A key's click has no count.
    if (!ignoring || !clicks) return;
    event.preventDefault();
    event.stopPropagation();
    ignoring = type === "mousedown";
  };
  addEventListener("pointerdown", ({ pointerType }) => (touch = pointerType !== "mouse"), true);
  addEventListener("mousedown", heed, true);
  addEventListener("click", heed, true);
}

/**
 * Redraw controls that other people's acts bring and change. New ones take no tap for a moment.
 * @param {HTMLElement} holder
 * @param {() => void} redraw
 */
export function redrawGuarded(holder, redraw) {
  const meanings = () => [...holder.querySelectorAll("button")].map(meaningOf).join();
  const before = meanings();
  redraw();
  if (meanings() === before) return;
  clearTimeout(Number(holder.dataset.unready));
  holder.dataset.unready = String(setTimeout(() => delete holder.dataset.unready, 1.5 * REACTION));
}

/** The guard ends with its page, so a reload waits until a second tap has come and gone. */
export function reloadGuarded() {
  setTimeout(() => location.reload(), REACTION);
}

/** @param {{x: number, y: number}} point */
function meaningAt({ x, y }) {
  return meaningOf(document.elementFromPoint(x, y));
}

/** @param {Element | null} element */
function meaningOf(element) {
  if (element?.closest("[data-typing]")) return "typing";
  const control = element?.closest("button, a, label, summary");
  const label = control?.getAttribute("data-pick") ?? control?.getAttribute("data-key");
  const about = element?.closest("[data-about]")?.getAttribute("data-about");
  return `${label ?? control?.textContent} ${about}`;
}
