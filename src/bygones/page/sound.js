/** Quiet sounds, made in code. */

import { checkbox } from "./inputs.js";
import { recall, remember } from "./memory.js";
import { t } from "./words.js";

/** @typedef {[start: number, hertz: number, seconds: number, loudness: number]} Note */

/** @type {(gap: number, seconds: number, ...pitches: number[]) => Note[]} */
const tune = (gap, seconds, ...pitches) =>
  pitches.map((hertz, n) => [n * gap, hertz, seconds, 0.6]);

/** @type {(start: number, hertz: number) => Note[]} Wood on card: a thud with a click on top. */
const knock = (start, hertz) => [
  [start, hertz, 0.07, 1],
  [start, hertz * 4.7, 0.02, 0.35],
];

const SOUNDS = {
  step: knock(0, 330),
  place: knock(0, 210),
  capture: [...knock(0, 260), ...knock(0.09, 150)],
  /** A ratchet that slows down. */
  spin: Array.from(
    { length: 12 },
    (_, n) => /** @type {Note} */ ([0.03 * n + 0.004 * n * n, 1400 - 30 * n, 0.02, 0.35]),
  ),
  gain: tune(0.07, 0.18, 988, 1319),
  refusal: tune(0, 0.16, 165),
  win: tune(0.13, 0.6, 523, 659, 784, 1047),
  end: tune(0.18, 0.6, 523, 392),
  turn: tune(0.12, 0.35, 659, 880),
  nudge: tune(0.14, 0.25, 880, 880, 1175),
  chat: tune(0, 0.14, 1175),
};

/** @typedef {keyof typeof SOUNDS} SoundName */

const VOLUME = 0.12;

/** @type {AudioContext | undefined} */
let audio;

// Browsers let a page make sounds only once it has been touched.
for (const type of ["click", "keydown"]) addEventListener(type, wake, { capture: true });

function wake() {
  if (!soundIsOn() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

export function soundIsOn() {
  return recall("sound", true);
}

/**
 * @param {SoundName} name
 * @param {number} [after] Seconds to wait first.
 */
export function play(name, after = 0) {
  if (!soundIsOn() || audio?.state !== "running") return;
  for (const [delay, frequency, seconds, loudness] of SOUNDS[name]) {
    const start = audio.currentTime + after + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(VOLUME * loudness, start + 0.003);
    level.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

export function soundSwitch() {
  return checkbox(t("Sounds"), "", soundIsOn(), (on) => {
    remember("sound", on);
    wake();
    play("place");
  });
}
