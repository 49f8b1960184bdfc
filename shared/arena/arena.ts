import { stepsAfter, TICKS_PER_SECOND } from "../engine/clock.ts";
import { InputError } from "../engine/errors.ts";
import { BIRTH, CAPTURE, DEATH, type EventLog } from "../engine/events.ts";
import type { Crew } from "../engine/kernel/crew.ts";
import type { Model, Simulation } from "../engine/model.ts";
import type { Params } from "../engine/params.ts";
import { findModel } from "../models/registry.ts";
import { changeParams, type Setup } from "../models/setup.ts";
import type { Answer, Failure } from "../protocol/messages.ts";
import { DEFAULT_LIMITS, type Limits } from "../rules/limits.ts";
import { generatedName } from "../rules/names.ts";
import {
  judgePlacement,
  judgeRemoval,
  optionsOf,
  type Piece,
  type Refusal,
} from "../rules/placement.ts";
import { checkLive } from "./admission.ts";
import type { Admission, Command, Outcome } from "./commands.ts";
import { Ledger } from "./ledger.ts";
import { Member } from "./member.ts";
import { Rounds } from "./rounds.ts";

type Of<Type> = Extract<Command, { type: Type }>;

/** Scores are announced this seldom, since a busy arena changes them at almost every tick. */
const SCORE_TICKS = TICKS_PER_SECOND / 2;

function rejection(seq: number, { reason, message }: Refusal): Answer {
  return { type: "rejected", seq, reason, message };
}

/**
 * A world with players in it. Its course depends only on its setup and on the commands applied
 * between its ticks.
 */
export class Arena {
  readonly model: Model;
  readonly simulation: Simulation;
  readonly seed: number;
  readonly rounds: Rounds;
  readonly members: Ledger<Member> = new Ledger();
  readonly pieces: Ledger<Piece> = new Ledger();
  params: Params;
  tick = 0;
  paused = false;
  #nextPlayerId = 1;
  /** Placed predators that have yet to enter the model, the earliest first. */
  #eggs: Piece[] = [];
  readonly #scorers = new Set<Member>();

  constructor(setup: Setup, readonly limits: Limits = DEFAULT_LIMITS, crew?: Crew) {
    this.model = findModel(setup.model);
    this.params = setup.params;
    this.seed = setup.seed;
    this.simulation = this.model.create(setup.params, setup.seed, crew);
    this.rounds = new Rounds(this.simulation);
  }

  get eggs(): readonly Piece[] {
    return this.#eggs;
  }

  /** Makes one tick, and shows the events of each step in it to `onStep`. */
  advance(onStep?: (events: EventLog) => void): void {
    const { simulation, rounds } = this;
    this.tick++;
    while (this.#eggs.length > 0 && this.#eggs[0].activeAt <= this.tick) {
      const { kind, id, x, y, option } = this.#eggs.shift()!;
      simulation.place(kind, id, x, y, option);
    }
    const { stepsPerSecond } = this.model.info;
    const due = stepsAfter(this.tick, stepsPerSecond) - stepsAfter(this.tick - 1, stepsPerSecond);
    for (let step = 0; step < due && !rounds.over; step++) {
      simulation.step();
      if (this.pieces.size > 0) this.#follow(simulation.events);
      onStep?.(simulation.events);
      rounds.judge(this.tick);
    }
    rounds.restartIfDue(this.tick);
    if (this.tick % SCORE_TICKS === 0) {
      for (const member of this.#scorers) this.members.put(member);
      this.#scorers.clear();
    }
    for (const member of this.members.values()) {
      if (member.connection === null && this.tick >= member.leftAt + this.limits.expiry) {
        this.#expire(member);
      }
    }
  }

  apply(command: Command): Outcome {
    switch (command.type) {
      case "join":
        return this.#join(command);
      case "leave":
        return this.#leave(command);
      case "rename":
        return this.#rename(command);
      case "place":
        return this.#place(command);
      case "remove":
        return this.#remove(command);
      case "configure":
        return this.#configure(command);
    }
  }

  #join({ connection, returning, key, name }: Of<"join">): Admission | Failure {
    const known = [...this.members.values()].find((member) => member.key === returning);
    const member = known ?? this.#enrol(key, name);
    if (member === null) {
      const message = `This arena has its ${this.limits.players} players. You can still watch.`;
      return { type: "error", reason: "players_full", message };
    }
    member.connection = connection;
    this.members.put(member);
    const { id, lastSeq, readyAt } = member;
    const seat = { id, name: member.name, lastSeq, readyAt };
    return { type: "admitted", returned: known !== undefined, seat };
  }

  /** Makes a new member. In a full arena, whoever has been away the longest gives way. */
  #enrol(key: string, name: string): Member | null {
    if (this.members.size >= this.limits.players) {
      const [away] = [...this.members.values()].filter((member) => member.connection === null)
        .sort((a, b) => a.leftAt - b.leftAt);
      if (away === undefined) return null;
      this.#expire(away);
    }
    const taken = new Set([...this.members.values()].map((member) => member.colour));
    let colour = 0;
    while (taken.has(colour)) colour++;
    const id = this.#nextPlayerId++;
    return new Member(id, key, colour, name || generatedName(this.seed + id));
  }

  #leave({ player, connection }: Of<"leave">): null {
    const member = this.members.get(player);
    if (member?.connection === connection) {
      member.connection = null;
      member.leftAt = this.tick;
      this.members.put(member);
    }
    return null;
  }

  #rename({ player, name }: Of<"rename">): null {
    const member = this.members.get(player);
    if (member !== undefined && member.name !== name) {
      member.name = name;
      this.members.put(member);
    }
    return null;
  }

  #place({ player, seq, kind, x, y, option }: Of<"place">): Answer {
    const member = this.#member(player);
    const earlier = member?.earlierAnswer(seq);
    if (earlier) return earlier;
    const { model, params, tick, paused, limits, pieces, simulation } = this;
    const board = {
      tick,
      paused,
      limits,
      pieces,
      space: model.space(params),
      look: model.look(params),
      predatorOptions: optionsOf(model.info),
      obstacles: simulation.obstacles,
    };
    const verdict = judgePlacement(board, member, kind, x, y, option);
    if (!verdict.ok) return rejection(seq, verdict);

    if (verdict.replaces !== null) this.#withdraw(verdict.replaces);
    const id = simulation.claimId();
    const activeAt = kind === "predator" ? tick + limits.hatch : tick;
    const chosen = option === undefined ? {} : { option };
    const piece: Piece = { id, kind, owner: member!.id, x, y, activeAt, born: false, ...chosen };
    pieces.put(piece);
    if (activeAt > tick) this.#eggs.push(piece);
    else simulation.place(kind, id, x, y, option);
    member!.readyAt = tick + limits.cooldown;
    return member!.accept(seq, id, tick);
  }

  #remove({ player, seq, id }: Of<"remove">): Answer {
    const member = this.#member(player);
    const earlier = member?.earlierAnswer(seq);
    if (earlier) return earlier;
    const verdict = judgeRemoval(this, member, id);
    if (!verdict.ok) return rejection(seq, verdict);
    this.#withdraw(id);
    return member!.accept(seq, id, this.tick);
  }

  #configure({ params: changes, paused }: Of<"configure">): Failure | null {
    if (changes !== undefined) {
      try {
        const params = changeParams(this.model, this.params, changes);
        checkLive(this.model, params);
        this.simulation.configure(params);
        this.params = params;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { type: "error", reason: error.reason, message: error.message };
      }
    }
    this.paused = paused ?? this.paused;
    return null;
  }

  #member(id: number | null): Member | null {
    return id === null ? null : this.members.get(id) ?? null;
  }

  #withdraw(id: number): void {
    this.simulation.remove(this.pieces.get(id)!.kind, id);
    this.#eggs = this.#eggs.filter((egg) => egg.id !== id);
    this.pieces.delete(id);
  }

  /** Forgets a member and takes out what they placed. Offspring live on as wild predators. */
  #expire(member: Member): void {
    for (const { id, owner, born } of this.pieces.values()) {
      if (owner !== member.id) continue;
      if (born) this.pieces.delete(id);
      else this.#withdraw(id);
    }
    this.#scorers.delete(member);
    this.members.delete(member.id);
  }

  /** Carries ownership through a step's captures, births and deaths. */
  #follow(events: EventLog): void {
    for (let row = 0; row < events.count; row++) {
      const piece = this.pieces.get(events.actor[row]);
      if (piece === undefined) continue;
      const kind = events.kind[row];
      if (kind === DEATH) this.pieces.delete(piece.id);
      else if (kind === CAPTURE) {
        const member = this.members.get(piece.owner)!;
        member.score++;
        this.#scorers.add(member);
      } else if (kind === BIRTH && this.pieces.size < this.limits.pieces) {
        const place = { x: events.x[row], y: events.y[row] };
        const id = events.subject[row];
        this.pieces.put({ ...piece, ...place, id, activeAt: this.tick, born: true });
      }
    }
  }
}
