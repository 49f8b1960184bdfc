import assert from "node:assert/strict";
import { RelaySession } from "../../../server/cluster/origin/relay_session.ts";
import LINK from "../../fixtures/link_2.json" with { type: "json" };
import { host } from "../../support/local_host.ts";

Deno.test("a relay's messages of version 2 are understood, and only its own players heard", async () => {
  const stage = host();
  const sent = [];
  const session = new RelaySession(1, {
    arena: stage.arena.running,
    publisher: { published: 0, add() {}, delete() {} },
    send: ({ body }) => sent.push(body),
  });
  for (const [at, body] of LINK.up.entries()) {
    session.receive({ number: at + 1, body });
    await stage.pass(50);
  }
  const replies = sent.flatMap(({ replies = [] }) => replies);
  const kinds = replies.map(([ticket, reply]) => reply ? [ticket, reply.type] : [ticket]);
  assert.deepEqual(kinds, LINK.replies);
  assert.equal(session.spectators, 3);
  assert.deepEqual(stage.arena.running.ballotBox.count(7, 2), [1, 2]);
});
