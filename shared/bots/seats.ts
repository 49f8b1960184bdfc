import type { Arena } from "../arena/arena.ts";
import type { Member } from "../arena/member.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import { Bot, type PlayerPort, type StrategyName } from "./bot.ts";

/** Seats are looked over this often. */
const REVIEW_TICKS = TICKS_PER_SECOND / 4;
/** The strategies that bots get in turn, so that a beginner beats some and has one to learn from. */
const LINE_UP: readonly StrategyName[] = ["naive", "thoughtful", "naive"];
/** The connection that speaks for every bot. People's are numbered from 1. */
const CONNECTION = 0;

/**
 * Fills a game's empty places with bots, and plays them. They are players like any other, outside
 * the arena: what they do is journalled, so a replay runs none of this.
 */
export class BotSeats {
  readonly #arena: Arena;
  readonly #port: PlayerPort;
  readonly #bots = new Map<number, Bot>();

  constructor(arena: Arena, port: PlayerPort) {
    this.#arena = arena;
    this.#port = port;
  }

  /** Call before each tick. */
  play(): void {
    if (this.#arena.tick % REVIEW_TICKS === 0) this.#review();
    for (const bot of this.#bots.values()) bot.play();
  }

  #review(): void {
    const { members, settings, limits, game, tick } = this.#arena;
    const seated = () => [...members.values()].filter(({ bot }) => bot);
    const bots = seated();
    if (bots.length + settings.bots + this.#bots.size === 0) return;
    const people = [...members.values()].filter(({ bot, online }) => online && !bot).length;
    // One seat stays free, so that a bot never keeps a person out.
    const room = limits.players - 1 - (members.size - bots.length);
    const wanted = game.info ? Math.max(0, Math.min(room, settings.bots - people)) : 0;
    for (const { id: player } of bots.splice(wanted)) {
      this.#port.apply({ type: "expel", player, ban: false });
    }
    // While nobody plays they are away, and keep their scores for someone who only reloaded.
    for (const member of bots) this.#attend(member, people > 0);
    for (let seat = bots.length; seat < wanted && people > 0; seat++) {
      const key = `bot ${tick} ${seat}`;
      this.#port.apply({ type: "join", connection: CONNECTION, key, name: "", bot: true });
    }
    for (const id of this.#bots.keys()) if (!members.get(id)?.online) this.#bots.delete(id);
    for (const [seat, { id, online }] of seated().entries()) {
      if (!online || this.#bots.has(id)) continue;
      this.#bots.set(id, new Bot(this.#arena, this.#port, id, LINE_UP[seat % LINE_UP.length]));
    }
  }

  #attend({ id: player, key, online }: Member, wanted: boolean): void {
    if (online === wanted) return;
    this.#port.apply(
      wanted
        ? { type: "join", connection: CONNECTION, returning: key, key, name: "", bot: true }
        : { type: "leave", player, connection: CONNECTION },
    );
  }
}
