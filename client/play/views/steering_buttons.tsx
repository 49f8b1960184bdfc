import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { TUNING } from "../../../shared/rules/tuning.ts";
import { withArticle } from "../../kit/format.ts";
import { Icon } from "../../kit/icon.tsx";
import { colourOf, COLOURS } from "../../render/theme/palette.ts";
import type { Page } from "../page.ts";
import { ShapeIcon } from "./shape_icon.tsx";

/** With the Steer tool: the choice of a creature where there is one, and the dash. In a crowd, the way back to it. */
export function SteeringButtons({ page }: { page: Page }): VNode | null {
  const { play, steering, homing } = page;
  const steers = play.tool.value === "steer" && play.welcome.value && !play.game.locked.value;
  if (!steers && !homing.offered.value) return null;
  return (
    <div class="steering" role="group" aria-label="Steering">
      {homing.offered.value && <Find page={page} />}
      {steers && !play.game.steered.value && <Choice page={page} />}
      {steers && steering.engaged.value && !play.game.halted.value && <Dash page={page} />}
    </div>
  );
}

function Find({ page: { homing, renderer } }: { page: Page }): VNode {
  function find(): void {
    homing.find();
    renderer.element.focus({ preventScroll: true });
  }
  return (
    <button type="button" class="find" onClick={find}>
      <Icon name="find" />
      Find me
    </button>
  );
}

function Choice({ page: { state, play, renderer, steering: { own } } }: { page: Page }): VNode {
  const kind = own.chosen.value?.kind;
  const me = state.me.value;
  const colour = me === undefined ? COLOURS.white : colourOf(me);
  const [predator, prey] = [state.noun("predator"), state.noun("prey")];
  // The focus goes back to the arena, or Space would press the button again and not dash.
  const take = (action: () => void) => () => {
    action();
    renderer.element.focus({ preventScroll: true });
  };
  return (
    <div class="choice">
      {(kind !== "predator" || own.predators.value.length > 1) && (
        <button
          type="button"
          onClick={take(() => own.takePredator())}
        >
          <ShapeIcon shape={state.shape("predator")} colour={colour} />
          {kind === "predator" ? `Next ${predator}` : `Be ${withArticle(predator)}`}
        </button>
      )}
      {kind !== "prey" && !play.game.stadium.value && state.theme.value !== null && (
        <button
          type="button"
          onClick={take(() => own.takePrey())}
        >
          <ShapeIcon shape={state.theme.value.prey} colour={colour} />
          Be {withArticle(prey)}
        </button>
      )}
    </div>
  );
}

function Dash({ page: { steering } }: { page: Page }): VNode {
  const style = useComputed(() => `--charge: ${steering.charge.value}`);
  const short = useComputed(() => steering.charge.value < 1);
  return (
    <button
      type="button"
      class={steering.dashing.value ? "dash on" : "dash"}
      style={style}
      title={`Costs ${TUNING.dash.cost} energy`}
      aria-disabled={short}
      aria-keyshortcuts="Space"
      // While another finger steers, a browser makes no click of a tap.
      onPointerDown={() => steering.dash()}
      onClick={({ detail }) => detail === 0 && steering.dash()}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Icon name="dash" />
      Dash
    </button>
  );
}
