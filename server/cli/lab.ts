import { evolveCommand } from "./lab_evolve.ts";
import { fitCommand } from "./lab_fit.ts";
import { reproduceCommand } from "./lab_reproduce.ts";
import { sweepCommand } from "./lab_sweep.ts";

export const labCommands = {
  name: "lab",
  summary: "Reproduce the studies behind the models, or sweep, evolve or fit their parameters.",
  commands: [reproduceCommand, sweepCommand, evolveCommand, fitCommand],
};
