import type { Arena } from "../arena/arena.ts";
import { encodeCheckpoint } from "../arena/checkpoint.ts";
import { listPeople } from "../arena/people.ts";
import { originOf, scenarioOf } from "../arena/scenarios.ts";
import type { Agents } from "../engine/agents.ts";
import { InputError } from "../engine/errors.ts";
import { centroidOf } from "../engine/flocking/geometry.ts";
import type { ModelLibrary } from "../engine/model.ts";
import { hashSnapshot } from "../engine/snapshot.ts";
import type { PieceState } from "../engine/state.ts";
import { Vector } from "../engine/vector.ts";
import { listPieces } from "../engine/velocity.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { writeScenario } from "../scenario/write.ts";
import type { Read, Replies, Reply, StateReply } from "./calls.ts";
import type { CommandJournal } from "./command_journal.ts";
import { thumbnailOf } from "./thumbnail.ts";

function copyPositions({ count, id, x, y, z }: Agents): Agents {
  const none = new Float32Array(0);
  const place = { x: x.slice(0, count), y: y.slice(0, count), z: z?.slice(0, count) };
  return { count, id: id.slice(0, count), ...place, vx: none, vy: none, fields: {} };
}

/** Predators that have yet to hatch. In 3-D they wait at the flock's height, where they will enter. */
function listEggs({ eggs, model, params, simulation }: Arena): PieceState[] {
  if (eggs.length === 0) return [];
  const space = model.space(params);
  const size = model.look(params).predatorRadius;
  const height: Record<string, number> = space.depth > 0
    ? { z: centroidOf(new Vector(), space, simulation.prey).z, vz: 0 }
    : {};
  return eggs.map(({ id, x, y }) => ({ id, x, y, vx: 0, vy: 0, ...height, size, hatching: true }));
}

function readState(arena: Arena): StateReply {
  const { tick, simulation, pieces } = arena;
  const owned = (body: PieceState): PieceState => ({
    ...body,
    owner: pieces.get(body.id)?.owner ?? null,
  });
  const predators: PieceState[] = [
    ...listPieces(arena, "predators").map((body) => ({ ...body, hatching: false })),
    ...listEggs(arena),
  ];
  return {
    tick,
    steps: simulation.steps,
    hash: hashSnapshot(simulation.snapshot()),
    prey: copyPositions(simulation.prey),
    predators: predators.map(owned),
    obstacles: listPieces(arena, "obstacles").map(owned),
  };
}

function readSuccessor(
  arena: Arena,
  models: ModelLibrary,
  scenario: Scenario,
): Replies["successor"] {
  try {
    return encodeCheckpoint(arena.successor(models.find(scenario), scenario).checkpoint());
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { type: "error", reason: error.reason, message: error.message };
  }
}

/** Answers a question about an arena. */
export function answerRead(
  arena: Arena,
  journal: CommandJournal,
  models: ModelLibrary,
  read: Read,
): Reply {
  switch (read.type) {
    case "state":
      return readState(arena);
    case "inspect": {
      const { kind, id } = read;
      const agent = arena.simulation.inspect(kind, id);
      return { type: "inspection", kind, id, tick: arena.tick, agent };
    }
    case "checkpoint":
      return encodeCheckpoint(arena.checkpoint());
    case "scenario":
      return writeScenario(scenarioOf(arena, read.withState));
    case "origin":
      return originOf(arena);
    case "successor":
      return readSuccessor(arena, models, read.scenario);
    case "thumbnail":
      return thumbnailOf(arena);
    case "bans":
      return arena.bans;
    case "people":
      return listPeople(arena, read.query);
    case "records":
      return journal.results.list();
    case "flush":
      journal.markNow();
      return arena.tick;
  }
}
