import { computed, effect, signal } from "@preact/signals";
import type { AnswerValue, LessonView, Notebook } from "../../shared/protocol/lesson.ts";
import type { Noted } from "../../shared/protocol/messages.ts";
import type { ArenaState } from "../play/arena_state.ts";

/** The viewer's own answers, as the server has them. */
export class OwnPart {
  /** Null until it has come, and while the viewer has no seat. */
  readonly notebook = signal<Notebook | null>(null);
  /** How many answers are on their way. */
  readonly sending = signal(0);
  readonly #state: ArenaState;

  constructor(state: ArenaState) {
    this.#state = state;
    // It changes with the seat, and when the host starts a lesson or starts to ask for names.
    const reason = computed(() => {
      const [run, asks] = [state.lesson.value?.run, state.arena.value?.settings.realNames];
      return state.seat.value && (run ?? asks) ? `${state.seat.value.resume} ${run} ${asks}` : null;
    });
    effect(() => {
      if (reason.value === null) this.notebook.value = null;
      else {state.client.notebook().then((outcome) =>
          outcome.type === "notebook" && this.#take(outcome)
        );}
    });
  }

  answerTo({ run, step }: LessonView): AnswerValue | undefined {
    return this.notebook.value?.answers.find((one) => one.run === run && one.step === step)?.value;
  }

  /** Resolves to whether the server has kept it. */
  async answer(lesson: LessonView, value: AnswerValue): Promise<boolean> {
    this.sending.value++;
    const kept = this.#take(await this.#state.client.answer(lesson, value));
    this.sending.value--;
    return kept;
  }

  async giveRealName(name: string): Promise<boolean> {
    return this.#take(await this.#state.client.giveRealName(name));
  }

  /** Resolves to null if it cannot be had. */
  async summary(): Promise<Notebook | null> {
    const outcome = await this.#state.client.notebook(true);
    return this.#take(outcome) ? outcome as Notebook : null;
  }

  #take(outcome: Noted["outcome"]): boolean {
    if (outcome.type === "error") this.#state.notify(outcome.message);
    else this.notebook.value = outcome;
    return outcome.type !== "error";
  }
}
