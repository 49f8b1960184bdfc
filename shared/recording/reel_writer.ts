import type { LoggedCommand } from "../arena/commands.ts";
import { concat } from "../protocol/frame_message.ts";
import { pack } from "../protocol/pack.ts";
import { KIND, packRecord, preamble, writeRecord } from "./format.ts";
import {
  hashToBytes,
  type Header,
  type Mark,
  type Message,
  type Reel,
  type SavedState,
  type TimedMessage,
  writeState,
} from "./records.ts";

/** A file that is cut short loses at most this many whole ticks before the cut. */
const REEL_TICKS = 30;
/** A reel ends once it has this many bytes, so that it stays far below the limit on a record. */
const REEL_BYTES = 256 * 1024;

/** Lays a recording's parts out as records. Give it each tick's messages, commands, then hash. */
export class ReelWriter {
  /** The size so far of the reels, and of the checkpoints. */
  reelBytes = 0;
  checkpointBytes = 0;
  readonly #records: Uint8Array[];
  #tick: number;
  readonly #messages: TimedMessage[] = [];
  readonly #commands: LoggedCommand[] = [];
  readonly #marks: Mark[] = [];
  readonly #hashes: Uint8Array[] = [];
  #pending = 0;

  constructor(header: Header) {
    this.#tick = header.from;
    this.#records = [
      preamble(header.tracks !== undefined ? 3 : header.source !== undefined ? 2 : 1),
      packRecord(KIND.header, header),
    ];
  }

  /** @param key Whether playing can start with these. */
  messages(tick: number, messages: readonly Message[], key: boolean): void {
    if (key) this.#endReel();
    for (const message of messages) {
      this.#messages.push([tick, message]);
      this.#pending += pack(message).length;
    }
  }

  command(entry: LoggedCommand): void {
    this.#commands.push(entry);
    this.#pending += pack(entry).length;
    if (this.#pending >= 2 * REEL_BYTES) this.#endReel();
  }

  mark(mark: Mark): void {
    this.#marks.push(mark);
  }

  /** Ends a tick. */
  hash(hash: string): void {
    this.#hashes.push(hashToBytes(hash));
    if (this.#hashes.length >= REEL_TICKS || this.#pending >= REEL_BYTES) this.#endReel();
  }

  /** Adds the state at the tick that has just ended. */
  checkpoint(state: SavedState): void {
    this.#endReel();
    this.#records.push(writeState(state));
    this.checkpointBytes += state.bytes.length;
  }

  /** Whether marks given earlier have been written, so that they can no longer change. */
  get marksWritten(): boolean {
    return this.#marks.length === 0;
  }

  finish(): Uint8Array {
    this.#endReel();
    return concat([...this.#records, writeRecord(KIND.end, new Uint8Array(0))]);
  }

  #endReel(): void {
    const parts = [this.#messages, this.#commands, this.#marks, this.#hashes];
    if (parts.every(({ length }) => length === 0)) return;
    const reel: Reel = {
      tick: this.#tick,
      messages: this.#messages,
      commands: this.#commands,
      marks: this.#marks,
      hashes: concat(this.#hashes),
    };
    const record = packRecord(KIND.reel, reel);
    this.#records.push(record);
    this.reelBytes += record.length;
    this.#tick += this.#hashes.length;
    for (const part of parts) part.length = 0;
    this.#pending = 0;
  }
}
