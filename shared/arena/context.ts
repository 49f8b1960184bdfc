import type { AgentKind, Model, Simulation } from "../engine/model.ts";
import type { Params } from "../engine/params.ts";
import type { Limits } from "../rules/limits.ts";
import type { Settings } from "../rules/settings.ts";
import type { Members } from "./members.ts";
import type { Pieces } from "./pieces.ts";
import type { Rounds } from "./rounds.ts";

/** What an arena's game and its rules of placing see of it. */
export interface ArenaContext {
  readonly model: Model;
  readonly params: Params;
  readonly settings: Settings;
  readonly limits: Limits;
  readonly seed: number;
  readonly tick: number;
  readonly paused: boolean;
  readonly simulation: Simulation;
  readonly members: Members;
  readonly pieces: Pieces;
  readonly rounds: Rounds;
  readonly controls: { isSteered(kind: AgentKind, id: number): boolean };
}
