import type { Command } from "../../../shared/arena/commands.ts";
import type { Named } from "../../../shared/cup/host_edits.ts";
import type { ArenaSummary, NetworkStatus } from "../../../shared/protocol/api.ts";
import type { RunningArena } from "../../../shared/runtime/running_arena.ts";
import { summary } from "../../../shared/runtime/summary.ts";
import type { Access } from "../../access/access.ts";
import type { ArenaManager } from "../../arenas/arena_manager.ts";
import type { RemoteDirectory } from "../../directory.ts";
import type { Recordings } from "../../recordings/recordings.ts";
import type { Telemetry } from "../../telemetry.ts";
import { forgetReads } from "../read_cache.ts";

/** Opens the server to its networks, and closes it. */
export interface NetworkSwitch {
  status(): NetworkStatus;
  set(open: boolean): Promise<void>;
}

export interface RouteServices {
  readonly arenas: ArenaManager;
  readonly remote?: RemoteDirectory;
  readonly recordings: Recordings;
  readonly access: Access;
  readonly telemetry: Telemetry;
  /** Where other people can open the page. */
  addresses(): string[];
  readonly network: NetworkSwitch;
  /** Keeps a new host token for later starts. Absent if the token comes from elsewhere. */
  readonly saveToken?: (token: string) => Promise<void>;
}

/** Applies a host's command. Throws an `InputError` if the arena refuses it. */
export async function order(arena: RunningArena, command: Command): Promise<void> {
  await arena.command(command);
  forgetReads(arena);
}

/** Has `apply` change an arena's world or settings, in a way that its cup will not undo. */
export async function editing(
  { arenas }: Pick<RouteServices, "arenas">,
  id: string,
  named: Named,
  apply: () => Promise<unknown>,
): Promise<void> {
  await (arenas.get(id) ? arenas.cupIn(id).edit(named, apply) : apply());
}

/** An arena's summary with the pass and any failure, for the host's eyes only. */
export function hostSummary(
  arena: RunningArena,
  { access, arenas }: Pick<RouteServices, "access" | "arenas">,
): ArenaSummary {
  const [pass, failure] = [access.passFor(arena.labels), arenas.failureOf(arena.id)];
  return { ...summary(arena), pass, failure };
}
