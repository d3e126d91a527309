/** Messages as the service sends them, with only the keys that the model reads. */

export const step = (number, more = {}) => ({
  number,
  seat: number % 2,
  token: `t${number}`,
  how: "played",
  events: [{ kind: "place", text: `Step ${number}.` }],
  scene: { main: `after step ${number}` },
  ...more,
});

export const turn = (start, stop) => ({ start, stop, text: `Turn ${start}-${stop}.` });

/** A state with the steps from `start` to `length`, each a turn of its own. */
export function state(start, length, { you, table, ...more } = {}) {
  const steps = Array.from({ length: length - start }, (_, n) => step(start + n));
  const seats = [0, 1].map(() => ({ kind: "person", standing: "in" }));
  return {
    type: "state",
    branch: 0,
    start,
    length,
    steps,
    log: steps.map(({ number }) => turn(number, number + 1)),
    table: { seats, result: null, rematch: null, ...table },
    you: { seats: [0], viewer: 0, next_table: null, ...you },
    frame: {
      scene: { main: `at ${length}` },
      prompt: `Prompt ${length}`,
      view: { turn: length % 2, scores: [length, 0] },
    },
    turn: null,
    ...more,
  };
}
