import type { History } from "../arena/history.ts";
import type { PlayerRecord, RoundRecord } from "../arena/results.ts";
import type { Journal, JournalBatch, JournalEntry, JournalListener } from "./journal.ts";
import type { People, SavedCheckpoint } from "./journal.ts";

/** Past this many bytes of checkpoints, the oldest history goes. */
export const MEMORY_JOURNAL_BYTES: number = 32 << 20;
/** Past this many rounds, the oldest goes. */
const MAX_ROUNDS = 1000;

/** Keeps an arena for as long as its page or test lasts. A batch is safe as soon as it is given. */
export class MemoryJournal implements Journal {
  /** Numbered through all the arena's worlds. */
  rounds: RoundRecord[] = [];
  #checkpoints: SavedCheckpoint[] = [];
  #entries: JournalEntry[] = [];
  #door: People["door"] = null;
  readonly #players = new Map<number, PlayerRecord>();
  #listener: JournalListener | null = null;

  get people(): People {
    return { door: this.#door, players: [...this.#players.values()] };
  }

  /** The checkpoints of the present world that it still has, oldest first. */
  get checkpoints(): readonly SavedCheckpoint[] {
    return this.#checkpoints;
  }

  listen(listener: JournalListener): () => void {
    this.#listener = listener;
    return () => this.#listener === listener && (this.#listener = null);
  }

  append({ entries, checkpoint, results, door }: JournalBatch): void {
    for (const entry of entries) this.#entries.push(entry);
    if (checkpoint !== undefined) this.#keep(checkpoint);
    this.#door = door ?? this.#door;
    if (results?.erased) {
      this.#players.clear();
      this.rounds = [];
    }
    for (const [id, record] of results?.players ?? []) {
      if (record === null) this.#players.delete(id);
      else this.#players.set(id, record);
    }
    for (const round of results?.rounds ?? []) {
      const number = (this.rounds.at(-1)?.number ?? 0) + 1;
      this.rounds = [...this.rounds, { ...round, number }].slice(-MAX_ROUNDS);
    }
    if (entries.length > 0) this.#listener?.durable(entries.at(-1)!.number + 1);
  }

  /** All that it has of the present world, up to a tick that the arena has reached. */
  history(end: number): History {
    const checkpoints = this.#checkpoints.filter(({ tick }) => tick <= end);
    const entries = this.#entries.filter(({ tick }) => tick <= end);
    const commands = entries.map(({ number: _, ...entry }) => entry);
    return { checkpoints: checkpoints.map(({ bytes }) => bytes), commands, end };
  }

  #keep(checkpoint: SavedCheckpoint): void {
    if (checkpoint.fresh) [this.#checkpoints, this.#entries] = [[], []];
    const kept = this.#checkpoints;
    kept.push(checkpoint);
    let bytes = kept.reduce((sum, { bytes }) => sum + bytes.length, 0);
    while (kept.length > 1 && bytes > MEMORY_JOURNAL_BYTES) bytes -= kept.shift()!.bytes.length;
    this.#entries = this.#entries.filter(({ number }) => number >= kept[0].commands);
  }
}
