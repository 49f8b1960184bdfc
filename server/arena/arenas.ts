import type { Command, CommandOf } from "../../shared/arena/commands.ts";
import type { History } from "../../shared/arena/history.ts";
import { reportOf } from "../../shared/arena/results_report.ts";
import { InputError, quote } from "../../shared/engine/errors.ts";
import { findModel } from "../../shared/models/registry.ts";
import { changeParams } from "../../shared/models/setup.ts";
import type { ResultsReport } from "../../shared/protocol/api.ts";
import type { Failure } from "../../shared/protocol/messages.ts";
import { DEFAULT_LIMITS, type Limits } from "../../shared/rules/limits.ts";
import type { Scenario } from "../../shared/scenario/scenario.ts";
import { ARENA_WORKER } from "../files.ts";
import type { ArenaCard } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { Telemetry } from "../telemetry.ts";
import { shareThreads } from "../threads/budget.ts";
import type { ArenaStart } from "./calls.ts";
import * as capacity from "./capacity.ts";
import { MAIN, newCard, retiredCard } from "./cards.ts";
import { ArenaClosed, type ArenaFailure, type LiveArena } from "./live_arena.ts";
import { type Inheritance, type Relabelling, Slot, type SlotServices } from "./slot.ts";

export type { ArenaCard, ArenaStart };

const GRACE_MS = 5000;
const HANG_MS = 10_000;

export interface ArenasOptions {
  /** For all the arenas together. @default 1 */
  readonly threads?: number;
  readonly bundle?: number;
  /** For those limits that a scenario does not name. */
  readonly limits?: Limits;
  /** @default 32 */
  readonly maxArenas?: number;
  /** In all the arenas together. @default 1000000 */
  readonly maxAgents?: number;
  /** How long an arena goes on with nobody watching, in milliseconds. @default 5000 */
  readonly graceMs?: number;
  /** How long one tick may take before the arena counts as hung. @default 10000 */
  readonly hangMs?: number;
  /** The entry point of an arena's worker, if it is not the usual one. */
  readonly worker?: URL;
}

/** How `main` came to be at this start. */
export interface MainOutcome {
  readonly resumed: boolean;
  /** The id under which the last `main` is kept, if it gave way to a new one. */
  readonly retired: string | null;
}

interface Addition {
  readonly launch?: string | null;
  /** How many agents it claims of the server's limit. */
  readonly agents?: number;
  readonly paused?: boolean;
  readonly inherited?: Inheritance;
}

/** Keeps ids apart among several servers, and tells them of this one's arenas. */
export interface Registry {
  /** Throws an `InputError` if another server has the id. */
  claim(id: string): Promise<void>;
  release(id: string): Promise<void>;
  changed(): void;
}

/** The arenas of one server. Every change is durable before its promise resolves. */
export class Arenas {
  registry: Registry | null = null;
  /** Every change of a card goes through this, since an arena's recordings follow its card. */
  relabelling: Relabelling = (_, commit) => commit();
  readonly #slots = new Map<string, Slot>();
  readonly #options: ArenasOptions;
  readonly #services: SlotServices;
  #closing: Promise<void> | null = null;

  /** Closing the arenas closes the store. */
  constructor(store: Store, telemetry: Telemetry, options: ArenasOptions) {
    const { bundle, worker = ARENA_WORKER, limits = DEFAULT_LIMITS } = options;
    const { graceMs = GRACE_MS, hangMs = HANG_MS, threads = 1 } = options;
    this.#options = options;
    this.#services = {
      ...{ store, telemetry, bundle, worker, limits, graceMs, hangMs, threads },
      vet: (slot, command) => this.#vet(slot, command),
      relabelling: (card, commit) => this.relabelling(card, commit),
      onTurn: () => {
        this.#shareThreads();
        this.registry?.changed();
      },
    };
  }

  /** Why changes are refused at present, as a sentence. Null while the disk is well. */
  get storageTrouble(): string | null {
    return this.#services.store.trouble;
  }

  /**
   * Brings back every stored arena, whatever the limits are now, and sees that there is a `main`.
   *
   * @param start What a new `main` starts from.
   * @param launch Stands for the flags that chose it. A stored `main` of others gives way, as does
   *   one that cannot run. The new one has its card, its door and its results.
   */
  async open(start: ArenaStart, launch: string | null): Promise<MainOutcome> {
    const { store } = this.#services;
    for (const stored of await store.call("list")) {
      this.#slots.set(stored.card.id, new Slot(stored, this.#services));
    }
    const last = this.#slots.get(MAIN);
    const outdated = last !== undefined && launch !== null && launch !== last.launch;
    if (last === undefined || outdated) this.#checkAgents(capacity.admit(start), 0);
    await Promise.all([...this.#slots.values()].map((slot) => slot.restore()));
    if (last?.live && !outdated) return { resumed: true, retired: null };
    if (last !== undefined) {
      return { resumed: false, retired: await this.#replace(last, start, launch) };
    }
    const deleted = await store.call("deletedMain");
    const inherited = deleted ? { people: { door: deleted.door, players: [] } } : undefined;
    await this.#add(start, deleted?.card ?? newCard({ id: MAIN }, () => false), {
      launch,
      inherited,
    });
    return { resumed: false, retired: null };
  }

  get(id: string): LiveArena | undefined {
    return this.#slots.get(id)?.live ?? undefined;
  }

  /** Whether an id is in use, also by an arena that is starting or cannot run. */
  has(id: string): boolean {
    return this.#slots.has(id);
  }

  /** Those that run or sleep: `main`, then the oldest first. */
  list(): LiveArena[] {
    const arenas = [...this.#slots.values()].flatMap(({ live }) => live ?? []);
    return arenas.sort((a, b) => Number(b.id === MAIN) - Number(a.id === MAIN));
  }

  /** The cards of all, whether or not they can run. */
  cards(): ArenaCard[] {
    return [...this.#slots.values()].map(({ card }) => card);
  }

  /** Those that are stored but cannot run. They can be reset or deleted. */
  broken(): { card: ArenaCard; failure: ArenaFailure }[] {
    return [...this.#slots.values()]
      .flatMap(({ live, card, failure }) => live === null && failure ? [{ card, failure }] : []);
  }

  /** Starts an arena. Throws an `InputError` if it is too heavy, or one too many. */
  async create(
    start: ArenaStart,
    card: Partial<ArenaCard> = {},
    { paused }: { paused?: boolean } = {},
  ): Promise<LiveArena> {
    if (this.#closing !== null) throw new ArenaClosed("The server is stopping.");
    const agents = capacity.admit(start);
    const full = newCard(card, (id) => this.has(id));
    const { maxArenas = capacity.DEFAULT_MAX_ARENAS } = this.#options;
    if (this.#slots.size >= maxArenas) {
      throw new InputError(
        `This server already has its ${maxArenas} arenas. Delete one, or raise --max-arenas.`,
        "too_many_arenas",
      );
    }
    this.#checkAgents(agents, this.#agentsBeside(null));
    return await this.#add(start, full, { agents, paused });
  }

  /** Changes an arena's card, and in the same transaction whatever a command changes. */
  async relabel(
    id: string,
    changes: Partial<ArenaCard>,
    command: CommandOf<"configure"> = { type: "configure" },
  ): Promise<void> {
    await this.#find(id).relabel(changes, command);
    this.registry?.changed();
  }

  /** Gives an arena a new world and a new history. Resolves to the run that replaces the last. */
  async reset(id: string, scenario: Scenario): Promise<LiveArena> {
    const slot = this.#find(id);
    const agents = capacity.admit({ scenario });
    this.#checkGrowth(slot, agents);
    slot.claimed = agents;
    return await slot.reset(scenario).finally(() => slot.claimed = 0);
  }

  async delete(id: string): Promise<void> {
    await this.#find(id).delete();
    this.#slots.delete(id);
    this.#services.telemetry.forget(id);
    this.#services.onTurn();
    await this.registry?.release(id);
  }

  /** An arena's players, and the latest of its rounds before a number. */
  async results(id: string, before: number): Promise<ResultsReport> {
    const slot = this.#find(id);
    const { store } = this.#services;
    const rounds = await store.call("rounds", slot.key, before);
    const players = await slot.live?.ask({ type: "records" }) ??
      (await store.call("people", slot.key)).players;
    return reportOf(players, rounds);
  }

  /** The ticks that an arena's history covers. */
  async span(id: string): Promise<{ from: number; to: number }> {
    const slot = this.#find(id);
    const to = slot.live?.fanout.tick ?? 0;
    return { from: Math.min(to, await this.#services.store.call("firstTick", slot.key)), to };
  }

  /** From the last checkpoint at or before `from`, or the first there is, up to `to` or now. */
  async history(id: string, from = 0, to = Infinity): Promise<History> {
    const { key, live } = this.#find(id);
    const end = Math.min(to, live?.fanout.tick ?? 0);
    return await this.#services.store.call("history", key, from, end);
  }

  /** Stops every arena with a last checkpoint. Guests are told to come back. */
  close(): Promise<void> {
    return this.#closing ??= Promise.all([...this.#slots.values()].map((slot) => slot.close()))
      .then(() => this.#services.store.close());
  }

  #find(id: string): Slot {
    const slot = this.#slots.get(id);
    if (slot === undefined) throw new ArenaClosed(`There is no arena ${quote(id)}.`);
    return slot;
  }

  async #add(
    start: ArenaStart,
    card: ArenaCard,
    { launch = null, agents = 0, paused, inherited }: Addition,
  ): Promise<LiveArena> {
    const slot = new Slot({ key: 0, card, launch }, this.#services);
    this.#slots.set(card.id, slot);
    slot.claimed = agents;
    try {
      if (this.registry !== null) await this.registry.claim(card.id);
      return await slot.begin(start, paused, inherited);
    } catch (error) {
      this.#slots.delete(card.id);
      await this.registry?.release(card.id);
      throw error;
    } finally {
      slot.claimed = 0;
    }
  }

  /** Starts a new `main`, and returns the id under which the last is kept, paused. */
  async #replace(last: Slot, start: ArenaStart, launch: string | null): Promise<string> {
    const { key, card, live } = last;
    const retired = retiredCard(card, (id) => this.has(id));
    await last.close();
    const people = await this.#services.store.call("people", key);
    await this.#add(start, card, { launch, inherited: { people, from: { key, retired } } });
    const kept = new Slot({ key, card: retired, launch: last.launch }, this.#services);
    this.#slots.set(retired.id, kept);
    if (live === null) kept.failure = last.failure;
    else await kept.restore();
    return retired.id;
  }

  #agentsOf({ live, claimed }: Slot): number {
    return Math.max(claimed, live === null ? 0 : capacity.agentsIn(live.fanout.roster.arena));
  }

  #agentsBeside(one: Slot | null): number {
    const others = [...this.#slots.values()].filter((slot) => slot !== one);
    return others.reduce((sum, slot) => sum + this.#agentsOf(slot), 0);
  }

  #checkAgents(agents: number, others: number): void {
    capacity.checkAgents(agents, others, this.#options.maxAgents ?? capacity.DEFAULT_MAX_AGENTS);
  }

  /** A server over its limit, since that was lowered, still lets an arena stay as large as it is. */
  #checkGrowth(slot: Slot, agents: number): void {
    if (agents > this.#agentsOf(slot)) this.#checkAgents(agents, this.#agentsBeside(slot));
  }

  #vet(slot: Slot, command: Command): Failure | null {
    if (command.type !== "configure" || !command.params) return null;
    const { model, params } = slot.live!.fanout.roster.arena;
    try {
      const changed = changeParams(findModel(model), params, command.params);
      this.#checkGrowth(slot, capacity.agentsIn({ model, params: changed }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Any other fault is for the arena to judge, since earlier commands may be on their way.
      const { reason, message } = error;
      if (reason === "too_many_agents") return { type: "error", reason, message };
    }
    return null;
  }

  #shareThreads(): void {
    const arenas = this.list().filter(({ asleep }) => !asleep);
    const loads = arenas.map(({ fanout }) => capacity.workIn(fanout.roster.arena));
    const counts = shareThreads(this.#services.threads, loads);
    arenas.forEach((arena, i) => arena.setThreads(counts[i]));
  }
}
