import { Answers, Player } from "./player.ts";

const TURN_MS = 4;
/** As often as a page does while a thumb moves. */
const STEERS_PER_SECOND = 20;
/** So many of a run's players decode their frames. */
const DECODERS = 20;

export interface PlayersPlan {
  readonly players: number;
  /** How many of them steer. */
  readonly steering: number;
  /** Seconds between one player's placements. */
  readonly placeEvery: number;
}

/** Calls on the members of a list in turn, at an even rate. */
function rota(perSecond: number, count: number, call: (n: number) => void): (ms: number) => void {
  let [due, next] = [0, 0];
  return (ms) => {
    // After a stall, nobody is called on twice.
    for (due = Math.min(count, due + (count * perSecond * ms) / 1000); due >= 1; due--) {
      call(next++ % count);
    }
  };
}

/** A run's players, who place and steer evenly out of step with each other. */
export class Players {
  readonly all: Player[] = [];
  readonly answers: Answers = new Answers();
  readonly #url: string;
  readonly #passcode: string | undefined;
  readonly #plan: PlayersPlan;
  readonly #timer: ReturnType<typeof setInterval>;

  constructor(url: string, plan: PlayersPlan, passcode?: string) {
    this.#passcode = passcode;
    this.#url = url;
    const { players, steering, placeEvery } = this.#plan = plan;
    const rotas = [
      rota(1 / placeEvery, players, (n) => this.all[n]?.place()),
      rota(STEERS_PER_SECOND, steering, (n) => this.all[n]?.steer()),
    ];
    let last = performance.now();
    this.#timer = setInterval(() => {
      const now = performance.now();
      for (const turn of rotas) turn(now - last);
      last = now;
    }, TURN_MS);
  }

  dial(): Player {
    const number = this.all.length;
    const decodes = number % Math.ceil(this.#plan.players / DECODERS) === 0;
    this.all.push(
      new Player(this.#url, { number, decodes, answers: this.answers, passcode: this.#passcode }),
    );
    return this.all[number];
  }

  /** Starts counting bytes and answers afresh. */
  clearCounts(): void {
    this.answers.clear();
    for (const player of this.all) player.bytes = 0;
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
    for (const player of this.all) player.leave();
  }
}
