import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Mode } from "../../shared/rules/settings.ts";
import { Dialog } from "../kit/dialog.tsx";
import type { Page } from "../play/page.ts";
import { GAME_MODES, modeSettings, unfitModes } from "./options.ts";

export function GamesButton({ open }: { open: Signal<boolean> }): VNode {
  return (
    <button type="button" class="primary games" onClick={() => open.value = true}>Games</button>
  );
}

/** For someone who is alone in an arena of their own: starts any game against bots. */
export function GamesDialog({ page, open }: { page: Page; open: Signal<boolean> }): VNode {
  const { state, host, client } = page;
  const unfit = unfitModes(state.model.value);

  async function play(mode: Mode): Promise<void> {
    const again = mode === state.arena.value?.settings.mode;
    if (mode !== "sandbox") client.join();
    await host.edit({
      paused: false,
      settings: { ...!again && modeSettings(mode), locked: false },
    });
    if (again && mode !== "sandbox") await host.act("round");
  }
  function close(chosen: string): void {
    open.value = false;
    if (chosen in GAME_MODES) play(chosen as Mode);
  }

  return (
    <Dialog title="Play against bots" onClose={close}>
      <form method="dialog" class="stack">
        {Object.entries(GAME_MODES).map(([mode, [name, help]]) => (
          <button key={mode} type="submit" class="game" value={mode} disabled={mode in unfit}>
            <b>{name}</b> <small>{unfit[mode] ?? help}</small>
          </button>
        ))}
      </form>
    </Dialog>
  );
}
