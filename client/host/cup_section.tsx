import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { integer } from "../../shared/engine/params.ts";
import { type CupReport, DEFAULT_CUP } from "../../shared/protocol/cup.ts";
import { MAX_CUP_ROUNDS } from "../../shared/rules/settings.ts";
import { arenaPath, call, send } from "../api/api.ts";
import { usePolling } from "../api/polling.ts";
import { CupSides, CupTable } from "../cup/standings.tsx";
import { cupRound } from "../game/phrases.ts";
import { Switch } from "../kit/controls.tsx";
import { Field } from "../kit/fields.tsx";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { confirmed } from "./confirm.tsx";
import type { SectionProps } from "./types.ts";

const POLL_MS = 10_000;
const ROUNDS = integer(DEFAULT_CUP.rounds, 1, MAX_CUP_ROUNDS, "", "The rounds in a cup.");
const STOP = {
  title: "Stop the cup?",
  text: "It ends with no podium, and your own world comes back.",
  verb: "Stop",
};
const RESTART = {
  title: "Start a cup?",
  text: "The round under way ends with no result.",
  verb: "Start",
};

/** Starts and stops a cup, and shows how the last one ended. */
export function HostCupSection({ page: { state, host }, arena }: SectionProps): VNode {
  const path = `${arenaPath(state.id)}/cup`;
  const task = useTask();
  const { cupRounds } = arena.settings;
  const rounds = useSignal<number>(cupRounds || DEFAULT_CUP.rounds);
  const last = useSignal<CupReport | null>(null);
  const cup = state.cup.view.value;

  async function load(): Promise<void> {
    const reply = await call<{ cup: CupReport | null }>(path);
    if (reply.ok) last.value = reply.body.cup;
  }
  usePolling(load, POLL_MS, [cup === null]);

  async function start(): Promise<void> {
    if (arena.game?.phase === "playing" && !await confirmed(RESTART)) return;
    const started = await task.run(() => send("PUT", path, { rounds: rounds.value }));
    if (started && arena.paused) await host.edit({ paused: false });
  }
  async function stop(): Promise<void> {
    if (await confirmed(STOP)) await task.run(() => call(path, { method: "DELETE" }));
  }

  return (
    <>
      <p class="quiet">
        {cup === null
          ? "Rounds of the game with points and a podium. Between them everyone votes on a twist. " +
            "A twist of another model resets the arena, and with it the history to record from."
          : `${cupRound(cup)}. Pause the arena to keep a vote open or the podium up.`}
      </p>
      {cup === null && (
        <Field
          label="Rounds"
          spec={ROUNDS}
          value={rounds.value}
          onChange={(value) => rounds.value = Number(value)}
        />
      )}
      {cup === null
        ? <button type="button" class="primary" onClick={start}>Start a cup</button>
        : <button type="button" onClick={stop}>Stop the cup</button>}
      <TaskStatus task={task} />
      {arena.game !== undefined && (
        <Switch
          label="One cup after another"
          help="Cups start by themselves. Turning this off ends one that did."
          on={cupRounds > 0}
          onChange={(on) => host.edit({ settings: { cupRounds: on ? rounds.value : 0 } })}
        />
      )}
      {cup === null && last.value?.phase === "over" && last.value.played > 0 && (
        <>
          <h3>The last cup</h3>
          <CupSides cup={last.value} />
          <CupTable cup={last.value} />
        </>
      )}
    </>
  );
}
