import { rowsById } from "../../engine/agents.ts";
import { JumpTracker } from "../../engine/jumps.ts";
import type { ModelInfo } from "../../engine/model.ts";
import { type RunningWorld, velocityFactors } from "../../engine/velocity.ts";
import { lengthUnit } from "../units.ts";
import { axesOf, type Column, columnsIn, type Sink, type TableWriter } from "./table.ts";

const KINDS = [["prey", "prey"], ["predators", "predator"]] as const;
/** The channels that are lengths. The rest are ids, counts and shares. */
const LENGTHS = ["size", "aimX", "aimY"];
/** Text is handed on when it is this long, so that a huge flock's step is never one string. */
const PIECE_LENGTH = 1 << 16;

function channelsOf({ channels: { prey, predators } }: ModelInfo): string[] {
  return [...new Set([...prey, ...predators].map(({ name }) => name))];
}

export function trajectoryColumns(info: ModelInfo): Column[] {
  const [axes, length] = [axesOf(info.dimensions), lengthUnit(info)];
  return [
    ...columnsIn("", "kind", "id"),
    ...columnsIn(length, ...axes),
    ...columnsIn(`${length}/s`, ...axes.map((axis) => `v${axis}`)),
    ["jumped", ""],
    ...channelsOf(info).map((name): Column => [name, LENGTHS.includes(name) ? length : ""]),
  ];
}

/** A row for each prey and predator at each step that is kept. */
export class TrajectoryWriter implements TableWriter {
  readonly #jumps = new JumpTracker();
  #maxStep = 0;

  constructor(private readonly sink: Sink) {}

  start(world: RunningWorld, lead: string, kept: boolean): void {
    this.#maxStep = world.model.space(world.params).maxStep;
    this.#jumps.observe(world.simulation, this.#maxStep, false);
    if (kept) this.#write(world, lead);
  }

  step(world: RunningWorld, lead: string, kept: boolean): void {
    this.#jumps.observe(world.simulation, this.#maxStep, true);
    if (kept) this.#write(world, lead);
  }

  #write(world: RunningWorld, lead: string): void {
    const { info } = world.model;
    let text = "";
    for (const [layer, kind] of KINDS) {
      const agents = world.simulation[layer];
      const { id, x, y, z, vx, vy, vz, fields } = agents;
      const [factorOf, jumped] = [velocityFactors(world, layer), this.#jumps.jumped(layer)];
      const own = info.channels[layer].map(({ name }) => name);
      const channels = channelsOf(info).map((name) => own.includes(name) ? fields[name] : null);
      for (const row of rowsById(agents)) {
        const factor = factorOf(row);
        text += `${lead},${kind},${id[row]},${x[row]},${y[row]}${z ? `,${z[row]}` : ""},` +
          `${vx[row] * factor},${vy[row] * factor}${vz ? `,${vz[row] * factor}` : ""},` +
          (jumped.has(id[row]) ? 1 : 0);
        for (const channel of channels) text += channel ? `,${channel[row]}` : ",";
        text += "\n";
        if (text.length < PIECE_LENGTH) continue;
        this.sink(text);
        text = "";
      }
    }
    this.sink(text);
    this.#jumps.clear();
  }
}
