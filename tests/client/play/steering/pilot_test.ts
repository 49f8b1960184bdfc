import assert from "node:assert/strict";
import { MOST_CORRECTION } from "../../../../client/render/playback/prediction.ts";
import { DASH_FACTOR } from "../../../../shared/engine/steering.ts";
import { Vector } from "../../../../shared/engine/vector.ts";
import { MODELS } from "../../../../shared/models/registry.ts";
import { TUNING } from "../../../../shared/rules/tuning.ts";
import { quantile } from "../../../bench/report.ts";
import { delayedPilot, measureCorrections } from "../../../support/delayed_pilot.ts";
import { FULL } from "../../../support/sample.ts";

/** A wide, nearly empty world, in which nothing but the player turns a creature. */
const EMPTY = {
  seed: 1,
  params: { prey: 1, predators: 0, obstacles: 0, width: 4000, height: 4000 },
};
/** The input clock may run this much fast while it catches up. */
const FASTEST_CLOCK = 1.15;

const across = ({ x, y }) => unit(new Vector().set(-y, x));
const unit = (vector) => (vector.normalise(), vector);
const ownStanding = ({ link }) => link.roster.players.get(link.seat.id);

for (const kind of ["predator", "prey"]) {
  Deno.test(`a steered ${kind} turns in the next picture, long before the arena hears`, async () => {
    const rig = await delayedPilot({ request: EMPTY, kind });
    const straight = unit((await rig.draw()).velocity);
    await rig.drawFor(60, straight);
    const wish = across(straight);
    const { turn } = rig.link.roster.arena.handling[kind];
    const turned = unit((await rig.draw(wish)).velocity).dot(wish);
    assert.ok(turned > 0.25 * Math.sin(turn), `It turned by ${turned}.`);
    assert.ok(turned < 1.5 * Math.sin(turn), "It keeps to the model's limit.");
    await rig.drawFor(5, wish);
    assert.ok(unit(rig.truth.at(-1).velocity).dot(straight) > 0.99);
    await rig.drawFor(90, wish);
    assert.ok(unit(rig.truth.at(-1).velocity).dot(wish) > 0.99);
  });
}

Deno.test("a creature that is let go falls back into playback without a jump", async () => {
  const rig = await delayedPilot({ request: EMPTY, kind: "prey" });
  const way = unit((await rig.draw()).velocity);
  const drawn = [...await rig.drawFor(60, way), ...await rig.drawFor(150)];
  const { speed } = rig.link.roster.arena.handling.prey;
  for (let at = 1; at < drawn.length; at++) {
    const { length } = rig.between(drawn[at - 1].position, drawn[at].position);
    assert.ok(length < speed * (1 + MOST_CORRECTION) * FASTEST_CLOCK, `A move of ${length}.`);
  }
  const played = rig.truth.findLast(({ tick }) => tick <= rig.playback.pose.tick);
  assert.ok(rig.between(played.position, drawn.at(-1).position).length < 1.5 * speed);
});

Deno.test("a dash shows at once, is paid for once, and stops with the energy", async () => {
  const rig = await delayedPilot({ request: EMPTY, kind: "prey" });
  const { pilot, link: { roster: { arena: { handling } } } } = rig;
  const way = unit((await rig.draw()).velocity);
  await rig.drawFor(60, way);
  assert.deepEqual([pilot.dash(), pilot.dash()], [true, false]);
  const [, first, second] = await rig.drawFor(3, way);
  assert.ok(rig.between(first.position, second.position).length > 1.3 * handling.prey.speed);
  assert.equal(ownStanding(rig).dashUntil, undefined);

  await rig.drawFor(TUNING.dash.ticks + 30, way);
  const { fullAt, dashUntil } = ownStanding(rig);
  const paid = (fullAt - (dashUntil - TUNING.dash.ticks)) * TUNING.energy.refill / 60;
  assert.equal(Math.round(paid), TUNING.dash.cost);

  let dashes = 1;
  for (; pilot.dash(); dashes++) {
    const before = ownStanding(rig).dashUntil;
    await rig.drawFor(TUNING.dash.ticks + 10, way.scale(-1));
    assert.ok(ownStanding(rig).dashUntil > before, "The arena grants each dash that is shown.");
    assert.ok(dashes < 20);
  }
  assert.ok(dashes >= TUNING.energy.capacity / TUNING.dash.cost);
});

Deno.test("a pilot sends at most 20 changes a second, and repeats a course that is held", async () => {
  const rig = await delayedPilot({ request: EMPTY, kind: "prey" });
  const sentIn = async (pictures, wishAt) => {
    const before = rig.sent;
    for (let at = 0; at < pictures; at++) await rig.draw(wishAt(at));
    return rig.sent - before;
  };
  assert.equal(await sentIn(60, () => null), 0);
  const changing = await sentIn(180, (at) => new Vector().setAngle(at / 10));
  assert.ok(changing >= 55 && changing <= 62, `${changing} in three seconds`);
  const held = await sentIn(180, () => new Vector().set(1, 0));
  assert.ok(held >= 10 && held <= 14, `${held} in three seconds`);
  assert.equal(await sentIn(120, () => null), 1);
});

// The default run takes a world with walls, one that wraps, and one in 3-D with few steps a second.
const FLOWN = FULL ? MODELS.map(({ info }) => info.id) : ["hoik", "vicsek", "couzin"];

Deno.test("under 150 ms of delay with 50 ms of jitter, corrections are small and never jump", async () => {
  const table = {};
  for (const model of FLOWN) {
    for (const kind of ["predator", "prey"]) {
      const { errors, unpredicted, moves } = await measureCorrections(
        { request: { model, seed: 1 }, kind, seconds: FULL ? 60 : 10 },
      );
      const name = `${model} ${kind}`;
      const [median, high, without, move] = [
        quantile(errors, 0.5),
        quantile(errors, 0.95),
        quantile(unpredicted, 0.5),
        quantile(moves, 1),
      ];
      assert.ok(errors.length > 300, name);
      assert.ok(median < without / 4, `${name} is off by ${median} ms.`);
      assert.ok(high < quantile(unpredicted, 0.95), `${name} is often off by ${high} ms.`);
      assert.ok(move < (DASH_FACTOR + MOST_CORRECTION) * FASTEST_CLOCK, `${name} jumps ${move}.`);
      table[name] = Object.fromEntries(
        Object.entries({ median, "95%": high, unpredicted: without, "longest move": move })
          .map(([column, value]) => [column, +value.toFixed(1)]),
      );
    }
  }
  if (FULL) console.table(table);
});
