/** Runs one point of a curve, slowly enough to watch. It keeps the models out of the page. */
import { Tally } from "../../shared/engine/tally.ts";
import { modelOf } from "../../shared/models/registry.ts";
import { resolveSetup } from "../../shared/models/setup.ts";
import type { Curve } from "../../shared/protocol/lesson.ts";
import { type Rpc, serve } from "../../shared/runtime/rpc.ts";

const FRAMES = 240;
const FRAME_MS = 33;
const MOST_DRAWN = 1500;

export interface PointFrame {
  readonly share: number;
  /** Its height over its width. */
  readonly aspect: number;
  /** For each prey: x and y as shares of the width, and its heading. */
  readonly prey: Float32Array;
}

export interface PointWorker {
  /** Gives what `hoik run` would, with the curve's steps and burn-in. */
  run(curve: Curve, value: number, seed: number): Promise<number>;
}

const page: Rpc<{ show(frame: PointFrame): void }> = serve(
  self,
  {
    async run({ world, vary, measure, steps, burnIn }, value, seed) {
      const { params } = resolveSetup({ ...world, params: { ...world.params, [vary]: value } });
      const model = modelOf(world);
      const [simulation, tally] = [model.create(params, seed), new Tally([measure])];
      const { width, height } = model.space(params);
      for (let frame = 1, step = 0; frame <= FRAMES; frame++) {
        const due = performance.now() + FRAME_MS;
        while (step < (steps * frame) / FRAMES) {
          simulation.step();
          if (++step > burnIn) simulation.measure(tally);
        }
        const { count, x, y, vx, vy } = simulation.prey;
        const prey = new Float32Array(3 * Math.min(count, MOST_DRAWN));
        for (let at = 0; 3 * at < prey.length; at++) {
          const row = Math.floor((3 * at * count) / prey.length);
          prey.set([x[row] / width, y[row] / width, Math.atan2(vy[row], vx[row])], 3 * at);
        }
        page.notify("show", { share: frame / FRAMES, aspect: height / width, prey });
        await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
      }
      const result = tally.means()[measure];
      if (result === null) throw new Error(`There was no "${measure}" to measure in this run.`);
      return result;
    },
  } satisfies PointWorker,
);
