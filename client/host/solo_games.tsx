import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Mode } from "../../shared/rules/settings.ts";
import { Dialog } from "../kit/dialog.tsx";
import type { Page } from "../play/page.ts";
import { GAME_MODES, modeSettings, unfitModes } from "./options.ts";

/** Shown to a host who has nobody to play with. */
export function GamesButton(
  { page: { host, state }, open }: { page: Page; open: Signal<boolean> },
): VNode | null {
  const me = state.seat.value?.id;
  const company = state.players.value.some(({ id, online, bot }) => online && !bot && id !== me);
  if (!host.active.value || company || state.scoped.value) return null;
  return (
    <button type="button" class="primary games" onClick={() => open.value = true}>Games</button>
  );
}

/** Starts any game against bots. */
export function GamesDialog({ page, open }: { page: Page; open: Signal<boolean> }): VNode {
  const { state, host, client } = page;
  const unfit = unfitModes(state.model.value);

  async function play(mode: Mode): Promise<void> {
    const { settings } = state.arena.value!;
    const again = mode === settings.mode;
    if (mode !== "sandbox") client.join();
    await host.edit({
      paused: false,
      settings: { ...!(again && settings.bots > 1) && modeSettings(mode, true), locked: false },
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
