import assert from "node:assert/strict";
import { decodeCheckpoint, encodeCheckpoint } from "../../../shared/arena/checkpoint.ts";
import { arenaFrom, restoreArena } from "../../../shared/arena/scenarios.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";
import { edited, EDITS, SMALL } from "../../support/model_files.ts";
import { commander } from "../../support/stream_rig.ts";

function start(request = {}) {
  const arena = arenaFrom(resolveScenario({ source: SMALL, seed: 5, ...request }));
  const edit = (source, params) => arena.apply({ type: "configure", source, params });
  return { arena, edit, ...commander(arena) };
}

const agents = ({ count, id, x, y }) =>
  Array.from({ length: count }, (_, row) => [id[row], x[row], y[row]]).sort(([a], [b]) => a - b);

Deno.test("after an edit the flock flies on from where it is, by the new rules", () => {
  const [one, other] = [start(), start()];
  for (const { advance } of [one, other]) advance(40);
  assert.equal(one.edit(EDITS.rule), null);
  const flock = ({ arena }) => agents(arena.simulation.prey);
  assert.deepEqual(flock(one), flock(other));
  assert.equal(one.arena.simulation.steps, 40);
  for (const { advance } of [one, other]) advance(1);
  assert.notDeepEqual(flock(one), flock(other));
});

Deno.test("players, pieces and a round stay through every edit, and through a checkpoint", () => {
  const { arena, edit, join, place, advance } = start({ settings: { mode: "hunt", bots: 0 } });
  const ada = join("Ada");
  arena.apply({ type: "round" });
  advance(400);
  const hunter = place(ada, "predator", 100, 150);
  assert.equal(hunter.type, "accepted");
  for (const [name, source] of Object.entries(EDITS)) {
    const standing = () => {
      const { phase, round, until } = arena.game.info;
      return [phase, round, until, arena.members.get(ada.id).describe()];
    };
    const before = structuredClone(standing());
    assert.equal(edit(source), null, name);
    assert.deepEqual(standing(), before, name);
    const { x, y } = arena.pieces.get(hunter.id);
    const { width, height } = arena.model.space(arena.params);
    assert.deepEqual([x / width, y / height], [0.25, 0.5], name);
    const copy = restoreArena(decodeCheckpoint(encodeCheckpoint(arena.checkpoint())));
    for (const each of [arena, copy]) commander(each).advance(20);
    assert.deepEqual(copy.checkpoint(), arena.checkpoint(), name);
  }
});

Deno.test("a parameter that the host has moved stays, unless the edit changes its default", () => {
  const { arena, edit } = start();
  const pullAfter = (declaration) => {
    assert.equal(edit(edited(SMALL, "0.01, { max: 0.1 }", declaration)), null);
    return arena.params.pull;
  };
  assert.equal(pullAfter("0.02, { max: 0.1 }"), 0.02);
  edit(undefined, { pull: 0.08 });
  assert.equal(pullAfter("0.02, { max: 0.5 }"), 0.08);
  assert.equal(pullAfter("0.02, { max: 0.05 }"), 0.05);
  assert.equal(pullAfter("0.03, { max: 0.05 }"), 0.03);
  assert.equal(edit(SMALL.replaceAll("pull", "tug"), { tug: 0.04 }), null);
  assert.deepEqual([arena.params.tug, arena.params.pull], [0.04, undefined]);
});

Deno.test("an edit that is refused changes nothing", () => {
  const { arena, edit, advance } = start();
  advance(10);
  const before = arena.checkpoint();
  const wrong = edit(edited(SMALL, "pull *", "pull +"));
  assert.equal(wrong.reason, "invalid_source");
  assert.match(wrong.message, /^Line 5, column \d+: /);
  assert.match(edit(edited(SMALL, "count: 20", "count: 30000")).reason, /^too_(dense|large)$/);
  assert.equal(edit(EDITS.rule, { pull: 7 }).reason, "out_of_range");
  assert.deepEqual(arena.checkpoint(), before);
  assert.equal(start({ source: undefined }).edit(SMALL).reason, "not_a_file");
});
