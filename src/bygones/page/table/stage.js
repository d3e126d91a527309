/** The board as a view of the store. It plays new steps out at a pace that people can follow. */

import { BARE } from "../board/drawing.js";
import { pace } from "../board/motion.js";
import { plainGesture, SPIN } from "../board/picking.js";
import {
  boardKey,
  caughtUp,
  isCaughtUp,
  lastEvents,
  nextToAnimate,
  positionOf,
  wantsEntry,
} from "./model.js";
import { eventsOf, turnStart } from "./story.js";

/** @import {Board} from "../board/board.js" */
/** @import {Model} from "./model.js" */
/** @import {Store} from "./store.js" */

/** How long to dwell after a step, before the next. A forced one has a reason to be read. */
const PAUSES = { played: 350, spun: 450, forced: 1500, recorded: 0 };

/**
 * @param {Store} store
 * @param {Board} board
 * @param {(text: string) => void} say Words for a screen reader.
 */
export function stage(store, board, say) {
  let drawn = "";
  /** @type {object | null} The playing out that is under way. Any other stops. */
  let run = null;
  let dwellUntil = 0;

  store.subscribe((model, before) => {
    // A player who acts has seen enough of what went before.
    if (model.sending.length > before.sending.length) dwellUntil = 0;
    draw(model, before);
    if (model.feedback?.gesture && model.feedback !== before.feedback)
      board.pointOut(model.feedback.gesture);
    if (isCaughtUp(model)) run = null;
    else if (!run) playOut();
  });

  /**
   * @param {Model} model
   * @param {Model} before
   */
  async function draw(model, before) {
    const key = boardKey(model);
    if (key === drawn) return;
    drawn = key;
    if (!key) return board.offer(null);
    const { story, past, told, state, offline } = model;
    const scene = positionOf(model).frame.scene ?? BARE;
    const [from, to] = [before.past?.number ?? told, past?.number ?? told];
    if (from < to && from >= turnStart(story, to) && !past?.gesture) {
      await board.animate(scene, eventsOf(story, from, to));
      if (key !== drawn) return;
    }
    board.show(scene, past?.gesture ? [] : lastEvents(model));
    if (past) return board.pointOut(past.gesture, past.played);
    if (state.turn && !offline && !wantsEntry(state)) offer(state.turn);
  }

  /** @param {import("../protocol.js").Turn} turn */
  function offer({ spin, gestures }) {
    let offered = false;
    board.offer({
      gestures: spin ? [plainGesture(SPIN, spin)] : gestures,
      play: (token) => store.play(token),
      stray: (picks) => store.ask({ type: "explain", picks }),
      prompted: (prompt) => {
        say(prompt);
        // The player's own pick ends a refusal. The prompt that comes with the offer does not.
        store.update(offered ? { feedback: null } : {});
      },
    });
    offered = true;
  }

  async function playOut() {
    const mine = {};
    const stopped = () => run !== mine || store.signal.aborted;
    const dwell = () => new Promise((done) => setTimeout(done, dwellUntil - performance.now()));
    run = mine;
    while (pace()) {
      const [{ state }, step] = [store.model, nextToAnimate(store.model)];
      // A move is also seen before the screen for passing the device covers it.
      if (dwellUntil > performance.now() && (step || state.you.handover !== null)) {
        await dwell();
        dwellUntil = 0;
      } else if (!step) break;
      else {
        store.update({ animating: step, told: step.number });
        const moving = board.animate(step.scene, step.events);
        // A spin's result is not told until the pointer has stopped.
        if (step.events.some(({ kind }) => kind === "spin")) await moving;
        if (stopped()) return;
        store.update({ told: step.number + 1 });
        await moving;
        // Whoever types in their own dice has seen what came up.
        const typed = state.table.own_dice && ["spin", "draw"].includes(step.events[0]?.kind);
        if (!typed && !stopped()) dwellUntil = performance.now() + PAUSES[step.how] * pace();
      }
      if (stopped()) return;
    }
    store.update(caughtUp(store.model));
  }
}
