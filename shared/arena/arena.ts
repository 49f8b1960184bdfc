import { rowOf } from "../engine/agents.ts";
import { stepsAfter, TICKS_PER_SECOND } from "../engine/clock.ts";
import { InputError } from "../engine/errors.ts";
import { BIRTH, CAPTURE, DEATH, type EventLog } from "../engine/events.ts";
import type { Model, Simulation } from "../engine/model.ts";
import type { Params } from "../engine/params.ts";
import { hashSnapshot } from "../engine/snapshot.ts";
import { storeSnapshot } from "../engine/stored_snapshot.ts";
import type { ThreadPool } from "../engine/thread_pool.ts";
import { Vector } from "../engine/vector.ts";
import { withPlace } from "../models/model_file.ts";
import { refOf } from "../models/registry.ts";
import { afterChange, type Setup, type Tuned } from "../models/setup.ts";
import type { Failure } from "../protocol/messages.ts";
import { isSteered, type RoundResult } from "../rules/game_info.ts";
import { DEFAULT_LIMITS, type Limits } from "../rules/limits.ts";
import { checkLive } from "../rules/live_limits.ts";
import { sameNameRules } from "../rules/name_review.ts";
import type { Piece } from "../rules/placement.ts";
import { changeSettings, DEFAULT_SETTINGS, type Settings } from "../rules/settings.ts";
import { createWorld, type Scenario, type WildPiece } from "../scenario/scenario.ts";
import { companyAt, releaseLostPrey } from "./adoption.ts";
import { type Checkpoint, CHECKPOINT_VERSION } from "./checkpoint.ts";
import type { Command, CommandOf, LoggedCommand, Outcome } from "./commands.ts";
import { Controls } from "./controls.ts";
import { carryPiece } from "./edit.ts";
import { feed } from "./feeding.ts";
import { Game } from "./game/game.ts";
import type { Member } from "./member.ts";
import { Members } from "./members.ts";
import { Pieces } from "./pieces.ts";
import { adopt, imposePlacement, imposeRemoval, place, remove } from "./placing.ts";
import { restorable } from "./restorable.ts";
import { Rounds } from "./rounds.ts";

/** Scores are announced this seldom, since a busy arena changes them at almost every tick. */
const SCORE_TICKS = TICKS_PER_SECOND / 2;

/** The answers that are remembered for each of a crowd, whose checkpoints would be mostly those. */
const CROWD_ANSWERS = 8;

/** Hears of what an arena does not keep. It changes nothing in the arena. */
export interface ArenaObserver {
  /** Called before a member loses their seat. */
  onUnseat(member: Member): void;
  /** Called when a round of the game has been played to its end. */
  onRound(result: RoundResult): void;
}

/**
 * A world with players in it. Its course depends only on its setup and on the commands applied
 * between its ticks.
 */
export class Arena {
  /** These three are replaced when the model's file is edited. */
  model: Model;
  simulation: Simulation;
  rounds: Rounds;
  readonly seed: number;
  readonly members: Members;
  readonly pieces: Pieces;
  readonly game: Game;
  readonly controls: Controls = new Controls(this);
  params: Params;
  settings: Settings;
  /** The pieces that its scenario began with. */
  scenery: readonly WildPiece[];
  tick = 0;
  paused = false;
  /** Ticks that a paused arena has been asked to make. */
  owedTicks = 0;
  /** How many commands have changed it. These are the ones to journal. */
  commands = 0;
  observer: ArenaObserver | null = null;
  readonly #scorers = new Set<Member>();
  readonly #pool: ThreadPool | undefined;

  /** @param limits For those limits that no setting names. */
  constructor(
    model: Model,
    setup: Setup & Partial<Scenario>,
    limits: Limits = DEFAULT_LIMITS,
    pool?: ThreadPool,
  ) {
    this.model = model;
    this.game = new Game(this, model);
    this.#pool = pool;
    this.params = setup.params;
    this.seed = setup.seed;
    this.settings = changeSettings({ ...DEFAULT_SETTINGS, limits }, setup.settings ?? {});
    this.scenery = setup.pieces ?? [];
    this.simulation = createWorld(model, setup, pool);
    this.rounds = new Rounds(this.simulation);
    this.pieces = new Pieces(this.simulation);
    this.members = new Members(this, (member) => {
      this.observer?.onUnseat(member);
      this.pieces.disown(member.id);
      this.#scorers.delete(member);
    });
    this.game.sync();
  }

  /** Throws an `InputError` if the checkpoint's world cannot be made. */
  static restore(model: Model, checkpoint: Checkpoint, pool?: ThreadPool): Arena {
    const { settings, scenery, tick, paused, owedTicks, commands, pieces, eggs } = checkpoint;
    const limits = { ...DEFAULT_LIMITS, ...settings.limits };
    const { start, furnish } = restorable(model, checkpoint);
    const arena = new Arena(model, start, limits, pool);
    furnish(arena.simulation);
    Object.assign(arena, { scenery, tick, paused, owedTicks, commands });
    arena.settings = { ...DEFAULT_SETTINGS, ...settings, limits };
    arena.members.restore(checkpoint);
    arena.rounds.restore(checkpoint.rounds);
    arena.pieces.restore(pieces, eggs);
    if (checkpoint.game) arena.game.restore(checkpoint.game);
    if (checkpoint.controls) arena.controls.restore(checkpoint.controls);
    arena.game.sync();
    return arena;
  }

  checkpoint(): Checkpoint {
    const { model, params, seed, scenery, settings, tick, paused, owedTicks, commands } = this;
    const snapshot = this.simulation.snapshot();
    return {
      version: CHECKPOINT_VERSION,
      engine: model.version,
      hash: hashSnapshot(snapshot),
      setup: { ...refOf(model), params, seed },
      ...{ scenery, settings, tick, paused, owedTicks, commands },
      ...this.members.save(),
      pieces: [...this.pieces.values()],
      eggs: this.eggs.map(({ id }) => id),
      rounds: this.rounds.save(),
      game: this.game.save(),
      controls: this.controls.save(),
      world: storeSnapshot(snapshot),
    };
  }

  /**
   * A new world at tick 0 for the same people, paused if this one is. They are away, with no
   * pieces, and all their points count as earlier ones.
   */
  successor(model: Model, scenario: Scenario, pool?: ThreadPool): Arena {
    const next = new Arena(model, scenario, this.limits, pool);
    const { members, ...rest } = this.members.save();
    const afresh = { score: 0, readyAt: 0, connection: null, leftAt: 0, standing: {} };
    const carried = members.map((member) => (
      { ...member, ...afresh, earlier: this.members.get(member.id)!.identity().total }
    ));
    next.members.restore({ ...rest, members: carried });
    if (!sameNameRules(next.settings, this.settings)) next.members.applyNameRule();
    next.paused = this.paused;
    next.game.sync();
    return next;
  }

  get limits(): Limits {
    return this.settings.limits;
  }

  /** The banned players, as the host may know them. */
  get bans(): { id: number; name: string }[] {
    return this.members.bans.map(({ id, name }) => ({ id, name }));
  }

  get eggs(): readonly Piece[] {
    return this.pieces.eggs;
  }

  /** Announces the scores that await their turn, which a checkpoint does not know of. */
  announceAllScores(): void {
    for (const member of this.#scorers) this.members.put(member);
    this.#scorers.clear();
  }

  /** Makes one tick, and shows the events of each step in it to `onStep`. */
  advance(onStep?: (events: EventLog) => void): void {
    const { simulation, rounds, game } = this;
    if (this.owedTicks > 0) this.owedTicks--;
    this.controls.beforeTick();
    this.skipTo(this.tick + 1);
    game.beforeSteps();
    const { stepsPerSecond } = this.model.info;
    const due = stepsAfter(this.tick, stepsPerSecond) - stepsAfter(this.tick - 1, stepsPerSecond);
    for (let step = 0; step < due && !rounds.over; step++) {
      simulation.step();
      if (this.members.size > 0) this.#follow(simulation.events);
      onStep?.(simulation.events);
      rounds.judge(this.tick);
    }
    rounds.restartIfDue(this.tick);
    const { playing } = game;
    game.afterSteps();
    if (playing && !game.playing) this.observer?.onRound(game.info!.results.at(-1)!);
    this.#announceScores();
    // Whoever leaves during a round keeps their part in its result.
    if (!game.playing) this.members.expireAbsent();
  }

  /** Moves the clock on and hatches what is due, with no step of the model. */
  skipTo(tick: number): void {
    this.tick = tick;
    this.pieces.hatch(tick);
  }

  /** Applies a command, and counts it in `commands` unless it was refused or is a repeat. */
  apply(command: Command): Outcome {
    if ("seq" in command) {
      const earlier = this.#member(command.player)?.earlierAnswer(command.seq);
      if (earlier) return earlier;
    }
    const outcome = this.#obey(command);
    if (outcome?.type === "error" || outcome?.type === "rejected") return outcome;
    this.commands++;
    if ("seq" in command && this.members.crowd) {
      this.#member(command.player)!.keepAnswers(CROWD_ANSWERS);
    }
    // Live input is no command until it is journalled, so its replay may do no more than it did.
    if (!("seq" in command) && command.type !== "inputs") this.game.sync();
    return outcome;
  }

  /** Applies a command that another engine version accepted, whatever this one's rules say. */
  impose({ command, id }: LoggedCommand): void {
    const member = "seq" in command ? this.#member(command.player) : null;
    if (command.type === "place" && member !== null) imposePlacement(this, member, command, id);
    else if (command.type === "remove" && member !== null) imposeRemoval(this, member, command);
    else if (command.type === "join" && id !== undefined) this.members.admit(command, id);
    else this.#obey(command);
    this.commands++;
    this.game.sync();
  }

  #obey(command: Command): Outcome {
    const { members } = this;
    switch (command.type) {
      case "join":
        return members.join(command);
      case "leave":
        return members.leave(command);
      case "disconnect":
        this.controls.clear();
        return members.disconnect();
      case "rename":
        return members.rename(command);
      case "review":
        return members.review(command);
      case "mute":
        return members.mute(command);
      case "expel":
        return members.expel(command);
      case "unseat":
        return members.unseat(command);
      case "purge":
        members.purge(command.from);
        return this.#configure({ type: "configure", settings: { doorClosed: true } });
      case "eraseResults":
        return members.eraseResults();
      case "pardon":
        return members.pardon(command);
      case "place":
        return place(this, this.#member(command.player), command);
      case "remove":
        return remove(this, this.#member(command.player), command);
      case "adopt":
        return adopt(this, this.#member(command.player), command);
      case "inputs":
        return this.controls.schedule(command);
      case "configure":
        return this.#configure(command);
      case "feed":
        return feed(this, command);
      case "step":
        return this.#step();
      case "clear":
        this.pieces.withdrawAll();
        return null;
      case "round":
        return this.game.start();
    }
  }

  #configure(command: CommandOf<"configure">): Failure | null {
    const { paused, settings: asked } = command;
    const before = this.settings;
    try {
      const settings = asked === undefined ? this.settings : changeSettings(this.settings, asked);
      const { model, params } = afterChange(this, command);
      if (params !== this.params) {
        checkLive(model, params);
        if (model === this.model) this.simulation.configure(params);
        else this.#edit({ model, params });
        this.params = params;
      }
      this.settings = settings;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { reason, message } = withPlace(error) as InputError;
      return { type: "error", reason, message };
    }
    if (!sameNameRules(this.settings, before)) this.members.applyNameRule();
    this.paused = paused ?? this.paused;
    return null;
  }

  /** Lets the world go on from where it is, under the rules of an edited file. */
  #edit({ model, params }: Tuned): void {
    const [from, to] = [this.model.space(this.params), model.space(params)];
    const simulation = model.create(params, this.seed, this.#pool);
    simulation.continueFrom!(this.simulation);
    const rounds = this.rounds.save();
    Object.assign(this, { model, params, simulation, rounds: new Rounds(simulation) });
    this.rounds.restore(rounds);
    this.scenery = this.scenery.map((piece) => carryPiece(piece, from, to, model.info));
    this.pieces.moveTo(simulation, (piece) => carryPiece(piece, from, to, model.info));
    releaseLostPrey(this);
    // The new simulation has yet to be told of the directions that are held.
    this.controls.restore(this.controls.save());
  }

  /** A model that is slower than the clock needs several ticks for its next step. */
  #step(): null {
    const steps = () => stepsAfter(this.tick + this.owedTicks, this.model.info.stepsPerSecond);
    this.paused = true;
    for (const before = steps(); steps() === before;) this.owedTicks++;
    return null;
  }

  /** A crowd's scores go out a few at each tick, so that no tick pays for all of them. */
  #announceScores(): void {
    const { size } = this.#scorers;
    const batched = this.tick % SCORE_TICKS === 0 ? size : 0;
    const count = this.members.crowd ? Math.ceil(size / SCORE_TICKS) : batched;
    for (const member of this.#scorers.values().take(count)) {
      this.members.put(member);
      this.#scorers.delete(member);
    }
  }

  #member(id: number | null): Member | null {
    return id === null ? null : this.members.get(id) ?? null;
  }

  /** In a game that is steered, each player has one predator. */
  #ownsOffspring(): boolean {
    const { mode } = this.settings;
    return this.pieces.size < this.limits.pieces && !isSteered(mode) && mode !== "stadium";
  }

  /** Tells a player why their prey was caught. They keep it if the model has put it elsewhere. */
  #caught(member: Member, at: Vector): void {
    const id = member.standing.prey;
    if (id === undefined) return;
    const company = companyAt(this, id, at);
    const prey = rowOf(this.simulation.prey, id) < 0 ? undefined : id;
    this.members.amend(member, { prey, caught: { ...company, tick: this.tick } });
    this.game.lose(member, company);
  }

  /** Carries ownership through a step's captures, births and deaths. */
  #follow(events: EventLog): void {
    const { adopters } = this.members;
    for (let row = 0; row < events.count; row++) {
      const victim = events.kind[row] === CAPTURE && adopters.get(events.subject[row]);
      if (victim) {
        this.#caught(victim, new Vector().set(events.x[row], events.y[row], events.z[row]));
      }
      const piece = this.pieces.get(events.actor[row]);
      if (piece === undefined) continue;
      const kind = events.kind[row];
      if (kind === DEATH) this.pieces.delete(piece.id);
      else if (kind === CAPTURE) {
        const member = this.members.get(piece.owner)!;
        member.score++;
        this.game.credit(member, piece.id);
        this.#scorers.add(member);
      } else if (kind === BIRTH && this.#ownsOffspring()) {
        const at = { x: events.x[row], y: events.y[row] };
        const id = events.subject[row];
        this.pieces.put({ ...piece, ...at, id, activeAt: this.tick, born: true });
      }
    }
  }
}
