/** Arrow keys move between the board's targets, which together are one stop for the Tab key. */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The focus follows the next move for everyone, but only those who use keys want to see it.
const { classList } = document.documentElement;
addEventListener("keydown", () => classList.add("keyed"), { capture: true });
addEventListener("pointerdown", () => classList.remove("keyed"), { capture: true });

/**
 * Left and right go through all the targets in reading order, so none is out of reach.
 * Up and down go to the nearest one that way.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} targets In reading order.
 */
export function steer(event, targets) {
  const from = targets.indexOf(/** @type {HTMLElement} */ (event.target));
  if (from < 0 || !Object.hasOwn(DIRECTIONS, event.key) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [across, down] = DIRECTIONS[event.key];
  const to = across ? targets.at((from + across) % targets.length) : nearest(targets, from, down);
  if (!to) return;
  for (const target of targets) target.tabIndex = target === to ? 0 : -1;
  to.focus();
}

/**
 * @param {HTMLElement[]} targets
 * @param {number} from
 * @param {number} down 1 for below, -1 for above.
 */
function nearest(targets, from, down) {
  const centres = targets.map((target) => {
    const box = target.getBoundingClientRect();
    return { target, x: box.x + box.width / 2, y: box.y + box.height / 2 };
  });
  const { x, y } = centres[from];
  /** @param {{x: number, y: number}} centre */
  const cost = (centre) => Math.abs(centre.y - y) + 3 * Math.abs(centre.x - x);
  const thatWay = centres.filter((centre) => (centre.y - y) * down > 2);
  return thatWay.sort((a, b) => cost(a) - cost(b))[0]?.target;
}
