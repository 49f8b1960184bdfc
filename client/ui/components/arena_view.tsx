import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { COLOURS, playerColour } from "../../render/palette.ts";
import { isLarge } from "../../render/stage.ts";
import { handleShortcut, listenToKeys, ZOOM_STEP } from "../keyboard_input.ts";
import type { Page } from "../page.ts";
import { TOOLS } from "../play.ts";
import { listenToPointers } from "../pointer_input.ts";
import { capital } from "../words.ts";
import { Banners } from "./banners.tsx";
import { Headlines } from "./headlines.tsx";
import { Figure, Icon, IconButton } from "./icon.tsx";
import { Minimap } from "./minimap.tsx";
import { PredatorOption } from "./predator_option.tsx";
import { QrCode } from "./qr_code.tsx";

/** The stage and everything that floats over it. */
export function ArenaView({ page }: { page: Page }): VNode {
  const { stage, state, selection } = page;
  const { element } = stage;
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    element.className = "stage";
    element.tabIndex = 0;
    element.setAttribute("role", "application");
    element.setAttribute(
      "aria-label",
      "Arena. Arrow keys move the cursor, Enter uses the tool, and 1 to 4 choose it.",
    );
    main.current!.prepend(element);
    listenToPointers(page);
    listenToKeys(page);
  }, []);

  const arena = state.arena.value;
  const pinned = page.pinnedLink.value;
  return (
    <main ref={main} onKeyDown={(event) => handleShortcut(page, event)}>
      <Remark page={page} />
      <Headlines state={state} />
      <Banners page={page} />
      <PredatorOption page={page} />
      <Tools page={page} />
      <div class="zoom" role="group" aria-label="Zoom">
        <IconButton icon="plus" label="Zoom in" onClick={() => stage.camera.zoomSoon(ZOOM_STEP)} />
        <IconButton
          icon="minus"
          label="Zoom out"
          onClick={() => stage.camera.zoomSoon(1 / ZOOM_STEP)}
        />
        <IconButton
          icon="fit"
          label={arena?.space.depth ? "Frame the flock" : "Show the whole arena"}
          onClick={() => selection.showAll()}
        />
      </div>
      {arena !== null && isLarge(arena) && <Minimap page={page} space={arena.space} />}
      {pinned !== null && (
        <p class="pinned">
          <QrCode text={pinned} />
          {pinned.replace(/^https?:\/\/|\/$/g, "")}
        </p>
      )}
    </main>
  );
}

function Tools({ page: { play, state } }: { page: Page }): VNode {
  const me = state.me.value;
  const colour = me === undefined ? COLOURS.white : playerColour(me.colour);
  return (
    <div class="tools" role="group" aria-label="Tools">
      {TOOLS.map((tool, index) => {
        const piece = tool === "predator" || tool === "obstacle";
        return (
          <button
            key={tool}
            type="button"
            aria-pressed={play.tool.value === tool}
            aria-keyshortcuts={String(index + 1)}
            onClick={() => play.tool.value = tool}
          >
            {piece ? <Figure shape={state.shape(tool)} colour={colour} /> : <Icon name={tool} />}
            {capital(piece ? state.noun(tool) : tool)}
          </button>
        );
      })}
    </div>
  );
}

/** Half the widest remark, in pixels: it is kept this far from the sides. */
const REMARK_ROOM = 125;

/** The ghost's words, beside the pointer and clear of a finger. */
function Remark({ page: { play, stage } }: { page: Page }): VNode {
  const text = play.remark.value;
  const aim = text === "" ? null : play.aim.value;
  const { width } = stage.camera.viewport;
  const lift = aim?.finger ? 76 : 54;
  const style = aim && {
    left: `${Math.min(width - REMARK_ROOM, Math.max(REMARK_ROOM, aim.x))}px`,
    top: `${aim.y > lift ? aim.y - lift : aim.y + lift - 26}px`,
  };
  return <p class="remark" role="status" style={style ?? undefined}>{aim && text}</p>;
}
