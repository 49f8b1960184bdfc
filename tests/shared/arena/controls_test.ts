import assert from "node:assert/strict";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { open } from "./game/staging.ts";

/** A player with a predator that has hatched, in a game that is being played or in a sandbox. */
function pilot(mode) {
  const stage = open(mode);
  const ann = stage.join();
  if (mode !== "sandbox") stage.reach("playing");
  const { id } = stage.place(ann, "predator", 700, 500);
  stage.advance(60);
  const { controls } = stage.arena;
  const offer = (course, dash = false) =>
    controls.offer({ player: ann.id, kind: "predator", id, course, dash });
  return { ...stage, ann, offer, steered: () => controls.isSteered("predator", id) };
}

Deno.test("of two inputs in one tick the later direction wins, and the earlier one's dash is kept", () => {
  const { arena, offer, advance } = pilot("sandbox");
  offer(10, true);
  offer(20);
  advance(1);
  assert.deepEqual(arena.controls.save().held.map(({ course, dash }) => [course, dash]), [[
    20,
    true,
  ]]);
});

Deno.test("a hold ends when the host locks the arena or the player leaves", () => {
  for (const end of [({ set }) => set({ locked: true }), ({ leave, ann }) => leave(ann)]) {
    const stage = pilot("sandbox");
    const steers = () => (stage.offer(10), stage.advance(1), stage.steered());
    assert.equal(steers(), true);
    end(stage);
    assert.equal(steers(), false);
  }
});

Deno.test("nobody steers in a round of a game of placing", () => {
  const { arena, offer, advance, steered } = pilot("hunt");
  offer(10);
  advance(1);
  assert.deepEqual([arena.pieces.size, steered(), arena.controls.logged], [1, false, false]);
});

Deno.test("in every model, a prey that is adopted and not steered leaves the hash alone", () => {
  for (const { info: { id: model } } of MODELS) {
    const [plain, adopted] = [false, true].map((adopts) => {
      const { arena, join, advance } = open("sandbox", {}, { model, params: { prey: 20 } });
      const request = { type: "adopt", player: join().id, seq: 1 };
      if (adopts) assert.equal(arena.apply(request).type, "accepted");
      advance(60);
      return hashSnapshot(arena.simulation.snapshot());
    });
    assert.equal(adopted, plain, model);
  }
});
