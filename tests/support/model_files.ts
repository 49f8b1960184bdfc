/** Model files for tests, and a history in which one is edited in every way. */
import { join } from "node:path";
import { filesIn } from "../../tools/files.ts";
import { ROOT } from "../../tools/targets.ts";
import { playHistory } from "./recordings.ts";
import { until } from "./until.ts";

export const EXAMPLES = filesIn("examples/models").filter((path) => path.endsWith(".flock"))
  .map((path) => Deno.readTextFileSync(join(ROOT, path)));

/** A text with one stretch replaced. Throws if that is not in it. */
export function edited(source, before, after) {
  if (!source.includes(before)) throw new Error(`The text has no ${JSON.stringify(before)}.`);
  return source.replace(before, () => after);
}

export const SMALL = `model({ title: "Small", width: 400, height: 300 });
const pull = param(0.01, { max: 0.1 });
prey({ count: 20, speed: 2, state: { seen: 0 } }, (me) => {
  const near = me.neighbours(60);
  steer("cohesion", pull * near.mean((other) => other.offset));
  me.seen = near.count;
});
predator({ count: 1 });
metric("seen", world.prey.mean((one) => one.seen), { min: 0 });
`;

const KINDS = `model({ title: "Kinds", width: 400, height: 300 });
const pull = param(0.01, { max: 0.1 });
const hens = prey({ count: 12, state: { alarm: 0 } }, (me) => {
  me.alarm = min(1, me.predators(80).count);
  if (chance(0.002)) breed();
});
const quail = prey({ count: 9, caught: "die" });
const foxes = predator({ count: 1 });
const owls = predator({ count: 2, speed: 3 });
metric("größe", world.prey.count);
`;

/** Texts that follow `SMALL`, each with something that changes the world's or the stream's shape. */
export const EDITS = {
  rule: edited(SMALL, "pull *", "-pull *"),
  count: edited(SMALL, "count: 20", "count: 33"),
  size: edited(SMALL, "width: 400, height: 300", "width: 4000, height: 900"),
  kinds: KINDS,
  depth: edited(KINDS, "height: 300", "height: 300, dimensions: 3"),
  pace: edited(SMALL, "height: 300", 'height: 300, stepsPerSecond: 7, edges: "walls"'),
  tiles: edited(edited(SMALL, "count: 20", "count: 2500"), "400, height: 300", "6000"),
  back: SMALL,
};

export const MARKUP = `<img src=x onerror=alert(1)>`;

/** Its names are in several scripts, and its texts look like markup, formulas and commands. */
export const AWKWARD = `model({ title: ${
  JSON.stringify(MARKUP)
}, summary: "", width: 400, unit: "<b>" });
// </pre></script>${MARKUP}
const größe = param(40, { min: 10, max: 80, unit: "=1+1", help: "" });
const 速度 = param(2, { min: 1, max: 3, help: ${JSON.stringify(MARKUP)} });
const ऊर्जा = choice(["да", "нет"]);
prey({ count: 12, speed: 速度, state: { ενέργεια: 0 } }, (me) => {
  const near = me.neighbours(größe);
  steer(${JSON.stringify(MARKUP)}, 0.01 * near.mean((other) => other.offset));
  steer("__proto__", 0.1 * near.mean((other) => other.velocity));
  steer("=A1, \\"x\\" 🐟", ऊर्जा == "да" ? 0.1 * randomDirection() : 0);
  me.ενέργεια = near.count;
});
metric("ενέργεια", world.prey.mean((one) => one.ενέργεια), { min: 0 });
preset("빠른", { 速度: 3 });
`;

/** As `playHistory` on `SMALL`, with the next of `sources` put in every `gap` ticks. */
export function playEdits(sources, { gap = 31, ...options } = {}) {
  return playHistory({
    source: SMALL,
    ticks: gap * (sources.length + 1),
    onTick({ tick }, apply) {
      const source = tick % gap === 0 && sources[tick / gap - 1];
      const failure = source && apply({ type: "configure", source });
      if (failure) throw new Error(failure.message);
    },
    ...options,
  });
}

/** Waits until an `ArenaClient` has a text, and a frame with the agents that `state` reports. */
export function untilShown(client, source, state) {
  return until(async () => {
    if (client.roster?.file?.source !== source) return false;
    const { prey, predators, depth = 0 } = await state();
    const { scene, roster: { arena } } = client;
    if (!scene || arena.space.depth !== depth || arena.levels[scene.level] === undefined) {
      return false;
    }
    const hatched = predators.filter(({ hatching }) => !hatching).length;
    const whole = arena.levels[scene.level].stride === 1;
    return whole
      ? scene.prey.count === prey.length && scene.predators.count === hatched
      : scene.prey.count > 100;
  });
}
