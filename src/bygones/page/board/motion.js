/** Carries the drawing from one scene to the next, so that the eye can follow what happened. */

import { recall } from "../memory.js";
import { play as sound } from "../sound.js";
import { outline, placing } from "./panel.js";

/** @import {Drawing} from "./drawing.js" */
/** @import {GameEvent, Piece, Scene} from "../protocol.js" */
/** @import {Point} from "./fit.js" */

const MILLISECONDS = { hop: 130, glide: 340, longest: 1500, whirl: 950, fade: 220, flash: 520 };
const TRAVELS = ["place", "move", "slide", "fly"];
/** @type {Record<string, import("../sound.js").SoundName>} By the kind of event. */
const SOUNDS = {
  spin: "spin",
  row: "place",
  capture: "capture",
  purchase: "gain",
  lucky: "gain",
  line: "gain",
  setback: "refusal",
  miss: "refusal",
};

/** What to multiply every animation and pause by: 0 when nobody wants to wait for them. */
export function pace() {
  return document.hidden ? 0 : recall("pace", 1);
}

/** Whether to do without motion. */
function still() {
  return !pace() || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export class Motion {
  /** @type {Set<Animation>} */
  #running = new Set();
  #hurried = false;

  /**
   * @param {Drawing} drawing
   * @param {Scene} scene Where everything ends up.
   */
  constructor(drawing, scene) {
    this.drawing = drawing;
    this.scene = scene;
    /** Where each piece has got to so far. */
    this.now = byId([...drawing.views.values()].flatMap((view) => view.pieces));
    this.last = byId(scene.pieces);
  }

  /** @param {GameEvent[]} events */
  async play(events) {
    if (still()) {
      const loudest = events.findLast(({ kind }) => SOUNDS[kind]);
      if (loudest) this.#sound(SOUNDS[loudest.kind]);
      else if (events.some(({ path }) => path.length)) this.#sound("place");
      return;
    }
    this.drawing.arrange(this.scene);
    if (events.some((event) => event.kind === "spin")) await this.#whirl(events);
    for (const event of events) {
      const piece = this.#traveller(event);
      if (event.kind !== "spin") this.#sound(SOUNDS[event.kind]);
      if (piece) await this.#travel(piece, event.path);
      else if (event.kind !== "spin") await this.#flash(event.path);
    }
    await this.#settle();
  }

  /** Skip to the end. */
  hurry() {
    this.#hurried = true;
    for (const animation of this.#running) animation.finish();
  }

  /** @param {GameEvent[]} events */
  #whirl(events) {
    const named = events.filter((event) => event.kind === "spin").map((event) => event.piece);
    const turning = this.scene.pieces.filter(({ id, angle }) =>
      named.some(Boolean) ? named.includes(id) : angle !== (this.now.get(id)?.angle ?? angle),
    );
    this.#sound("spin");
    const whirls = turning.map((piece, n) => {
      const from = this.now.get(piece.id)?.angle ?? 0;
      const to = piece.angle + (n % 2 ? -1080 : 1080);
      const frames = [from, to].map((angle) => ({
        transform: placing(this.#locate(piece), angle),
      }));
      return this.#run(this.#put(piece), frames, MILLISECONDS.whirl, "cubic-bezier(.2,.7,.3,1)");
    });
    return Promise.all(whirls);
  }

  /**
   * The piece that an event moves. Where pieces are not told apart, it is the one that arrives.
   * @param {GameEvent} event
   */
  #traveller({ kind, piece, path }) {
    if (path.length < 2) return undefined;
    if (piece) return this.now.get(piece) ?? this.last.get(piece);
    if (!TRAVELS.includes(kind)) return undefined;
    const arrived = this.scene.pieces.findLast(({ spot }) => spot === path.at(-1));
    const gone = this.#gone;
    const left =
      gone.find(({ spot }) => spot === path.at(-1)) ??
      gone.findLast(({ spot }) => spot === path[0]);
    if (!arrived || !left) return arrived;
    this.#take(left);
    this.#put({ ...left, id: arrived.id });
    return arrived;
  }

  /**
   * @param {Piece} piece
   * @param {string[]} path
   */
  async #travel(piece, path) {
    const points = path.flatMap((id) => this.drawing.find(id) ?? []).map(({ spot }) => spot);

    const [from, to] = [this.now.get(piece.id), this.last.get(piece.id)];
    // The player may have put it there already.
    if (points.length < 2 || from?.spot === path.at(-1)) return this.#sound("place");
    // A piece may stand off its spot's centre, to leave room for others.
    /** @type {Point[]} */
    const stops = [...points];
    if (from?.spot === path[0]) stops[0] = this.#locate(from);
    const end = path[path.length - 1];
    const landed = to?.spot === end ? to : this.drawing.views.get(piece.panel)?.moved(piece, end);
    if (!landed) return;
    stops[stops.length - 1] = this.#locate(landed);
    const node = this.#put(landed);
    node?.parentNode?.append(node);
    const { hop, glide, longest } = MILLISECONDS;
    const time = Math.min(Math.max(glide, hop * (stops.length - 1)), longest);
    const beat = (time * pace()) / 1000 / (stops.length - 1);
    for (let n = 1; n < stops.length; n++)
      this.#sound(stops.length > 2 ? "step" : "place", n * beat);
    await this.#run(
      node,
      hops(stops, piece.angle),
      time,
      stops.length > 2 ? "linear" : "ease-in-out",
    );
  }

  /** @param {string[]} path */
  #flash(path) {
    const flashes = path.flatMap((id) => this.drawing.find(id) ?? []);
    return Promise.all(
      flashes.map(async ({ view, spot }) => {
        const ring = view.advice.appendChild(outline(spot));
        await this.#run(ring, [{ opacity: 0 }, { opacity: 1 }, { opacity: 0 }], MILLISECONDS.flash);
        ring.remove();
      }),
    );
  }

  /** Whatever no event has moved fades away, glides to its place or drops in. */
  #settle() {
    const leaving = this.#gone.map(async (piece) => {
      const node = this.drawing.views.get(piece.panel)?.nodeOf(piece.id);
      const faded = { opacity: 0, transform: placing(this.#locate(piece), piece.angle, 1.4) };
      await this.#run(node, [faded], MILLISECONDS.fade);
      this.#take(piece);
    });
    const coming = this.scene.pieces.map((piece) => {
      const old = this.now.get(piece.id);
      const moved = old?.panel === piece.panel;
      if (moved && old.x === piece.x && old.y === piece.y) return undefined;
      const transform = moved
        ? placing(this.#locate(old), old.angle)
        : placing(this.#locate(piece), piece.angle, 1.4);
      const first = { offset: 0, opacity: moved ? 1 : 0, transform };
      return this.#run(this.#put(piece), [first], MILLISECONDS.fade);
    });
    return Promise.all([...leaving, ...coming]);
  }

  get #gone() {
    return [...this.now.values()].filter((piece) => !this.last.has(piece.id));
  }

  /**
   * @param {import("../sound.js").SoundName | undefined} name
   * @param {number} [delay] In seconds.
   */
  #sound(name, delay = 0) {
    if (name && !this.#hurried && !document.hidden) sound(name, delay);
  }

  /** @param {Piece} piece */
  #locate(piece) {
    return this.drawing.views.get(piece.panel)?.locate(piece) ?? piece;
  }

  /** @param {Piece} piece */
  #put(piece) {
    if (this.#hurried) return undefined;
    this.now.set(piece.id, piece);
    return this.drawing.views.get(piece.panel)?.put(piece);
  }

  /** @param {Piece} piece */
  #take(piece) {
    if (this.#hurried) return;
    this.now.delete(piece.id);
    this.drawing.views.get(piece.panel)?.take(piece.id);
  }

  /**
   * @param {Element | undefined} node
   * @param {Keyframe[]} frames
   * @param {number} time
   */
  async #run(node, frames, time, easing = "ease-out") {
    if (!node || this.#hurried || still()) return;
    const duration = time * pace();
    const animation = node.animate(frames, { duration, easing });
    this.#running.add(animation);
    // A timer, since a tab that is hidden meanwhile may never finish its animations.
    await Promise.race([
      animation.finished,
      new Promise((done) => setTimeout(done, duration + 50)),
    ]);
    this.#running.delete(animation);
  }
}

/**
 * Keyframes that lift a piece a little between each stop and the next.
 * @param {Point[]} stops
 * @param {number} angle
 */
function hops(stops, angle) {
  return stops.flatMap((stop, n) => {
    const landed = { transform: placing(stop, angle) };
    if (!n) return [landed];
    const midway = { x: (stop.x + stops[n - 1].x) / 2, y: (stop.y + stops[n - 1].y) / 2 };
    return [{ transform: placing(midway, angle, 1.18) }, landed];
  });
}

/** @param {Piece[]} pieces */
function byId(pieces) {
  return new Map(pieces.map((piece) => [piece.id, piece]));
}
