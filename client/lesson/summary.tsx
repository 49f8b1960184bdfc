/** A player's own summary, as a page that they keep. */
import { render, type VNode } from "preact";
import type { Notebook } from "../../shared/protocol/lesson.ts";
import { download } from "../kit/download.ts";
import type { ArenaState } from "../play/arena_state.ts";
import type { OwnPart } from "./own_part.ts";
import { figure, wordsOf } from "./words.ts";

const HEAD =
  '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">' +
  "<title>Hoik Arena</title><style>body{font:1rem/1.5 system-ui;max-width:40rem;margin:auto;padding:1rem}" +
  "dt{font-weight:600}dd{margin:0 0 1rem;white-space:pre-wrap}th,td{padding:.2rem .8rem .2rem 0;" +
  "text-align:start}</style>";

function Summary(
  { title, name, notebook }: { title: string; name: string; notebook: Notebook },
): VNode {
  const { realName, answers, rounds = [], charts = [] } = notebook;
  return (
    <main>
      <h1 dir="auto">{title}</h1>
      <p>
        <bdi>{realName ? `${realName} (${name})` : name}</bdi>, {new Date().toLocaleDateString()}
      </p>
      <dl>
        {answers.map(({ step, question, said }) => (
          <div key={step} dir="auto">
            <dt>{question}</dt>
            <dd>{said}</dd>
          </div>
        ))}
      </dl>
      {rounds.length > 0 && <h2>Your rounds</h2>}
      <ul>
        {rounds.map(({ title, score, won }) => <li key={title}>{title}: {score}{won && ", won"}
        </li>)}
      </ul>
      {charts.map(({ axis, rows }) => (
        <section key={axis}>
          <h2>{axis}</h2>
          <table>
            {rows.map(({ of, label, value, low, high }, row) => (
              <tr key={row}>
                <th dir="auto">{of}</th>
                <td>{label}</td>
                <td>{figure(value)} ({figure(low)} to {figure(high)})</td>
              </tr>
            ))}
          </table>
        </section>
      ))}
    </main>
  );
}

export function SummaryButton({ state, own }: { state: ArenaState; own: OwnPart }): VNode {
  async function save(): Promise<void> {
    const notebook = await own.summary();
    if (notebook === null) return;
    const title = state.lesson.value?.title ?? (state.summary.value?.title || "Hoik Arena");
    const holder = document.createElement("div");
    render(
      <Summary title={title} name={state.seat.value?.name ?? ""} notebook={notebook} />,
      holder,
    );
    download("my-summary.html", new Blob([HEAD, holder.innerHTML], { type: "text/html" }));
  }
  return <button type="button" onClick={save}>{wordsOf(state.lesson.value).summary}</button>;
}
