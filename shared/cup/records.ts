/** What an arena's link keeps of its latest cup. None of it is in the arena's history. */
import { type RecordChanges, RecordTable } from "../arena/record_table.ts";
import type { CupLeader } from "../protocol/cup.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { CupPlaces } from "./places.ts";
import type { Changes, CupSettings, Twist } from "./twist.ts";

export const CUP_VERSION = 1;
/** Past this many players with points, a newcomer gets none until the next cup. */
export const MAX_ENTRANTS = 100_000;

export interface StoredBallot {
  readonly id: number;
  readonly closes: number;
  /** The model for which the options were drawn. */
  readonly model: string;
  readonly options: readonly Twist[];
  /** Null until it is decided. */
  readonly votes: readonly number[] | null;
}

export interface CupProgress {
  readonly version: typeof CUP_VERSION;
  readonly number: number;
  readonly rounds: number;
  readonly played: number;
  /** Whether the setting `cupRounds` began it. */
  readonly automatic: boolean;
  readonly phase: "round" | "ballot" | "podium" | "over";
  /** Whether the table holds the first half of a match, without its second. */
  readonly halfway: boolean;
  /** What it changes of the host's settings, for all its rounds. */
  readonly settings: CupSettings;
  readonly twist: Twist | null;
  /** Whether the arena is known to have these. Until then, `home` says what the host's world is. */
  readonly staged: boolean;
  /** After a reset, the players who must be back before the round starts. Otherwise 0. */
  readonly awaited: number;
  readonly ballot: StoredBallot | null;
  readonly sides: readonly number[] | null;
  readonly revision: number;
}

/** A player with points. The name is the last that the arena showed. */
export type Entrant = Omit<CupLeader, "rank">;

/** All that a cup has changed of the host's world at present. */
export function changesOf({ settings, twist, awaited }: CupProgress): Changes {
  const hold = awaited > 0 && { held: true };
  return { ...twist, settings: { ...settings, ...twist?.settings, ...hold } };
}

export class CupRecords {
  /** What has yet to be stored. */
  changes: RecordChanges = new Map();
  /** By their ids. */
  readonly entrants: RecordTable<Entrant>;
  readonly #progress: RecordTable<CupProgress>;
  readonly #home: RecordTable<Scenario>;

  /** A cup of another version is passed over, and the next one takes its place. */
  constructor(stored: Map<string, string> = new Map()) {
    this.entrants = new RecordTable("cup-entrant", this, stored);
    this.#progress = new RecordTable("cup", this, stored);
    this.#home = new RecordTable("cup-home", this, stored);
  }

  /** The latest cup, over or not. */
  get progress(): CupProgress | undefined {
    const progress = this.#progress.get(0);
    return progress?.version === CUP_VERSION ? progress : undefined;
  }

  /** The cup that is under way, if one is. */
  get current(): CupProgress | undefined {
    const { progress } = this;
    return progress?.phase === "over" ? undefined : progress;
  }

  /** The host's own world, as it was when the cup last changed it. */
  get home(): Scenario {
    return this.#home.get(0)!;
  }

  set home(scenario: Scenario) {
    this.#home.set([0], scenario);
  }

  amend(changes: Partial<CupProgress>): void {
    this.#progress.set([0], { ...this.progress!, ...changes });
  }

  /** The table in order. Of equals, whoever joined first is listed first. */
  places(): CupPlaces {
    const rows = this.entrants.all().sort((a, b) => b.points - a.points || a.player - b.player);
    return new CupPlaces({
      players: rows.map(({ player }) => player),
      points: rows.map(({ points }) => points),
      gained: rows.map(({ gained }) => gained),
    });
  }
}
