import { useComputed, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { Ballot, CupView } from "../../shared/protocol/cup.ts";
import { PhaseCard } from "../game/phase_card.tsx";
import { cupRound, verdictOf } from "../game/phrases.ts";
import type { Page } from "../play/page.ts";
import { BallotForm, Tally } from "./ballot.tsx";
import { CupSides, CupTable, Podium } from "./standings.tsx";
import { cupNews, cupVerdict, ownPlace } from "./words.ts";

/** The places beside a ballot. */
const LISTED = 5;

/** `PhaseCard`, but for a cup's breaks, which have the ballot or the podium. */
export function CupCard(props: Parameters<typeof PhaseCard>[0]): VNode {
  const { page, page: { state, play: { game } } } = props;
  const cup = state.status.value === "live" ? state.cup.view.value : null;
  const phase = game.info.value?.phase;
  const inBreak = cup !== null && phase === "results";
  return (
    <>
      {inBreak && cup.phase === "podium"
        ? <PodiumCard page={page} cup={cup} />
        : inBreak && cup.ballot !== null
        ? <BallotCard page={page} cup={cup} ballot={cup.ballot} />
        : cup?.gathering && phase === "waiting"
        ? <p class="banner awaiting">Waiting for everyone to reach the new world</p>
        : <PhaseCard {...props} />}
      <CupAnnouncer page={page} />
    </>
  );
}

function CupAnnouncer({ page: { state: { cup }, sound } }: { page: Page }): VNode {
  const news = useComputed(() => cupNews(cup.view.value, cup.place.value, cup.canVote));
  useSignalEffect(() => sound.speak(news.value));
  return <span class="unseen cup-news" role="status">{news}</span>;
}

function OwnPlace({ page, cup }: { page: Page; cup: CupView }): VNode | null {
  const place = page.state.cup.place.value;
  return place && <p class="yours">{ownPlace(place, cup)}</p>;
}

function BallotCard({ page, cup, ballot }: { page: Page; cup: CupView; ballot: Ballot }): VNode {
  const { client, state, play: { game } } = page;
  const { until, results } = game.info.value!;
  const { speed, held } = state.arena.value!.settings;
  const next = game.seconds.value ?? 0;
  const left = next - Math.round((until! - ballot.closes) / (TICKS_PER_SECOND * speed));
  const { winner } = ballot;
  const open = winner === null && (left > 0 || client.tick < ballot.closes);
  const result = results.at(-1);
  const verdict = result && verdictOf(result, game.lines.value, state.seat.value?.id);
  return (
    <section class="phase-card cup" aria-label="Vote">
      <div class="voting">
        <p class="quiet verdict">{cupRound(cup)}: {verdict}</p>
        <h2>
          {winner === null ? "Vote for the next twist" : `Next: ${ballot.options[winner].title}`}
        </h2>
        {state.cup.canVote
          ? (
            <BallotForm
              key={ballot.id}
              ballot={ballot}
              chosen={state.cup.vote.value}
              open={open}
              onVote={(option) => client.vote(option)}
            />
          )
          : <Tally ballot={ballot} />}
        <p class="quiet" role="timer">
          {open
            ? `Voting ends in ${Math.max(1, left)} s`
            : winner === null
            ? "Counting…"
            : held
            ? "The host starts the next round"
            : `Next round in ${next} s`}
        </p>
      </div>
      <div class="so-far">
        <h3>The cup so far</h3>
        <CupTable cup={cup} me={state.cup.place.value?.player} most={LISTED} />
        <CupSides cup={cup} />
        <OwnPlace page={page} cup={cup} />
      </div>
    </section>
  );
}

function PodiumCard({ page, cup }: { page: Page; cup: CupView }): VNode {
  const own = page.state.cup.place.value;
  const again = page.state.arena.value!.settings.cupRounds > 0;
  return (
    <section class={`phase-card final${own?.rank === 1 ? " won" : ""}`} aria-label="Podium">
      <h2>{cupVerdict(cup, own)}</h2>
      <Podium cup={cup} me={own?.player} />
      <CupSides cup={cup} />
      <OwnPlace page={page} cup={cup} />
      <p class="quiet" role="timer">
        {again ? "A new cup" : "Back to the host's game"} in {page.play.game.seconds.value ?? 0} s
      </p>
    </section>
  );
}

/** The twist in force, for a screen that others watch. */
export function TwistName({ page }: { page: Page }): VNode | null {
  const twist = page.state.cup.view.value?.twist;
  return !twist ? null : (
    <p class="twist-note twist-name">
      <span class="quiet">Twist:</span> <b>{twist.title}</b>
    </p>
  );
}

/** The cup as a section of the panel. */
export function CupSection({ page }: { page: Page }): VNode | null {
  const cup = page.state.cup.view.value;
  return cup && (
    <section class="cup-section">
      <h2>Cup</h2>
      <p class="quiet">
        {cupRound(cup)}. {cup.twist && `${cup.twist.title}: ${cup.twist.help}`}
      </p>
      <CupTable cup={cup} me={page.state.cup.place.value?.player} />
      <CupSides cup={cup} />
      <OwnPlace page={page} cup={cup} />
    </section>
  );
}
