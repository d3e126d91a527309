import assert from "node:assert/strict";
import { test } from "node:test";
import { Drafting } from "../../src/bygones/page/analysis/drafting.js";
import { Exploration, keptWith, triedAround } from "../../src/bygones/page/analysis/exploring.js";

/** A stand-in for the service, whose answers wait until the test gives them. */
function service() {
  const waiting = [];
  const ask = (...asked) => new Promise((answer, fail) => waiting.push({ asked, answer, fail }));
  return { ask, waiting };
}

const tick = () => new Promise((done) => setImmediate(done));
const stageOf = (tokens) => ({
  position: tokens.join(" "),
  plies: [{ tokens: [] }, ...tokens.map((token) => ({ tokens: [token] }))],
});
const online = async (tokens) => stageOf(tokens);
const onShow = ({ node, stage }) => [node.tokens.join(" "), stage.position];

test("the node on show never runs ahead of its position", async () => {
  const { ask, waiting } = service();
  const moves = new Exploration(stageOf(["a", "b", "c"]), [], ask);
  moves.goTo(moves.heading.parent);
  moves.goTo(moves.heading.parent);
  assert.deepEqual(onShow(moves), ["a b c", "a b c"]);
  waiting[1].answer(stageOf(["a"]));
  waiting[0].answer(stageOf(["a", "b"]));
  await tick();
  assert.deepEqual(onShow(moves), ["a", "a"]);
});

test("without a connection, no step, move or deletion changes anything", async () => {
  const moves = new Exploration(stageOf(["a", "b"]), [], async () => undefined);
  await moves.goTo(moves.root);
  await moves.play("c");
  await moves.prune();
  assert.deepEqual(onShow(moves), ["a b", "a b"]);
  assert.deepEqual(moves.root.last.tokens, ["a", "b"]);
  assert.equal(moves.heading, moves.node);
});

test("a variation is made, promoted, deleted and put back", async () => {
  const moves = new Exploration(stageOf(["a", "b"]), [], online);
  await moves.goTo(moves.nodeAt(1));
  await moves.play("x");
  assert.deepEqual(moves.root.last.tokens, ["a", "b"]);
  moves.promote();
  await moves.prune();
  assert.deepEqual([onShow(moves)[0], moves.root.last.tokens], ["a", ["a", "b"]]);
  await moves.unprune();
  assert.deepEqual([onShow(moves)[0], moves.root.last.tokens], ["a x", ["a", "x"]]);
});

test("each game keeps its own tree, whatever is opened in between", async () => {
  const first = new Exploration(stageOf(["a", "b"]), [], online);
  let kept = keptWith([], { lines: ["a b"], tried: first.root.flatten() }, "a b");
  await first.goTo(first.nodeAt(1));
  await first.play("x");
  kept = keptWith(kept, { lines: ["a x", "a b"], tried: first.root.flatten() }, "a b");
  assert.equal(kept.length, 1);

  assert.deepEqual(triedAround(kept, "a y"), []);
  const second = new Exploration(stageOf(["a", "y"]), [], online);
  kept = keptWith(kept, { lines: ["a y"], tried: second.root.flatten() }, "a y");
  kept = keptWith(kept, { lines: ["from the editor"], tried: [] }, "from the editor");

  const again = new Exploration(stageOf(["a", "x"]), triedAround(kept, "a x"), online);
  const branches = again.nodeAt(1).children.map(({ tokens }) => tokens.join(" "));
  assert.deepEqual(branches, ["a b", "a x"]);
});

const draftOf = (text) => ({ text, position: text, problem: "" });

test("quick edits all count, and the fields wait for the last", async () => {
  const { ask, waiting } = service();
  const current = [];
  const state = new Drafting(draftOf("0"), ask, () => current.push(state.isCurrent));
  state.edit({ value: "a" });
  state.edit({ value: "b" });
  const position = state.position();
  await tick();
  waiting[0].answer(draftOf("0a"));
  await tick();
  assert.deepEqual(waiting[1].asked, [{ text: "0a", value: "b" }]);
  waiting[1].answer(draftOf("0ab"));
  assert.deepEqual([await position, current], ["0ab", [false, true]]);
});

test("text that cannot be read gives no position until it is mended or undone", async () => {
  const ask = async ({ text }) => (text === "?" ? Promise.reject(new Error("no")) : draftOf(text));
  const state = new Drafting(draftOf("0"), ask, () => {});
  state.edit({ text: "1" });
  state.edit({ text: "?" });
  assert.deepEqual([await state.position(), state.problem, state.isCurrent], [null, "no", false]);
  state.undo();
  assert.equal(await state.position(), "1");
  state.undo();
  assert.deepEqual([await state.position(), state.canUndo], ["0", false]);
});
