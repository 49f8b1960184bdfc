import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import type { Standing, Update } from "../../protocol/messages.ts";
import { packInPlace } from "../../protocol/pack.ts";
import { Leaderboard } from "../../protocol/ranking.ts";
import type { Rect } from "../../protocol/tiling.ts";
import type { Point } from "../../rules/homes.ts";
import type { Transport } from "../transport.ts";
import { Listings } from "./listing.ts";
import { LOCATE_TICKS, LocationIndex } from "./locations.ts";
import type { ArenaMirror } from "./mirror.ts";
import type { Packet } from "./packet.ts";
import type { Reader } from "./reader.ts";
import { Scope, type Survey } from "./scope.ts";

/** A view with more pieces than this is too far out for names, and gets none. */
export const MOST_NAMED = 200;
const RANKING_SECONDS = 1;

/** An update without its players and pieces, or nothing if they were all that it had. */
export function withoutRoster(update: Update): Update | undefined {
  const { players: _, pieces: __, removedPlayers: ___, removedPieces: ____, ...rest } = update;
  return Object.values(rest).filter((value) => value !== undefined).length > 1 ? rest : undefined;
}

/**
 * Interest management for a scoped arena: tells each reader of the pieces in their view, of those
 * pieces' owners, and of the ranking. What is worked out for all is worked out only when asked for.
 */
export class Interest {
  readonly #mirror: ArenaMirror;
  readonly #transport: Transport;
  readonly #listings: Listings;
  #rows: Int32Array | undefined;
  #index: LocationIndex | null = null;
  /** Rises whenever every view has to be looked over again. */
  #round = 0;
  /** Counts the packets, and names the latest ranking by the one at which it fell due. */
  #packets = 0;
  #rankedAt = 0;
  #ranked: { readonly board: Leaderboard; readonly message: Uint8Array } | null = null;

  constructor(mirror: ArenaMirror, transport: Transport) {
    this.#mirror = mirror;
    this.#transport = transport;
    this.#listings = new Listings(mirror.roster);
  }

  /** Takes in a packet that the mirror has applied. */
  ingest({ locations, update }: Packet): void {
    // A name that a moderator has taken away must not go out again in the ranking that is kept.
    if (update && this.#listings.dropsName(update)) this.#ranked = null;
    if (update) this.#listings.apply(update);
    if (locations) [this.#rows, this.#index] = [locations, null];
    else for (const piece of update?.pieces ?? []) this.#index?.place(piece);
    if (locations || update?.arena) this.#round++;
    const due = ++this.#packets >= this.#rankedAt + this.#mirror.packetsIn(RANKING_SECONDS);
    // A new phase brings final scores, or none.
    if (due || update?.arena) [this.#rankedAt, this.#ranked] = [this.#packets, null];
  }

  /** The standing from which a reader starts afresh. */
  standingFor(reader: Reader): Standing {
    reader.scope = new Scope(this.#listings);
    this.#update(reader);
    const { players, pieces } = reader.scope.roster;
    return this.#mirror.roster.standing(this.#mirror.tick, players, pieces);
  }

  /** What is news to a reader, as framed messages. */
  newsFor(reader: Reader): Uint8Array[] {
    const update = this.#update(reader);
    const news = update ? [this.#transport.frame(update)] : [];
    const { scope, player } = reader;
    if (scope!.ranked === this.#rankedAt) return news;
    scope!.ranked = this.#rankedAt;
    const { board, message } = this.#ranked ??= this.#rank();
    news.push(message);
    const rank = player === null ? undefined : board.rankOf(player);
    if (rank) news.push(this.#frame({ ...rank, ...this.#pointOf(player!) }));
    return news;
  }

  get #locations(): LocationIndex {
    return this.#index ??= new LocationIndex(this.#mirror.info.space, this.#listings, this.#rows);
  }

  /** The update that a reader needs, packed in place. */
  #update({ scope, player, view }: Reader): Uint8Array | undefined {
    const { players, holdings } = this.#mirror.roster;
    const self = player === null ? undefined : players.get(player);
    const own = holdings.of(player ?? 0);
    // Others' changes wait for the next locations, so most writes need no look at the view.
    if (scope!.isCurrent(this.#round, view, self, own)) return undefined;
    return scope!.survey(this.#round, view, self, own, (survey) => this.#look(view, survey));
  }

  #look(view: Rect | null, { players, pieces }: Survey): void {
    const { space, stepsPerSecond, game } = this.#mirror.info;
    if (view !== null) {
      // Whatever may come into view before it is located again.
      const margin = LOCATE_TICKS * space.maxStep * stepsPerSecond / TICKS_PER_SECOND;
      const [x, y] = [view.x - margin, view.y - margin];
      const around = { x, y, width: view.width + 2 * margin, height: view.height + 2 * margin };
      // In a packed world it is better to name newcomers late than to name nobody.
      const near = this.#locations.within(around, MOST_NAMED) ??
        this.#locations.within(view, MOST_NAMED) ?? [];
      for (const { piece, owner } of near) {
        if (piece?.gone) continue;
        if (piece !== null) pieces.keep(piece);
        players.keep(owner);
      }
    }
    if (game?.phase !== "results") return;
    for (const { player } of game.results.at(-1)!.places) {
      players.keep(this.#listings.players.get(player));
    }
  }

  #rank(): { board: Leaderboard; message: Uint8Array } {
    const { roster: { players, arena }, queue } = this.#mirror;
    const board = new Leaderboard(players.values(), arena.game, queue.tickets.length);
    const leaders = board.ranking.leaders.map((line) => ({ ...line, ...this.#pointOf(line.id) }));
    return { board, message: this.#frame({ ...board.ranking, leaders }) };
  }

  /** Where a player's prey is, or else their latest predator. */
  #pointOf(player: number): Point | undefined {
    const predator = this.#mirror.roster.holdings.of(player)
      .findLast(({ kind }) => kind === "predator");
    const at = this.#locations.ofPrey(player) ??
      (predator && (this.#locations.ofPiece(predator.id) ?? predator));
    return at && { x: at.x, y: at.y };
  }

  #frame(message: unknown): Uint8Array {
    return this.#transport.frame(packInPlace(message));
  }
}
