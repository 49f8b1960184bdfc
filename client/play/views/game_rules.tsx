import type { VNode } from "preact";
import { TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";
import type { ModelInfo } from "../../../shared/engine/model.ts";
import { type GameInfo, isSteered } from "../../../shared/rules/game_info.ts";
import { TUNING } from "../../../shared/rules/tuning.ts";
import { formatNumber } from "../../kit/format.ts";
import type { ArenaState } from "../arena_state.ts";

interface Props {
  game: GameInfo;
  model: ModelInfo;
  /** The length of a round. */
  seconds: number;
}

function inSeconds(ticks: number): string {
  return `${formatNumber(ticks / TICKS_PER_SECOND)} seconds`;
}

/** Whether feeding slows the model's predators. */
function tires({ channels }: ModelInfo): boolean {
  return channels.predators.some(({ name }) => name === "slow");
}

/** The rules of the game that is being played, with its own figures. */
export function GameRules({ state }: { state: ArenaState }): VNode | null {
  const { arena: { value: arena }, model: { value: model } } = state;
  if (arena === null || model === null) return null;
  const props = arena.game && { game: arena.game, model, seconds: arena.settings.roundSeconds };
  if (props && isSteered(props.game.mode)) return <SteeredRules {...props} />;
  if (props?.game.mode === "stadium") return <StadiumRules {...props} />;
  return (
    <>
      <p>
        Tap the arena to place a piece. Each catch by your {state.noun("predator")} scores a point.
      </p>
      {props ? <PlacedRules {...props} /> : (
        <p>
          Choose <b>Steer</b> to guide your {state.noun("predator")} yourself, or to be one of the
          {" "}
          {model.nouns.prey[1]}.
        </p>
      )}
    </>
  );
}

function SteeredRules({ game: { mode, energy }, model, seconds }: Props): VNode {
  const [predator] = model.nouns.predator;
  const { dash, survival } = TUNING;
  return (
    <>
      {mode === "chase"
        ? (
          <p>
            <b>Chase.</b> You steer one {predator}, and the most catches in {seconds}{" "}
            seconds wins. You choose the approach, and it strikes by itself at prey that are near
            and ahead.{tires(model) && " Feeding makes it big and slow, until it slims down again."}
          </p>
        )
        : (
          <>
            <p>
              <b>Survive.</b> You are one of the flock for {seconds}{" "}
              seconds. You score while you steer and have a neighbour, and faster for every{" "}
              {inSeconds(survival.streak)} that you live. If you are caught, you are back after{" "}
              {inSeconds(survival.comeback)}, at the lowest rate.
            </p>
            <p>
              <b>Edge and middle.</b>{" "}
              You are in the middle with neighbours on all sides, and otherwise at the edge. The
              results show where the room was caught most.
            </p>
          </>
        )}
      <p>
        <b>Energy.</b> A dash costs {dash.cost}. You hold up to {energy.capacity}, and regain{" "}
        {energy.refill} a second.
      </p>
    </>
  );
}

function StadiumRules({ game: { energy }, model, seconds }: Props): VNode {
  const [predator] = model.nouns.predator;
  return (
    <>
      <p>
        <b>Stadium.</b> You are on one of four sides: Sun, Moon, Star or Comet. Tap to drop your
        {" "}
        {predator}, and then steer it. Each catch in a round of {seconds}{" "}
        seconds counts for you and for your side. Between rounds you can practise.
      </p>
      <p>
        <b>Find me</b> brings the view back to your {predator}. To start elsewhere, drop it again.
      </p>
      <p>
        <b>Energy.</b> In a round, a {predator} costs {energy.cost.predator}, an obstacle{" "}
        {energy.cost.obstacle} and a dash {TUNING.dash.cost}. You hold up to{" "}
        {energy.capacity}, and regain {energy.refill} a second.
      </p>
    </>
  );
}

function PlacedRules({ game: { mode, patience, energy }, model, seconds }: Props): VNode {
  const [predator, predators] = model.nouns.predator;
  const { capacity, refill, cost } = energy;
  return (
    <>
      {mode === "hunt"
        ? (
          <p>
            <b>Hunt.</b> Whoever catches the most in a round of {seconds} seconds wins it.
          </p>
        )
        : (
          <p>
            <b>Hunters and keepers.</b> One team places{" "}
            {predators}. The other places obstacles, which stop a {predator}{" "}
            that enters their ring. After {seconds}{" "}
            seconds the teams swap, and the one that caught more wins. The Sun's pieces have rays,
            and the Moon's a crescent.
          </p>
        )}
      <p>
        <b>Where and when.</b> A {predator} leaves after {inSeconds(patience)}{" "}
        without a catch, so drop it into a crowd.{tires(model) &&
          " A well-fed one is slow, so a fresh one catches more."}
      </p>
      <p>
        <b>Energy.</b> A {predator} costs {cost.predator} and an obstacle{" "}
        {cost.obstacle}. You hold up to {capacity}, and regain {refill} a second.
      </p>
    </>
  );
}
