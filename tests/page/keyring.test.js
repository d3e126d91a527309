// Without a browser's storage, `memory.js` keeps values for as long as the process runs.

import assert from "node:assert/strict";
import test from "node:test";
import * as keyring from "../../src/bygones/page/keyring.js";

test("forgetting a table leaves neither its secret nor its invitation", () => {
  for (const id of ["gone", "kept"]) {
    keyring.keep({ id, secret: `${id} secret` });
    keyring.note(id, { invitation: `${id} invitation` });
  }
  keyring.remove("gone");
  assert.equal(keyring.secretOf("gone"), "gone secret");
  keyring.forget("gone");
  keyring.adopt({ id: "gone", secret: "from a rematch" });
  assert.deepEqual([keyring.secretOf("gone"), keyring.notesOn("gone")], [undefined, {}]);
  assert.equal(keyring.notesOn("kept").invitation, "kept invitation");
});

test("a friend's personal link never takes the place of one's own seat", () => {
  keyring.keep({ id: "table", secret: "mine" });
  keyring.borrow({ id: "table", secret: "theirs" });
  assert.deepEqual([keyring.secretFor("table"), keyring.secretOf("table")], ["theirs", "mine"]);
  keyring.borrow(null);
  assert.equal(keyring.secretFor("table"), "mine");
});
