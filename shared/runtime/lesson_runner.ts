import type { ResultsUpdate } from "../arena/results.ts";
import { InputError } from "../engine/errors.ts";
import { changedParams } from "../engine/params.ts";
import { notebookOf, takeAnswer, takeRealName } from "../lesson/answers.ts";
import { measurementsOf } from "../lesson/charts.ts";
import { DEFAULT_SECONDS, type Lesson, worldStepAt } from "../lesson/lesson.ts";
import { ClassRecords, type TrialRecord } from "../lesson/records.ts";
import { AFTER_LESSON, measuringOf, scenarioAt, settingsAt } from "../lesson/staging.ts";
import { MAX_SHOWN, type Passing, trialCharts, viewOf } from "../lesson/views.ts";
import { modelOf } from "../models/registry.ts";
import type { ResultsReport } from "../protocol/api.ts";
import type { LessonView, Notebook } from "../protocol/lesson.ts";
import type { LessonCall, Replies, TickResult } from "./calls.ts";
import { type LinkHost, LinkRunner } from "./link_runner.ts";
import type { LessonListener, RunningArena } from "./running_arena.ts";

/** Answers change the view this seldom, since it goes to everyone. */
const ANNOUNCE_MS = 400;
/** After a new world, pages need a moment to connect again before a round counts down. */
const REJOIN_MS = 1500;
/** A class asks for its summaries together, and shares one reading of the results for this long. */
const RESULTS_MS = 3000;

export interface LessonHost extends LinkHost {
  results(): Promise<ResultsReport>;
}

/** What a host does in a lesson. Each names its outcome, so that sending it twice does no harm. */
export interface LessonChange {
  readonly step?: number;
  /** Runs the trial at the present step anew. */
  readonly again?: boolean;
  readonly eyesUp?: boolean;
  /** Whether the present vote's counts are shown. */
  readonly reveal?: boolean;
  /** Shows a player's written answer, if it is still this text, or with null takes it down. */
  readonly show?: { readonly player: number; readonly text: string | null };
}

/**
 * Takes one arena through its lessons, as a host's commands would, and keeps what the class says.
 * A step is stored before it is carried out, so after a crash `resume` can finish it.
 */
export class LessonRunner extends LinkRunner<ClassRecords, LessonHost> implements LessonListener {
  #arena: RunningArena | null = null;
  #passing: Passing = { phase: "starting", rounds: [] };
  /** Counts the starts of trials, so that an abandoned one's result is passed over. */
  #attempt = 0;
  #resetting = false;
  #announcing = false;
  #results: Promise<ResultsReport> | null = null;

  constructor(host: LessonHost, stored?: Map<string, string>) {
    super(host, new ClassRecords(stored));
  }

  get view(): LessonView | null {
    return viewOf(this.records, this.#passing);
  }

  /** Call with each new run of the arena. One that the lesson did not ask for ends its trial. */
  attach(arena: RunningArena): void {
    const replaced = this.#arena !== null && !this.#resetting;
    this.#arena = arena;
    if (replaced && this.records.current) {
      this.#abandonTrial("stopped");
      this.records.amend({ world: null });
    }
    this.#announce();
  }

  /** After a start of the server: sees that the arena is at the stored step. A trial starts anew. */
  resume(): Promise<void> {
    return this.inTurn(() => this.records.current && this.#stage());
  }

  start(lesson: Lesson): Promise<void> {
    return this.inTurn(async () => {
      const { records } = this;
      const run = (records.progress?.run ?? 0) + 1;
      const held = records.current?.held ?? this.#arena!.mirror.info.settings.held;
      records.lessons.set([run], lesson);
      records.amend({ run, step: null, world: null, closed: [], revealed: [], held });
      await this.#go(0, false);
    });
  }

  end(): Promise<void> {
    return this.inTurn(async () => {
      const { step, closed, held } = this.#current();
      this.#abandonTrial("stopped");
      this.records.amend({ step: null, closed: [...new Set([...closed, step])] });
      await this.#arena!.command({ type: "configure", settings: { ...AFTER_LESSON, held } });
      await this.save();
      this.#announce();
    });
  }

  /** Throws an `InputError` if there is no lesson, or no such step. */
  change({ step, again = false, eyesUp, reveal, show }: LessonChange): Promise<void> {
    return this.inTurn(async () => {
      const { records } = this;
      const current = this.#current();
      if (step !== undefined && !(step in current.lesson.steps)) {
        throw new InputError(`This lesson has no step ${step}. They count from 0.`, "out_of_range");
      }
      if (again || (step ?? current.step) !== current.step) {
        await this.#go(step ?? current.step, again);
      }
      const { step: now, closed, revealed } = this.#current();
      if (eyesUp !== undefined) records.amend({ eyesUp });
      if (reveal === true) {
        records.amend({
          closed: [...new Set([...closed, now])],
          revealed: [...new Set([...revealed, now])],
        });
      } else if (reveal === false) {
        records.amend({ revealed: revealed.filter((one) => one !== now) });
      }
      if (show !== undefined) this.#show(show);
      await this.save();
      this.#announce();
    });
  }

  /** Takes whatever a player has written off the projector. */
  takeDown(player: number): Promise<void> {
    return this.inTurn(async () => {
      const { current, answers } = this.records;
      const shown = (current?.lesson.steps ?? [])
        .flatMap((_, step) => answers.get(current!.run, step, player) ?? [])
        .filter(({ shown }) => shown !== undefined);
      if (shown.length === 0) return;
      for (const one of shown) {
        answers.set([one.run, one.step, player], { ...one, shown: undefined });
      }
      this.#announce();
      await this.save();
    });
  }

  /** Forgets everything, while `wipe` deletes what is stored. */
  erase(wipe: () => Promise<void>): Promise<void> {
    return this.inTurn(async () => {
      this.#abandonTrial("stopped");
      this.#results = null;
      await this.startOver(new ClassRecords(), wipe);
    });
  }

  async answer({ player, request }: LessonCall): Promise<Replies["lesson"]> {
    const { records } = this;
    try {
      if (!this.#arena?.mirror.roster.players.has(player)) {
        throw new InputError("Join first.", "spectator");
      }
      if (request.type === "notebook") {
        return request.summary ? await this.#summary(player) : notebookOf(records, player);
      }
      const writes = request.type === "realName" || typeof request.value === "string";
      if (writes && this.#isMuted(player)) {
        throw new InputError("You have been muted, so you cannot send text.", "muted");
      }
      if (request.type === "answer") {
        const { run, step, value } = request;
        takeAnswer(records, { run, step, player, value, at: this.host.clock.date() });
      } else if (this.#arena.mirror.info.settings.realNames) {
        takeRealName(records, player, request.name);
      } else throw new InputError("The host is not asking for real names.", "closed");
      await this.save();
      this.#announceSoon();
      return notebookOf(records, player);
    } catch (error) {
      const reason = error instanceof InputError ? error.reason : "busy";
      return { type: "error", reason, message: (error as Error).message };
    }
  }

  observe({ trial, batch }: Pick<TickResult, "trial" | "batch">): void {
    const { records } = this;
    const [round] = batch?.results?.rounds.slice(-1) ?? [];
    const running = this.#passing.phase === "running" && records.current?.trialDue;
    if (batch?.results) this.#follow(batch.results);
    if (running && trial?.id === this.#attempt) {
      const { id: _, ...result } = trial;
      this.#finish({ ...result, round: false, endedAt: this.host.clock.date() });
    } else if (running && round && this.#passing.trial === undefined) {
      const [{ caught, endedAt }, measurements] = [round, measurementsOf(round)];
      this.#finish({ round: true, endedAt: endedAt!, caught, measurements, altered: false });
    }
    if (records.changes.size === 0) return;
    // If it cannot be saved now, it goes with the next change.
    this.save().catch(() => {});
    this.#announce();
  }

  #current(): NonNullable<ClassRecords["current"]> {
    const { current } = this.records;
    if (current === undefined) throw new InputError("No lesson is under way here.", "no_lesson");
    return current;
  }

  #isMuted(player: number): boolean {
    return this.#arena?.mirror.roster.players.get(player)?.withheld === "muted";
  }

  async #go(step: number, again: boolean): Promise<void> {
    const { records } = this;
    const { run, step: last, closed } = records.progress!;
    const isTrial = records.lessons.get(run)!.steps[step].type === "trial";
    const trialDue = isTrial && (again || records.trialsAt(run, step).length === 0);
    const left = last === null || last === step ? closed : [...new Set([...closed, last])];
    this.#abandonTrial("starting");
    records.amend({ step, trialDue, eyesUp: false, closed: left });
    await this.save();
    await this.#stage();
  }

  /** Gives the arena the present step's world and settings, and starts its trial if that is due. */
  async #stage(): Promise<void> {
    const { lesson, step, world, trialDue, held } = this.#current();
    const [host, { type, of }] = [this.host, lesson.steps[step]];
    const [wanted, settings] = [worldStepAt(lesson, step), settingsAt(lesson, step, held)];
    try {
      const rounds = type === "compare" && !of ? (await host.results()).rounds : [];
      this.#passing = { phase: "starting", rounds };
      if (wanted >= 0 && (trialDue || wanted !== world)) {
        const kept = this.#arena!.mirror.info.settings;
        this.#resetting = true;
        await host.reset(scenarioAt(lesson, step, host.randomSeed(), settings, kept))
          .finally(() => this.#resetting = false);
        this.records.amend({ world: wanted });
      }
      const pace = type === "trial" && !trialDue && { speed: 1 };
      await this.#arena!.command({
        type: "configure",
        settings: { ...settings, ...pace },
        paused: false,
      });
      if (trialDue) this.#startTrial();
      await this.save();
    } catch (error) {
      this.#abandonTrial("stopped");
      throw error;
    } finally {
      this.#announce();
    }
  }

  #startTrial(): void {
    const { lesson, step } = this.#current();
    const [arena, attempt] = [this.#arena!, ++this.#attempt];
    this.#passing = { phase: "running", rounds: [] };
    if (lesson.steps[step].game === undefined) {
      this.#passing = {
        ...this.#passing,
        trial: measuringOf(lesson.steps[step], attempt, arena.mirror.tick),
      };
    } else {
      this.host.clock.after(
        REJOIN_MS,
        () => attempt === this.#attempt && arena.submit({ type: "round" }),
      );
    }
  }

  #abandonTrial(phase: Passing["phase"]): void {
    this.#attempt++;
    this.#passing = { phase, rounds: this.#passing.rounds };
  }

  #finish(
    result: Pick<TrialRecord, "round" | "endedAt" | "caught" | "measurements" | "altered">,
  ): void {
    const { records } = this;
    const { lesson, run, step } = this.#current();
    const { setup, roster } = this.#arena!.mirror;
    const number = 1 + records.trials.all().reduce((last, { number }) => Math.max(last, number), 0);
    const players = [...roster.players.values()].flatMap(({ id, online, bot }) =>
      online && !bot ? id : []
    );
    try {
      records.trials.set([number], {
        ...{ ...result, number, run, step, players, model: setup.model, seed: setup.seed },
        params: changedParams(modelOf(setup).info.params, setup.params),
        seconds: lesson.steps[step].seconds ?? DEFAULT_SECONDS,
      });
      records.amend({ trialDue: false });
    } catch {
      this.#abandonTrial("stopped");
      this.#announce();
    }
    this.#arena!.submit({ type: "configure", settings: { speed: 1 } });
  }

  /** What is deleted of the arena's results is deleted here too. */
  #follow({ erased, players }: ResultsUpdate): void {
    if (erased) this.records.trials.deleteWhere(() => true);
    if (!erased && ![...players.values()].includes(null)) return;
    this.records.forget((player) => erased ? !players.get(player) : players.get(player) === null);
  }

  #show({ player, text }: NonNullable<LessonChange["show"]>): void {
    const { records } = this;
    const { run, step } = this.#current();
    const answer = records.answers.get(run, step, player);
    if (answer === undefined || (text !== null && answer.value !== text)) {
      throw new InputError("That answer has changed. Read it again first.", "changed");
    }
    if (text !== null && this.#isMuted(player)) {
      throw new InputError("That player is muted. Unmute them first.", "muted");
    }
    const others = records.answersTo(run, step).filter((one) => one.shown && one !== answer);
    if (text !== null && others.length >= MAX_SHOWN) {
      throw new InputError(
        `${MAX_SHOWN} answers fit on the projector. Hide one first.`,
        "too_large",
      );
    }
    records.answers.set([run, step, player], { ...answer, shown: text ?? undefined });
  }

  async #summary(player: number): Promise<Notebook> {
    const { records } = this;
    if (this.#results === null) this.host.clock.after(RESULTS_MS, () => this.#results = null);
    const report = await (this.#results ??= this.host.results());
    const rounds = report.rounds.flatMap(({ number, mode, players, winners }) =>
      players.filter(({ id, bot }) => id === player && !bot)
        .map(({ score }) => ({
          title: `Round ${number}, ${mode}`,
          score,
          won: winners.includes(player),
        }))
    );
    const run = records.progress?.run ?? 0;
    const steps = records.lessons.get(run)?.steps.map((_, step) => step);
    const charts = steps ? trialCharts(records, run, steps) : [];
    return { ...notebookOf(records, player), rounds: rounds.slice(-100), charts };
  }

  #announce(): void {
    const { view } = this;
    if (view !== null || this.#arena?.mirror.roster.lesson) this.#arena?.showLesson(view);
  }

  #announceSoon(): void {
    if (this.#announcing) return;
    this.#announcing = true;
    this.host.clock.after(ANNOUNCE_MS, () => {
      this.#announcing = false;
      this.#announce();
    });
  }
}
