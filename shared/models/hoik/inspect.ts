import { type Agents, rowOf } from "../../engine/agents.ts";
import type { AgentKind, Inspection } from "../../engine/model.ts";
import { ALIGNMENT_DIVISOR, COHESION_DIVISOR, edgeNudge } from "./motion.ts";
import type { World } from "./world.ts";

const LISTED_NEIGHBOURS = 64;

/** Another agent, as seen from the inspected one. */
interface Sighting {
  id: number;
  dx: number;
  dy: number;
  distance: number;
  vx: number;
  vy: number;
}

interface Self {
  x: number;
  y: number;
  vx: number;
  vy: number;
  /** Everyone else in a population within a radius. */
  sees(others: Agents, radius: number): Sighting[];
}

type Force = Inspection["forces"][number];

function selfOf(agents: Agents, row: number): Self {
  const x = agents.x[row];
  const y = agents.y[row];
  const sees = (others: Agents, radius: number): Sighting[] => {
    const seen: Sighting[] = [];
    for (let other = 0; other < others.count; other++) {
      const dx = others.x[other] - x;
      const dy = others.y[other] - y;
      if (dx * dx + dy * dy >= radius * radius || (others === agents && other === row)) continue;
      const distance = Math.sqrt(dx * dx + dy * dy);
      const { id, vx, vy } = others;
      seen.push({ id: id[other], dx, dy, distance, vx: vx[other], vy: vy[other] });
    }
    return seen;
  };
  return { x, y, vx: agents.vx[row], vy: agents.vy[row], sees };
}

/** `weight` times the sum of the offsets, each scaled by `scale`. */
function sum(rule: string, weight: number, seen: Sighting[], scale = (_: Sighting) => 1): Force {
  let x = 0;
  let y = 0;
  for (const other of seen) {
    x += other.dx * scale(other);
    y += other.dy * scale(other);
  }
  return { rule, x: weight * x + 0, y: weight * y + 0 };
}

function unit({ distance }: Sighting): number {
  return distance > 0 ? 1 / distance : 0;
}

function alignment(weight: number, self: Self, n: number, sumVx: number, sumVy: number): Force {
  if (n < 2) return { rule: "alignment", x: 0, y: 0 };
  return {
    rule: "alignment",
    x: (weight * (sumVx / (n - 1) - self.vx)) / ALIGNMENT_DIVISOR,
    y: (weight * (sumVy / (n - 1) - self.vy)) / ALIGNMENT_DIVISOR,
  };
}

function total(values: ArrayLike<number>, count: number): number {
  let result = 0;
  for (let i = 0; i < count; i++) result += values[i];
  return result;
}

type Reasons = { radius: number; prey: Sighting[]; predators: Sighting[]; forces: Force[] };

function preyReasons({ params, hoiks, obstacles }: World, prey: Agents, self: Self): Reasons {
  const radius = params.preyVision;
  const flock = self.sees(prey, radius);
  const predators = self.sees(hoiks, radius);
  const n = flock.length;
  const sumVx = total(flock.map(({ vx }) => vx), n);
  const sumVy = total(flock.map(({ vy }) => vy), n);
  const forces = [
    sum("cohesion", params.cohesion, flock, () => 1 / n / COHESION_DIVISOR),
    sum("separation", -params.separation, self.sees(prey, params.separationRange)),
    alignment(params.alignment, self, n, sumVx, sumVy),
    sum("flight", -params.avoidance, predators, unit),
    sum("obstacles", -params.avoidance, self.sees(obstacles, radius), unit),
  ];
  return { radius, prey: flock, predators, forces };
}

function hoikReasons({ params, hoiks, obstacles }: World, prey: Agents, self: Self): Reasons {
  const radius = params.predatorVision;
  const seen = self.sees(prey, radius).sort((a, b) => a.distance - b.distance || a.id - b.id);
  const rivals = self.sees(hoiks, params.predatorSeparationRange);
  const n = prey.count;
  const forces = [
    sum("pursuit", params.pursuit, seen.slice(0, 1), unit),
    sum("separation", -params.predatorSeparation, rivals),
    alignment(params.predatorAlignment, self, n, total(prey.vx, n), total(prey.vy, n)),
    sum("obstacles", -params.predatorAvoidance, self.sees(obstacles, radius), unit),
  ];
  return { radius, prey: seen, predators: rivals, forces };
}

/** The steering that an agent would take from the world as it stands. */
export function inspect(
  world: World,
  prey: Agents,
  kind: AgentKind,
  id: number,
): Inspection | null {
  const agents = kind === "prey" ? prey : world.hoiks;
  const row = rowOf(agents, id);
  if (row < 0) return null;
  const { params } = world;
  const self = selfOf(agents, row);
  const { x, y } = self;
  const reasons = (kind === "prey" ? preyReasons : hoikReasons)(world, prey, self);
  const ids = (seen: Sighting[]) => seen.slice(0, LISTED_NEIGHBOURS).map((other) => other.id);
  return {
    x,
    y,
    vision: { radius: reasons.radius, angle: 2 * Math.PI },
    neighbours: { prey: ids(reasons.prey), predators: ids(reasons.predators) },
    neighbourCount: reasons.prey.length + reasons.predators.length,
    forces: [...reasons.forces, {
      rule: "edge",
      x: edgeNudge(params, x, params.width),
      y: edgeNudge(params, y, params.height),
    }],
  };
}
