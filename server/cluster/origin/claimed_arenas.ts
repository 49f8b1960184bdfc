import { InputError, quote } from "../../../shared/engine/errors.ts";
import type { ArenaManager } from "../../arenas/arena_manager.ts";
import { log } from "../../log.ts";
import type { ArenaClaims } from "../bus/claims.ts";
import type { Peers } from "../relay/peers.ts";

/** The arenas whose ids this server has claimed. It serves its others too, but relays do not. */
export class ClaimedArenas {
  /** Whether the claims have been gone through since the start. */
  known = false;
  readonly #held = new Set<string>();
  /** Those that another server has, and that the log has named. */
  readonly #local = new Set<string>();
  readonly #server: string;
  readonly #arenas: ArenaManager;
  readonly #claims: ArenaClaims;
  readonly #peers: Peers;
  #queue: Promise<unknown> = Promise.resolve();
  #settling = false;
  /** Whether the bucket may differ from what is known here. */
  #doubtful = true;
  #warned = false;

  constructor(server: string, arenas: ArenaManager, claims: ArenaClaims, peers: Peers) {
    this.#server = server;
    this.#arenas = arenas;
    this.#claims = claims;
    this.#peers = peers;
  }

  has(id: string): boolean {
    return this.#held.has(id);
  }

  /** Call when the bucket may have changed unseen. */
  doubt(): void {
    this.#doubtful = true;
  }

  /** Throws `id_taken` if another server has the id. With NATS away, it is claimed later. */
  async claim(id: string): Promise<void> {
    if (await this.#inTurn(() => this.#claim(id)) !== false) return;
    const message = `The id ${quote(id)} is taken by another server. Choose another.`;
    throw new InputError(message, "id_taken");
  }

  async release(id: string): Promise<void> {
    this.#held.delete(id);
    this.#local.delete(id);
    await this.#inTurn(() => this.#claims.release(id, this.#server));
  }

  /** Claims what is not claimed yet, and frees the ids of arenas that are gone. */
  async settle(): Promise<void> {
    if (this.#settling) return;
    this.#settling = true;
    await this.#inTurn(async () => {
      const thorough = this.#doubtful;
      this.#doubtful = false;
      const arenas = this.#arenas;
      const loading = arenas.labels().filter(({ id }) => arenas.loading(id));
      const loaded = [...arenas.list(), ...arenas.broken()].map(({ labels }) => labels);
      for (const { id } of [...loaded, ...loading]) {
        if ((this.has(id) && !thorough) || await this.#claim(id) || this.#local.has(id)) continue;
        this.#local.add(id);
        log.warn(
          `Another server has the id "${id}", so this one's stays local: no relay shows it.`,
        );
      }
      this.known = true;
      this.#warned = false;
      for (const id of thorough ? await this.#claims.ids() : []) {
        if (!this.#arenas.has(id)) await this.#claims.release(id, this.#server);
      }
    }, true);
    this.#settling = false;
  }

  async #claim(id: string): Promise<boolean> {
    // A bucket that was lost is empty for a moment, which gives nobody a right to another's id.
    const owner = this.#peers.recentOwnerOf(id);
    const theirs = owner !== undefined && owner.server !== this.#server && !this.has(id);
    const mine = !theirs && await this.#claims.claim(id, this.#server);
    if (mine && this.#local.delete(id)) log.info(`The id "${id}" is now this server's.`);
    if (mine) this.#held.add(id);
    else this.#held.delete(id);
    return mine;
  }

  /** Resolves to undefined if NATS fails. */
  #inTurn<T>(work: () => Promise<T>, loud = false): Promise<T | undefined> {
    return this.#queue = this.#queue.then(work).catch(({ message }: Error) => {
      this.#doubtful = true;
      if (loud && !this.#warned) log.warn(`Cannot claim arenas yet. Is JetStream on? ${message}`);
      this.#warned ||= loud;
      return undefined;
    });
  }
}
