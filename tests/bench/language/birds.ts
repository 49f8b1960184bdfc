/** The large flocking case of JuliaDynamics/ABMFrameworksComparison, beside flocc and Mesa. */
import { findProgram } from "../../../tools/programs.ts";
import { inOrder } from "../../support/flocks.ts";
import { answerOf, denoScript, pathOf } from "../processes.ts";
import { interleave, quantile } from "../report.ts";
import { fly, RULES } from "./sky.ts";

const STEPS = 100;
/** The flight is chaotic, so single and double precision agree for some steps only. */
const CHECK = { steps: 10, share: 0.9, within: 0.01 };

/** The Python that has Mesa, if any does. */
function findPython() {
  const python = Deno.env.get("HOIK_PYTHON") ?? findProgram("python3");
  const args = ["-c", "import mesa.experimental.continuous_space"];
  if (python && new Deno.Command(python, { args }).outputSync().success) return python;
  console.error(
    "Skipped Mesa, which no Python here has. Install it with\n" +
      "  micromamba create -p DIR -c conda-forge mesa\nand set HOIK_PYTHON to DIR/bin/python.",
  );
}

/** Throws unless a peer's birds, from our start, have flown to where ours have. */
function requireSameRules(peer, places) {
  const gap = (offset, size) => offset - size * Math.round(offset / size);
  const gaps = inOrder(fly(CHECK.steps).prey).map(({ x, y }, bird) =>
    Math.hypot(gap(x - places[bird][0], RULES.width), gap(y - places[bird][1], RULES.height))
  );
  const apart = quantile(gaps, CHECK.share);
  if (!(apart < CHECK.within)) throw new Error(`The birds of ${peer} are ${apart} from ours.`);
}

export const birds = {
  name: "birds",
  needsPeers: true,
  async run({ smoke }) {
    const order = {
      rules: RULES,
      birds: inOrder(fly(0).prey).map(({ x, y, vx, vy }) => [x, y, vx, vy]),
      steps: smoke ? 2 : STEPS,
      checkSteps: CHECK.steps,
      flights: smoke ? 1 : 100,
    };
    const python = findPython();
    const { ours, ...peers } = await interleave(smoke ? 1 : 5, {
      ours: () => answerOf(denoScript("language/our_birds.ts"), order),
      flocc: () => answerOf(denoScript("peers/flocc_birds.js"), order),
      ...python && { Mesa: () => answerOf([python, pathOf("peers/mesa_birds.py")], order) },
    });
    const times = (label, results) => ({ label, samples: results.map((r) => r.milliseconds) });
    return Object.entries(peers).map(([peer, results]) => {
      requireSameRules(peer, results[0].places);
      return {
        measure: `${RULES.prey} birds, ${STEPS} steps from a new world`,
        unit: "ms",
        ours: times("", ours),
        baseline: times(`${peer} ${results[0].version}`, results),
        targets: [{ on: "speedup", atLeast: { flocc: 300, Mesa: 600 }[peer] }],
      };
    });
  },
};
