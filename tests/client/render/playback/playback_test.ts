import assert from "node:assert/strict";
import { SPRITE_WORDS, Sprites } from "../../../../client/render/backend/sprites.ts";
import { FlatCamera } from "../../../../client/render/camera/flat_camera.ts";
import { addTrail } from "../../../../client/render/layers/trails.ts";
import { MAX_FRAMES, Playback } from "../../../../client/render/playback/playback.ts";
import { CAPTURE } from "../../../../shared/engine/events.ts";
import { Random } from "../../../../shared/engine/random.ts";
import { Scene } from "../../../../shared/protocol/scene.ts";

const TICK_MS = 1000 / 60;
const ARENA = {
  epoch: "first",
  paused: false,
  settings: { speed: 1 },
  stepsPerSecond: 60,
  space: { maxStep: 7 },
  look: { preyRadius: 4, predatorRadius: 5, obstacleRadius: 10 },
  levels: [{ grid: 0.5 }],
  channels: { prey: [], predators: [], obstacles: [] },
};

/** A playback, fed through one reused scene as the decoder would feed it. */
function rig(changes = {}) {
  const playback = new Playback();
  const scene = new Scene(ARENA);
  const roster = { arena: { ...ARENA, ...changes }, pieces: new Map(), pace: 1 };
  function send(tick, bodies, layerName = "prey") {
    const layer = scene[layerName];
    layer.reserve(bodies.length);
    layer.count = bodies.length;
    bodies.forEach((body, row) => {
      const full = { y: 0, vx: 0, vy: 0, jumped: 0, ...body };
      for (const name in full) layer[name][row] = full[name];
    });
    scene.tick = scene.time = tick;
    playback.push(scene, roster, tick * TICK_MS);
    scene.captures.count = 0;
  }
  /** Sends `bodiesAt` each `period` ticks, and calls `look` four times a tick. */
  function run(ticks, period, bodiesAt, look, layerName) {
    for (let time = 0; time <= ticks; time += 0.25) {
      if (time % period === 0) send(time, bodiesAt(time), layerName);
      playback.advance(time * TICK_MS);
      look(playback.pose);
    }
  }
  return { playback, scene, roster, send, run };
}

Deno.test("Playback puts each body on its own path between frames, whatever the rows' order", () => {
  for (const period of [1, 3, 6]) {
    const at = (tick) => {
      const bodies = [{ id: 7, x: 5 * tick, vx: 5 }, { id: 9, x: 900 - 2 * tick, vx: -2 }];
      return (tick / period) % 2 === 0 ? bodies : bodies.reverse();
    };
    let between = 0;
    rig().run(120, period, at, ({ tick, prey }) => {
      assert.ok(Math.abs(prey.x[prey.rowOf(7)] - 5 * tick) < 0.01);
      assert.ok(Math.abs(prey.x[prey.rowOf(9)] - (900 - 2 * tick)) < 0.01);
      between += +(tick % period !== 0);
    });
    assert.ok(between > 300);
  }
});

Deno.test("Playback draws neither a body nor its trail across a teleport", () => {
  // The second is a jump that fell between two keyframes, so that nothing flags it.
  for (const flagged of [1, 0]) {
    const { playback, run } = rig();
    const camera = new FlatCamera();
    const at = (tick) => {
      return [{
        id: 1,
        x: 5 * tick + (tick >= 60 ? 700 : 0),
        vx: 5,
        jumped: flagged * (tick === 60),
      }];
    };
    let segments = 0;
    run(120, 3, at, ({ tick, prey }) => {
      assert.ok(Math.abs(prey.x[0] - at(tick)[0].x) < 0.01, `${prey.x[0]} at tick ${tick}`);
      const sprites = new Sprites();
      addTrail(sprites, { camera, playback }, "prey", 0, {
        segment: 2,
        width: 1,
        colour: 0,
        alpha: 1,
      });
      for (let index = 0; index < sprites.count; index++, segments++) {
        assert.ok(2 * sprites.floats[index * SPRITE_WORDS + 4] <= 15.01);
      }
    });
    assert.ok(segments > 1000);
  }
});

Deno.test("Playback takes a body and its trail the short way round a periodic world", () => {
  for (const axis of ["x", "y", "z"]) {
    const space = { maxStep: 7, periodic: true, width: 200, height: 200, depth: 200 };
    const { playback, run } = rig({ space, stepsPerSecond: 10 });
    const camera = new FlatCamera();
    const at = (tick) => {
      const jumped = +(tick > 0 && tick % 200 < 6);
      return [{ id: 1, x: 0, z: 0, [axis]: tick % 200, [`v${axis}`]: 1, jumped }];
    };
    run(450, 6, at, ({ tick, prey }) => {
      const error = Math.abs(prey[axis][0] - tick % 200);
      assert.ok(Math.min(error, 200 - error) < 0.01, `${prey[axis][0]} at tick ${tick}`);
      assert.equal(prey.alpha[0], 1);
      if (tick < 30 || axis === "z") return;
      const sprites = new Sprites();
      const stroke = { segment: 2, width: 1, colour: 0, alpha: 1 };
      addTrail(sprites, { camera, playback }, "prey", 0, stroke);
      let length = 0;
      for (let index = 0; index < sprites.count; index++) {
        length += 2 * sprites.floats[index * SPRITE_WORDS + 4];
      }
      assert.ok(length > 17 && length < 31, `a trail of ${length} at tick ${tick}`);
    });
  }
});

Deno.test("Playback moves evenly when ticks hold one or two steps", () => {
  const { playback, scene, roster } = rig({ stepsPerSecond: 100 });
  scene.prey.reserve(scene.prey.count = 1);
  for (let tick = 0; tick < 120; tick++) {
    const steps = Math.floor((tick * 100) / 60);
    Object.assign(scene, { tick, time: 0.6 * steps });
    scene.prey.x[0] = 3 * steps;
    playback.push(scene, roster, tick * TICK_MS);
    playback.advance((tick + 0.5) * TICK_MS);
    assert.ok(Math.abs(playback.pose.prey.x[0] - 5 * playback.pose.tick) < 0.01);
  }
  assert.ok(playback.pose.tick > 110);
});

Deno.test("Playback steadies a heading that comes from rounded positions", () => {
  const random = new Random(1);
  let worstRaw = 0;
  let worstShown = 0;
  for (let trial = 0; trial < 40; trial++) {
    const angle = random.between(-3, 3);
    const speed = trial % 2 === 0 ? 2 : 5;
    const round = (value) => Math.round(2 * value) / 2;
    const x = (tick) => round(speed * tick * Math.cos(angle));
    const y = (tick) => round(speed * tick * Math.sin(angle));
    const at = (tick) => {
      const [vx, vy] = [x(tick) - x(tick - 1), y(tick) - y(tick - 1)];
      worstRaw = Math.max(worstRaw, Math.abs(Math.atan2(vy, vx) - angle));
      return [{ id: 1, x: x(tick), y: y(tick), vx, vy }];
    };
    rig().run(120, 1, at, ({ tick, prey }) => {
      if (tick < 30) return;
      worstShown = Math.max(worstShown, Math.abs(Math.atan2(prey.vy[0], prey.vx[0]) - angle));
    });
  }
  assert.ok(worstRaw > 0.2, `rounding alone gave ${worstRaw} radians`);
  assert.ok(worstShown < 0.045, `${worstShown} radians were left`);
});

Deno.test("Playback steadies the heading of a body that crosses few grid steps between frames", () => {
  // The slowest chickens, and birds on a coarse level.
  for (const [grid, period, speed] of [[0.01, 3, 0.01], [0.4, 6, 1 / 3]]) {
    let worstRaw = 0;
    let worstShown = 0;
    for (let angle = -3; angle < 3; angle += 0.13) {
      const round = (tick, share) => grid * Math.round((speed * tick * share) / grid);
      const at = (tick) => {
        const [[x, vx], [y, vy]] = [Math.cos(angle), Math.sin(angle)].map((share) => {
          return [round(tick, share), (round(tick, share) - round(tick - period, share)) / period];
        });
        worstRaw = Math.max(worstRaw, Math.abs(Math.atan2(vy, vx) - angle));
        return [{ id: 1, x, y, vx, vy }];
      };
      rig({ levels: [{ grid }] }).run(180, period, at, ({ tick, prey }) => {
        if (tick < 60) return;
        worstShown = Math.max(worstShown, Math.abs(Math.atan2(prey.vy[0], prey.vx[0]) - angle));
      });
    }
    assert.ok(
      worstShown < 0.1 && worstShown < worstRaw / 2.5,
      `${worstShown} of ${worstRaw} radians`,
    );
  }
});

Deno.test("Playback follows a real turn within a few ticks", () => {
  const at = (tick) => [tick <= 30 ? { id: 1, x: 5 * tick, vx: 5 } : turned(tick)];
  const turned = (tick) => ({ id: 1, x: 150, y: 5 * (tick - 30), vy: 5 });
  let heading = 0;
  rig().run(42, 1, at, ({ prey }) => heading = Math.atan2(prey.vy[0], prey.vx[0]));
  assert.ok(Math.abs(heading - Math.PI / 2) < 0.06);
});

Deno.test("Playback fades a body in and out as it enters and leaves the stream", () => {
  for (const period of [1, 6]) {
    const at = (tick) => tick >= 60 && tick < 120 ? [{ id: 4, x: 5 * tick, vx: 5 }] : [];
    const alphas = [];
    rig().run(180, period, at, ({ tick, prey }) => {
      alphas.push(prey.count === 0 ? 0 : prey.alpha[0]);
      if (prey.count > 0) assert.ok(Math.abs(prey.x[0] - 5 * tick) < 0.01);
    });
    assert.deepEqual([alphas[0], Math.max(...alphas), alphas.at(-1)], [0, 1, 0]);
    alphas.slice(1).forEach((alpha, index) => assert.ok(Math.abs(alpha - alphas[index]) < 0.03));
  }
});

Deno.test("Playback shows a change to a paused arena at once", () => {
  const { playback, roster, send } = rig();
  roster.arena = { ...ARENA, paused: true };
  send(50, [{ id: 1, x: 10 }]);
  send(50, [{ id: 2, x: 20 }]);
  playback.advance(51 * TICK_MS);
  const { count, id, alpha } = playback.pose.prey;
  assert.deepEqual([count, id[0], alpha[0]], [1, 2, 1]);
});

Deno.test("Playback keeps a predator's owner until it has faded, though the roster is ahead", () => {
  const { roster, run } = rig();
  const at = (tick) => {
    if (tick < 30) roster.pieces.set(3, { owner: 8 });
    else roster.pieces.clear();
    return tick < 33 ? [{ id: 3, x: 0 }] : [];
  };
  const owners = new Set();
  run(60, 1, at, ({ predators }) => predators.count && owners.add(predators.owner[0]), "predators");
  assert.deepEqual([...owners], [8]);
});

Deno.test("Playback hands over each capture once, when its tick is shown", () => {
  const { scene, run } = rig();
  const at = (tick) => {
    if (tick % 20 === 10) scene.captures.add(CAPTURE, 1, 2, tick, 0);
    return [];
  };
  const shown = [];
  run(80, 1, at, ({ tick, captures }) => {
    for (let row = 0; row < captures.count; row++) shown.push([captures.x[row], Math.floor(tick)]);
  });
  assert.deepEqual(shown, [[10, 10], [30, 30], [50, 50], [70, 70]]);
});

Deno.test("Playback holds a bounded pool while nothing is drawn, then shows the present", () => {
  const { playback, send } = rig();
  const made = new Set();
  const tenMinutes = 36_000;
  for (let tick = 0; tick <= tenMinutes; tick++) {
    send(tick, [{ id: 1, x: 0 }]);
    made.add(playback.frames.at(-1).prey.x);
  }
  assert.equal(made.size, MAX_FRAMES);
  playback.advance(tenMinutes * TICK_MS);
  assert.ok(playback.pose.tick >= tenMinutes - 60);
});

Deno.test("Playback starts afresh in a new epoch", () => {
  const { playback, roster, send } = rig();
  send(500, [{ id: 1, x: 10 }]);
  roster.arena = { ...ARENA, epoch: "second" };
  send(501, [{ id: 1, x: 12 }]);
  playback.advance(501 * TICK_MS);
  assert.deepEqual([playback.frames.length, playback.pose.prey.x[0]], [1, 12]);
});
