import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { conditionOf } from "../../shared/lesson/charts.ts";
import type { ResultsReport, RoundReport } from "../../shared/protocol/api.ts";
import { SIDE_NAMES, TEAM_NAMES } from "../../shared/rules/sides.ts";
import { arenaPath, call, fetchFile } from "../api/api.ts";
import { STATIC_SITE } from "../api/backend.ts";
import { usePolling } from "../api/polling.ts";
import { pooledRisk } from "../game/risk.ts";
import { RiskTable } from "../game/risk_table.tsx";
import { BotTag } from "../game/scoreboard.tsx";
import { SideShares } from "../game/side_shares.tsx";
import { Collapsible } from "../kit/controls.tsx";
import { download } from "../kit/download.ts";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { confirmed } from "./confirm.tsx";
import { ClassData } from "./lessons/class_data.tsx";
import { GAME_MODES } from "./options.ts";
import type { SectionProps } from "./types.ts";

const POLL_MS = 5000;
/** The most rows shown. The downloaded file has them all. */
const MOST_ROWS = 300;
const ERASE = {
  title: "Delete the results?",
  text: "Every round and every total is lost for good, and players who are away are forgotten. " +
    "Those who are here start again from nothing. Saved recordings stay.",
  verb: "Delete",
};

/** Everyone's totals and every round, which outlast seats, resets and restarts. */
export function ResultsSection({ page: { state }, arena }: SectionProps): VNode {
  const path = `${arenaPath(state.id)}/results`;
  const task = useTask();
  const report = useSignal<ResultsReport | null>(null);
  /** Null for the latest rounds. */
  const before = useSignal<number | null>(null);
  const query = before.value === null ? "" : `?before=${before.value}`;

  async function load(): Promise<void> {
    const reply = await call<ResultsReport>(path + query);
    if (reply.ok) report.value = reply.body;
  }
  usePolling(load, POLL_MS, [query, arena.game?.phase]);

  async function save(): Promise<void> {
    const file = await task.run(() => fetchFile(`${path}.csv${query}`));
    if (file !== null) download(`${state.id}-results.csv`, file.body);
  }
  async function erase(): Promise<void> {
    if (!await confirmed(ERASE)) return;
    await task.run(() => call(path, { method: "DELETE" }));
    before.value = null;
    await load();
  }

  if (report.value === null) return <p class="quiet">Loading…</p>;
  const { players, rounds } = report.value;
  if (players.length + rounds.length === 0) return <p class="quiet">Nobody has played yet.</p>;
  const ranked = [...players].sort((a, b) => b.total - a.total || b.wins - a.wins);
  const saves = players.some((player) => player.saves > 0);
  const risks = rounds.flatMap(({ model, risk }) => model === arena.model ? risk ?? [] : []);
  const first = rounds[0]?.number ?? 1;
  return (
    <>
      {!STATIC_SITE && <ClassData state={state} hasRounds={rounds.length > 0} onChange={load} />}
      <div class="buttons">
        <button type="button" onClick={save}>Download CSV</button>
        <button type="button" onClick={erase}>Delete results</button>
      </div>
      <TaskStatus task={task} />
      <table class="results" aria-label="Totals">
        <thead>
          <tr>
            <th scope="col">Player</th>
            <th scope="col">Caught</th>
            {saves && <th scope="col">Saves</th>}
            <th scope="col">Wins</th>
          </tr>
        </thead>
        <tbody>
          {ranked.slice(0, MOST_ROWS).map((player) => (
            <tr key={player.id}>
              <th scope="row">
                <bdi translate={false}>{player.name}</bdi>
              </th>
              <td>{player.total}</td>
              {saves && <td>{player.saves}</td>}
              <td>{player.wins}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {ranked.length > MOST_ROWS && (
        <p class="quiet">The file has {ranked.length - MOST_ROWS} more.</p>
      )}
      {risks.length > 1 && (
        <>
          <h3>{risks.length} rounds of Survive in this model</h3>
          <RiskTable risk={pooledRisk(risks)} />
        </>
      )}
      <div>{[...rounds].reverse().map((round) => <Round key={round.number} round={round} />)}</div>
      <div class="buttons">
        {first > 1 && (
          <button type="button" onClick={() => before.value = first}>Earlier rounds</button>
        )}
        {query !== "" && (
          <button type="button" onClick={() => before.value = null}>Latest rounds</button>
        )}
      </div>
    </>
  );
}

function Round({ round }: { round: RoundReport }): VNode {
  const { number, mode, caught, summary, players, winners, risk } = round;
  const hunts = ({ role }: RoundReport["players"][number]) =>
    mode === "survive" && role === "predator";
  const ranked = [...players].sort((a, b) => +hunts(a) - +hunts(b) || b.score - a.score);
  return (
    <Collapsible title={`Round ${number}`} hint={`${GAME_MODES[mode][0]}, ${caught} caught`}>
      <p class="quiet">{summary}</p>
      <p class="quiet">{[round.model, conditionOf(round.params)].join(" ")}</p>
      <SideShares catches={round.sides} />
      {risk && <RiskTable risk={risk} />}
      <table class="results" aria-label={`Round ${number}`}>
        <tbody>
          {ranked.map((player) => (
            <tr key={player.id}>
              <th scope="row">
                <bdi translate={false}>{player.name}</bdi> <BotTag player={player} />
              </th>
              <td class="quiet">
                {[
                  player.team !== undefined && TEAM_NAMES[player.team],
                  player.side !== undefined && SIDE_NAMES[player.side],
                  hunts(player) && "predator",
                  winners.includes(player.id) && "won",
                ].filter(
                  Boolean,
                ).join(", ")}
              </td>
              <td>{player.score}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Collapsible>
  );
}
