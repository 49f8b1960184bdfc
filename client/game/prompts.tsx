import type { VNode } from "preact";
import type { Page } from "../play/page.ts";
import { goalOf, hintFor, whyCaught } from "./phrases.ts";
import { SideName } from "./scoreboard.tsx";

/** The hint stays for this many of the viewer's placements in a round. */
const HINTED = 2;

/** Why the viewer's last move failed, or else the one line of instructions that they need next. */
export function Prompts({ page }: { page: Page }): VNode {
  const { state } = page;
  const notice = state.notice.value;
  const live = state.status.value === "live" && state.model.value !== null;
  const barrier = live ? barrierOf(page) : null;
  return (
    <div class="prompts">
      <div role="alert">{notice && <p class="banner notice">{notice.text}</p>}</div>
      <div role="status">
        {barrier && notice?.text !== barrier && <p class="banner barrier">{barrier}</p>}
      </div>
      {live && notice === null && <Invitation page={page} />}
    </div>
  );
}

function barrierOf({ state, play: { game } }: Page): string | null {
  // Someone who was turned away has a banner that says so.
  if (state.joinBlock.value !== null) return null;
  if (game.doorClosed.value && state.seat.value === null) {
    return "The host has closed the door to new players. You can still watch.";
  }
  // In a lesson, the step says what to do.
  return game.locked.value && state.lesson.value === null
    ? `The host has locked ${game.steered.value ? "steering" : "placing"}.`
    : null;
}

/** What someone who has just been given a creature, or whose creature has changed, needs to know. */
function Coaching({ page: { play: { game }, creature, steering } }: { page: Page }): VNode | null {
  if (creature.slow.value) {
    return <p class="banner small">Well fed, big and slow. You speed up as you slim down.</p>;
  }
  if (!steering.engaged.value && game.role.value === null) return null;
  if (!steering.untried.value) return null;
  return <p class="banner invitation">{howToSteer()}</p>;
}

function howToSteer(): string {
  return matchMedia("(hover: none)").matches
    ? "Hold and drag to steer"
    : "Steer with the mouse held down, or the arrow keys";
}

function Invitation({ page }: { page: Page }): VNode | null {
  const { state, play, selection, creature, steering } = page;
  const { game } = play;
  const tool = play.tool.value;
  const verb = matchMedia("(hover: none)").matches ? "Tap" : "Click";
  const invite = (text: string) => <p class="banner invitation">{text}</p>;
  const mention = (text: string) => <p class="banner small">{text}</p>;
  if (tool === "inspect") {
    return selection.agent.value
      ? null
      : mention(`${verb} near any creature to see what steers it.`);
  }
  if (tool === "remove") return mention(`${verb} one of your own pieces to take it out.`);
  if (!play.welcome.value) return null;
  if (game.joinOnly.value) {
    return invite(`${verb} the arena to join ${game.teamless.value ? "a team" : "in"}`);
  }
  if (game.locked.value || game.halted.value || creature.comeback.value !== null) return null;
  const caught = creature.caught.value;
  if (caught !== null) {
    return game.steered.value
      ? mention(`Back in! ${whyCaught(caught)}`)
      : invite(`Caught! ${whyCaught(caught)}`);
  }
  if (game.steered.value) return <Coaching page={page} />;
  if (game.stadium.value) {
    if (steering.engaged.value) return game.between.value ? null : <Coaching page={page} />;
    const side = state.me.value?.side;
    if (tool !== "predator" || side === undefined || game.info.value!.phase === "results") {
      return null;
    }
    const noun = state.noun(tool);
    if (steering.own.chosen.value !== null) return mention(`${verb} to move your ${noun} there.`);
    return (
      <p class="banner invitation newcomer">
        <span>
          {state.waited.value && "A seat is yours! "}You are with <SideName side={side} />. {verb}
          {" "}
          a crowd to drop your {noun}.
        </span>
      </p>
    );
  }
  if (tool === "steer") {
    if (!steering.engaged.value) return invite("Hunt, or be one of the hunted?");
    return steering.untried.value ? invite(howToSteer()) : null;
  }

  const [info, side] = [game.binding.value, game.side.value];
  const noun = state.noun(tool);
  const placed = play.placed.value;
  const where = state.arena.value?.space.depth
    ? `to drop your ${noun}, drag to look around`
    : `${info && tool === "predator" ? "a crowd" : "anywhere"} to drop your ${noun}`;
  if (info !== undefined) {
    if (placed === 0) return invite(side === "keepers" ? goalOf(info, side) : `${verb} ${where}`);
    return tool === "predator" && placed <= HINTED ? mention(hintFor(state.model.value!)) : null;
  }
  if (tool === "predator" && state.lostAllPredators.value) {
    return invite(`Your ${noun} is gone. ${verb} to drop another.`);
  }
  if (tool === "predator" && placed <= HINTED && steering.untried.value) {
    if (steering.own.predators.value.length > 0) {
      return mention(`Choose Steer to guide your ${noun} yourself.`);
    }
  }
  if (!play.untouched.value || state.ownPieces.value.length > 0) return null;
  return invite(`${verb} ${where}`);
}
