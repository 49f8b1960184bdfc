import { useComputed } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { NOT_SIMULATED, type TracksInfo } from "../../shared/recording/records.ts";
import { minutes } from "../../shared/text/duration.ts";
import { editorLink } from "../api/route.ts";
import { outcomeOf, roundName } from "../game/phrases.ts";
import { Scoreboard } from "../game/scoreboard.tsx";
import { SideShares } from "../game/side_shares.tsx";
import { counted, dateAndTime, formatNumber } from "../kit/format.ts";
import { linesOf, matchScoreOf, sideCatchesOf } from "../play/standings.ts";
import { MeasureValues } from "./measure_values.tsx";
import type { ReplaySession } from "./session.ts";

/** The most players in one list. */
const LISTED = 50;

/** Who played and how things stood at the moment on show, and what the recording is of. */
export function RecordingPanel(
  { session, children }: { session: ReplaySession; children?: ComponentChildren },
): VNode {
  const { header: { createdAt, detail, tracks }, arena } = session.recording;
  const [model, source] = [session.model.value, session.modelText.value];
  const { preferences } = session;
  const made = dateAndTime(createdAt);
  if (tracks !== undefined) {
    return (
      <aside class="panel" aria-label="Players and details" tabIndex={0}>
        <TracksDetails session={session} tracks={tracks}>{children}</TracksDetails>
      </aside>
    );
  }
  return (
    <aside class="panel" aria-label="Players and details" tabIndex={0}>
      <Players session={session} />
      <MetricValues session={session} />
      <section>
        <h2>On the timeline</h2>
        <ul class="mark-key">
          <li>
            <i class="predator" />Above: a {model.nouns.predator[0]} is placed
          </li>
          <li>
            <i class="obstacle" />Above, wide: an obstacle is placed
          </li>
          <li>
            <i class="capture" />Below: captures, longer for more
          </li>
        </ul>
        <div class="choices">
          {([["trails", "Trails"], ["names", "Names"]] as const).map(([choice, label]) => (
            <label key={choice}>
              <input
                type="checkbox"
                checked={preferences.style.value[choice]}
                onChange={({ currentTarget }) =>
                  preferences.choose(choice, currentTarget.checked)}
              />
              {label}
            </label>
          ))}
        </div>
      </section>
      <section>
        <h2>This recording</h2>
        <Facts facts={[["Model", model.title], ["Seed", String(arena.seed)], ["Saved", made]]} />
        <p class="quiet">{detail}</p>
        <p class="quiet">{model.credit}</p>
        {source !== null && (
          <a class="button" href={editorLink(source)} target="_blank">
            Open its model in the editor
          </a>
        )}
        {children}
      </section>
    </aside>
  );
}

/** Imported tracks have no players, marks or model, but measures over all their frames. */
function TracksDetails(
  { session, tracks, children }: {
    session: ReplaySession;
    tracks: TracksInfo;
    children?: ComponentChildren;
  },
): VNode {
  const { createdAt, detail, model } = session.recording.header;
  const factsOf = (values: TracksInfo["measures"]) =>
    model.metrics.map(({ name, label }) => [label, formatNumber(values[name])] as const);
  return (
    <>
      <section>
        <h2>This recording</h2>
        <p>It plays, but cannot be verified or forked: {NOT_SIMULATED}.</p>
        <Facts
          facts={[
            ["Animals", String(tracks.animals)],
            ["Frames", String(tracks.frames)],
            ["Imported", dateAndTime(createdAt)],
          ]}
        />
        <p class="quiet">{[detail, ...tracks.notes].join(" ")}</p>
        {children}
      </section>
      <section>
        <h2>At this moment</h2>
        <Facts facts={factsOf(session.metrics.value)} />
      </section>
      <section>
        <h2>Over all frames</h2>
        <Facts facts={factsOf(tracks.measures)} />
      </section>
    </>
  );
}

function Players({ session }: { session: ReplaySession }): VNode {
  const players = session.players.value;
  const game = session.game.value;
  const phase = useComputed(() => {
    const game = session.game.value;
    if (game === undefined) return "";
    const left = Math.ceil(((game.until ?? 0) - session.replay.position.value) / TICKS_PER_SECOND);
    const playing = `${minutes(Math.max(0, left))} left`;
    const words = { waiting: "warm-up", countdown: "about to start", playing, results: "over" };
    return `${roundName(game)}, ${words[game.phase]}`;
  });
  return (
    <section>
      <div class="heading">
        <h2>Players</h2>
        <span class="quiet">{phase}</span>
      </div>
      {game?.phase === "results" && <p>{outcomeOf(game, players).join(" ")}</p>}
      <SideShares catches={sideCatchesOf(players, game)} />
      {players.length === 0 ? <p class="quiet">Nobody had joined at this moment.</p> : (
        <Scoreboard
          lines={linesOf(players, game)}
          matchScore={matchScoreOf(players, game)}
          most={LISTED}
        />
      )}
      {players.length > LISTED && <p class="quiet">{counted(players.length, "player")} in all</p>}
    </section>
  );
}

function MetricValues({ session }: { session: ReplaySession }): VNode {
  const values = session.metrics.value;
  const metrics = session.model.value.metrics.filter(({ live }) => live);
  return (
    <section>
      <h2>At this moment</h2>
      <Facts facts={metrics.map(({ name, label }) => [label, formatNumber(values[name])])} />
      <MeasureValues session={session} />
    </section>
  );
}

/** Names with their values. */
export function Facts({ facts }: { facts: readonly (readonly [string, string])[] }): VNode {
  return (
    <dl class="recording-facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
