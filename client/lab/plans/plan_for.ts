/** Turns a design into the job that the command line would make of it. */
import { checkFlags, type Design } from "../design.ts";
import { evolvePlan } from "./evolve.ts";
import type { Plan } from "./plan.ts";
import { sweepPlan } from "./sweep.ts";

/** Throws an `InputError` for a design that the command line would refuse. */
export function planFor(design: Design): Plan {
  checkFlags(design);
  return design.kind === "sweep" ? sweepPlan(design) : evolvePlan(design);
}
