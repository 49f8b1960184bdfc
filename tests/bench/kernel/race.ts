import { fileURLToPath } from "node:url";
import { interleave } from "../report.ts";

const CONTENDER = fileURLToPath(new URL("./contender.ts", import.meta.url));

async function measure(order) {
  const args = ["run", "-A", "--quiet", CONTENDER, JSON.stringify(order)];
  const { success, stdout } = await new Deno.Command(Deno.execPath(), {
    args,
    stderr: "inherit",
  })
    .output();
  if (!success) {
    throw new Error(`This contender failed: ${JSON.stringify(order)}`);
  }
  return JSON.parse(new TextDecoder().decode(stdout));
}

/** Runs each order in turn, several times over, and returns each one's results. */
export function race(smoke, orders, rounds = 5) {
  const contenders = Object.entries(orders).map(([name, order]) => [
    name,
    () => measure(smoke ? { ...order, warmUp: 1, steps: 2 } : order),
  ]);
  return interleave(smoke ? 1 : rounds, Object.fromEntries(contenders));
}

/** The results' microseconds per step, times `scale`, as a series. */
export function times(label, results, scale = 1) {
  return {
    label,
    samples: results.map(({ microseconds }) => microseconds * scale),
  };
}
