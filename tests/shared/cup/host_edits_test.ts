import assert from "node:assert/strict";
import { followEdit } from "../../../shared/cup/host_edits.ts";
import { changesOf, CUP_VERSION, CupRecords } from "../../../shared/cup/records.ts";
import { withChanges, withoutChanges } from "../../../shared/cup/twist.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";

const worldOf = (model) => resolveScenario({ model, settings: { mode: "hunt" } });
const [HOME, FISH, VICSEK] = ["hoik", "fish", "vicsek"].map(worldOf);

/** The host's own world after an edit in a cup, and what the cup would make of that. */
function after(progress, edit) {
  const records = new CupRecords();
  records.home = HOME;
  records.amend({ version: CUP_VERSION, settings: {}, twist: null, awaited: 0, ...progress });
  const before = withChanges(HOME, changesOf(records.progress));
  const now = withChanges(before, edit);
  followEdit(records, before, now, edit);
  const changes = changesOf(records.progress);
  const own = withoutChanges(now, changes, records.home);
  return { own, staged: withChanges(own, changes) };
}

Deno.test("a hold that the host sets or lifts while players gather is theirs", () => {
  for (const held of [true, false]) {
    const { own, staged } = after({ awaited: 9 }, { settings: { held } });
    assert.deepEqual([own.settings.held, staged.settings.held], [held, held]);
  }
});

Deno.test("an edit leaves the rest of a twist in force, and to be undone", () => {
  const twist = { params: { cohesion: 0, alignment: 0 } };
  const { own, staged } = after({ twist }, { params: { cohesion: 0 } });
  assert.deepEqual(own.params, { ...HOME.params, cohesion: 0 });
  assert.deepEqual(staged.params, { ...HOME.params, ...twist.params });
});

Deno.test("in another model's round its parameters last the round, and the host's model stays", () => {
  const twist = { model: "fish", params: FISH.params };
  const tuned = after({ twist }, { params: { prey: 77 }, settings: { roundSeconds: 33 } });
  assert.deepEqual([tuned.staged.params.prey, tuned.own.params], [77, HOME.params]);
  assert.equal(tuned.own.settings.roundSeconds, 33);
  const { own, staged } = after({ twist }, { model: "vicsek", params: VICSEK.params });
  assert.deepEqual([own.model, staged.model, staged.params], ["vicsek", "vicsek", VICSEK.params]);
});
