import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Player } from "../../shared/protocol/messages.ts";
import { SWITCHES } from "../../shared/rules/settings.ts";
import { arenaPath, call, send } from "../api/api.ts";
import { usePolling } from "../api/polling.ts";
import { BotTag, PlayerMark } from "../game/scoreboard.tsx";
import { Switch } from "../kit/controls.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { isolated } from "../kit/format.ts";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { confirmed } from "./confirm.tsx";
import { FloodDialog } from "./flood_dialog.tsx";
import type { SectionProps } from "./types.ts";

type Person = Pick<Player, "id" | "name">;

/** With more players than this, the list gets a search box. */
const FEW = 8;
const POLL_MS = 20_000;
const EXPULSIONS = {
  kick: ["Kick", "They lose their seat and their pieces, and may join again as a new player."],
  ban: [
    "Ban",
    "They lose their seat and their pieces, and their browser may only watch until you pardon " +
    "them. To keep out a fresh browser too, close the door.",
  ],
} as const;

/** The door, the rule on names, and what the host can do about each player. */
export function PeopleSection({ page: { state, host }, arena: { settings } }: SectionProps): VNode {
  const path = arenaPath(state.id);
  const task = useTask();
  const bans = useSignal<readonly Person[]>([]);
  const sought = useSignal("");
  const renaming = useSignal<Person | null>(null);
  const undoing = useSignal(false);
  // In the order of joining, so that no row moves from under the host's finger as scores change.
  const players = [...state.players.value].sort((a, b) => a.id - b.id);
  const searchable = players.length > FEW || sought.value !== "";
  const found = players.filter(({ name }) =>
    name.toLowerCase().includes(sought.value.toLowerCase())
  );

  async function loadBans(): Promise<void> {
    const reply = await call<{ bans: Person[] }>(`${path}/players`);
    if (reply.ok) bans.value = reply.body.bans;
  }
  // A ban from another tab shows as a player leaving.
  usePolling(loadBans, POLL_MS, [players.length]);

  async function expel({ id, name }: Person, how: keyof typeof EXPULSIONS): Promise<void> {
    const [verb, text] = EXPULSIONS[how];
    if (!await confirmed({ title: `${verb} ${isolated(name)}?`, text, verb })) return;
    await task.run(() => send("POST", `${path}/players/${id}/${how}`));
    await loadBans();
  }
  async function pardon({ id }: Person): Promise<void> {
    await task.run(() => call(`${path}/bans/${id}`, { method: "DELETE" }));
    await loadBans();
  }

  return (
    <>
      <Switch
        label="Close the door"
        help={SWITCHES.doorClosed}
        on={settings.doorClosed}
        onChange={(doorClosed) => host.edit({ settings: { doorClosed } })}
      />
      <Switch
        label="Generated names only"
        help={SWITCHES.generatedNames}
        on={settings.generatedNames}
        onChange={(generatedNames) => host.edit({ settings: { generatedNames } })}
      />
      <Switch
        label="Ask for real names"
        help={SWITCHES.realNames}
        on={settings.realNames}
        onChange={(realNames) => host.edit({ settings: { realNames } })}
      />
      {players.some(({ bot }) => !bot) && (
        <button
          type="button"
          onClick={() => undoing.value = true}
        >
          Undo a flood of players…
        </button>
      )}
      {undoing.value && <FloodDialog path={path} onClose={() => undoing.value = false} />}
      {searchable && (
        <input
          aria-label="Find a player"
          placeholder="Find a player"
          onInput={({ currentTarget }) => sought.value = currentTarget.value.trim()}
        />
      )}
      {found.length === 0 && (
        <p class="quiet">{searchable ? "Nobody has that name." : "Nobody has joined yet."}</p>
      )}
      <ul class="people" aria-label="Manage players">
        {found.map((player) => (
          <li key={player.id}>
            <PlayerMark player={player} />
            <bdi class={player.online ? undefined : "quiet"}>{player.name}</bdi>
            {player.bot ? <BotTag player={player} /> : (
              <>
                <Verb verb="Rename" person={player} onClick={() => renaming.value = player} />
                <Verb verb="Kick" person={player} onClick={() => expel(player, "kick")} />
                <Verb verb="Ban" person={player} onClick={() => expel(player, "ban")} />
              </>
            )}
          </li>
        ))}
      </ul>
      {bans.value.length > 0 && <h3>Banned</h3>}
      <ul class="people" aria-label="Banned">
        {bans.value.map((ban) => (
          <li key={ban.id}>
            <bdi>{ban.name}</bdi>
            <Verb verb="Pardon" person={ban} onClick={() => pardon(ban)} />
          </li>
        ))}
      </ul>
      <TaskStatus task={task} />
      {renaming.value !== null && (
        <RenameDialog
          path={path}
          person={renaming.value}
          onClose={() => renaming.value = null}
        />
      )}
    </>
  );
}

function Verb({ verb, person, onClick }: { verb: string; person: Person; onClick(): void }): VNode {
  return (
    <button type="button" class="small" aria-label={`${verb} ${person.name}`} onClick={onClick}>
      {verb}
    </button>
  );
}

function RenameDialog(
  { path, person, onClose }: { path: string; person: Person; onClose(): void },
): VNode {
  const task = useTask();
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current!.focus(), []);
  async function rename(event: Event): Promise<void> {
    event.preventDefault();
    const body = { name: field.current!.value };
    const done = await task.run(() => send("PATCH", `${path}/players/${person.id}`, body));
    if (done !== null) field.current?.closest("dialog")?.close();
  }
  return (
    <Dialog title={`Rename ${person.name}`} onClose={onClose}>
      <form class="stack" onSubmit={rename}>
        <div class="row">
          <input ref={field} dir="auto" aria-label="New name" autocomplete="off" />
          <button type="submit" class="primary">Rename</button>
        </div>
        <p class="quiet">They cannot change it back. Leave it empty for a generated name.</p>
        <TaskStatus task={task} />
      </form>
    </Dialog>
  );
}
