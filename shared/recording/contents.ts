/** Walks through a file once, checks every record, and keeps what is needed to seek in it. */
import { LAYERS, type ModelInfo } from "../engine/model.ts";
import type { ArenaInfo } from "../protocol/messages.ts";
import {
  checkPreamble,
  checkSize,
  type FileRecord,
  KIND,
  PREAMBLE_BYTES,
  readRecord,
  unpackPayload,
  unplayable,
} from "./format.ts";
import {
  HASH_BYTES,
  type Header,
  isFrame,
  type Mark,
  readState,
  type Reel,
  type SavedState,
} from "./records.ts";
import { isHeader, isReel } from "./shapes.ts";

/** An hour's recording has under 10,000. */
const MAX_RECORDS = 100_000;
/** Marks are held decoded, so those past this many are left out. */
export const MAX_MARKS = 250_000;
/** Edits may bring ever new metrics and channels. The tables have the first so many of each. */
const MAX_COLUMNS = 256;

export type Problem = "truncated" | "damaged";

export interface ReelLocation {
  readonly tick: number;
  /** Whether playing can start here. */
  readonly key: boolean;
  readonly hashes: Uint8Array;
  readonly payload: Uint8Array;
}

/** What the tables need a column for, through all the edits of a model file. */
export interface Columns {
  readonly metrics: Set<string>;
  readonly channels: Set<string>;
  /** Whether the world is 3-D at any time. */
  depth: boolean;
}

export interface Contents {
  readonly header: Header;
  readonly arena: ArenaInfo;
  readonly to: number;
  readonly problem: Problem | null;
  readonly marks: readonly Mark[];
  readonly checkpoints: readonly SavedState[];
  readonly reels: readonly ReelLocation[];
  /** The ticks at which an edit of the model file is announced, and the reels that do it. */
  readonly edits: readonly { readonly tick: number; readonly reel: number }[];
  readonly columns: Columns;
}

/** What a decoder sizes its arrays by, and so may change only with an edit of a model file. */
function layoutOf({ channels, levels, space }: ArenaInfo): string {
  const names = LAYERS.map((layer) => channels[layer].map(({ name }) => name));
  return JSON.stringify([names, levels.length, space.depth > 0]);
}

function rises(ticks: readonly number[], first: number, last: number): boolean {
  return ticks.every((tick, index) => tick >= (ticks[index - 1] ?? first) && tick <= last);
}

function addNames(names: Set<string>, named: readonly { readonly name: string }[]): void {
  for (const { name } of named) if (names.size < MAX_COLUMNS) names.add(name);
}

class ContentsBuilder {
  arena: ArenaInfo | null = null;
  to: number;
  readonly marks: Mark[] = [];
  readonly checkpoints: SavedState[] = [];
  readonly reels: ReelLocation[] = [];
  readonly edits: Contents["edits"][number][] = [];
  readonly columns: Columns = { metrics: new Set(), channels: new Set(), depth: false };
  #lastFrame = -1;

  constructor(readonly header: Header) {
    this.to = header.from - 1;
    this.#addMetrics(header.model);
  }

  /** Returns false for a record that does not follow on from those before. */
  take({ kind, payload }: FileRecord): boolean {
    if (kind === KIND.checkpoint) {
      const state = readState(payload);
      if (state?.tick !== this.to || this.arena === null) return false;
      this.checkpoints.push(state);
    } else if (kind === KIND.reel) {
      const reel = unpackPayload(payload);
      if (!isReel(reel) || !this.#follows(reel)) return false;
      const first = reel.messages[0]?.[1];
      const key = first !== undefined && !isFrame(first) && first.type === "sync";
      const arena = this.arena ?? (key ? first.arena : null);
      if (arena === null || !this.#decodable(reel, arena, key)) return false;
      this.arena = arena;
      this.#survey(reel);
      this.reels.push({ tick: reel.tick, key, hashes: reel.hashes, payload });
      this.to += reel.hashes.length / HASH_BYTES;
      for (const mark of reel.marks) if (this.marks.length < MAX_MARKS) this.marks.push(mark);
    }
    return kind !== KIND.header;
  }

  #addMetrics({ metrics }: ModelInfo): void {
    addNames(this.columns.metrics, metrics.filter(({ live }) => live));
  }

  /** Notes a reel's edits, and the columns that it needs. */
  #survey({ messages }: Reel): void {
    for (const [tick, message] of messages) {
      if (isFrame(message) || message.type === "metrics" || message.arena === undefined) continue;
      const { channels, space } = message.arena;
      addNames(this.columns.channels, LAYERS.flatMap((layer) => channels[layer]));
      this.columns.depth ||= space.depth > 0;
      if (message.type !== "update" || message.file === undefined) continue;
      this.edits.push({ tick, reel: this.reels.length });
      this.#addMetrics(message.file.info);
    }
  }

  #follows({ tick, hashes, messages, commands, marks }: Reel): boolean {
    // A tick with very many commands spills over: it may start in one reel and end in a later one.
    const next = tick + hashes.length / HASH_BYTES;
    return tick === this.to + 1 && next <= this.header.to + 1 &&
      rises(messages.map(([at]) => at), tick, next) &&
      rises(commands.map((entry) => entry.tick), tick, next) &&
      rises(marks.map((mark) => mark.tick), this.marks.at(-1)?.tick ?? this.header.from, next);
  }

  #decodable({ tick, messages }: Reel, arena: ArenaInfo, key: boolean): boolean {
    if (this.header.level >= arena.levels.length) return false;
    if (key && messages.find(([, message]) => isFrame(message))?.[0] !== tick) return false;
    return messages.every(([at, message]) => {
      if (!isFrame(message)) {
        if (message.type === "metrics" || message.arena === undefined) return true;
        return this.header.source !== undefined || layoutOf(message.arena) === layoutOf(arena);
      }
      const later = at > this.#lastFrame;
      this.#lastFrame = at;
      return later && message[0] === at;
    });
  }
}

export function readContents(bytes: Uint8Array): Contents {
  checkPreamble(bytes);
  checkSize(bytes.length);
  const first = readRecord(bytes, PREAMBLE_BYTES);
  if (typeof first === "string") throw unplayable(first);
  const header = unpackPayload(first.payload);
  if (first.kind !== KIND.header || !isHeader(header)) throw unplayable("damaged");

  const gatherer = new ContentsBuilder(header);
  const walk = (): Problem | null => {
    for (let at = first.end, count = 0; count < MAX_RECORDS; count++) {
      const record = readRecord(bytes, at);
      if (typeof record === "string") return record;
      if (record.kind === KIND.end) return gatherer.to === header.to ? null : "damaged";
      if (!gatherer.take(record)) break;
      at = record.end;
    }
    return "damaged";
  };
  const problem = walk();
  const { arena, to, checkpoints, reels, edits, columns } = gatherer;
  if (arena === null || to < header.from) throw unplayable(problem ?? "damaged");
  const marks = gatherer.marks.filter(({ tick }) => tick <= to);
  return { header, arena, to, problem, marks, checkpoints, reels, edits, columns };
}
