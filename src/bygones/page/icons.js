/** Line icons on a 24 × 24 grid. They are decoration: the control beside one carries the words. */

import { svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  bell: "M4 17c2-2 2-4 2-7a6 6 0 0 1 12 0c0 3 0 5 2 7zM10 21h4",
  book: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  chart: "M3 4v16h18M6 15l4-5 4 3 6-7",
  chat: "M4 4h16v12H10l-4 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11m-5-5l5 5 5-5M4 20h16",
  draw: "M5 9h14M5 15h14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0m7 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  first: "M18 5l-7 7 7 7M6 5v14",
  flag: "M5 21V4c5-3 9 3 14 0v9c-5 3-9-3-14 0",
  forward: "M9 5l7 7-7 7",
  globe: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0h18M12 3c-5.5 5-5.5 13 0 18 5.5-5 5.5-13 0-18",
  hint: "M9 18h6m-5 3h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  home: "M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10",
  keys: "M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M8 14h8",
  lamp: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10z",
  last: "M6 5l7 7-7 7M18 5v14",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1m2 4a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  list: "M4 6h.1M4 12h.1M4 18h.1M9 6h11M9 12h8M9 18h5",
  more: "M4 7h16M4 12h16M4 17h16",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  pad: "M5 3h14v18H5zM5 8h14M5 16h14M12 8v13",
  people:
    "M5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2 20c0-7 13-7 13 0M15 4.5a3.5 3.5 0 0 1 0 7M18 15c2 1 4 2 4 5",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  phone: "M7 2h10v20H7zM11 18h2",
  play: "M7 4l13 8-13 8z",
  print: "M7 9V3h10v6M7 17H3V9h18v8h-4M7 14h10v7H7z",
  redo: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  send: "M4 12L3 4l18 8-18 8zM4 12h8",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  story: "M4 5h16M4 10h16M4 15h16M4 20h9",
  tick: "M4 13l5 5L20 6",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4",
};

/** These point along the line of writing. */
const MIRRORED = ["back", "first", "forward", "last", "list", "send", "story", "undo"];

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const look = MIRRORED.includes(name) ? "icon mirrored" : "icon";
  const attributes = {
    class: look,
    "data-icon": name,
    viewBox: "0 0 24 24",
    "aria-hidden": "true",
  };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
