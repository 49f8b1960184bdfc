import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Person } from "../../shared/protocol/people.ts";
import { SWITCHES } from "../../shared/rules/settings.ts";
import { arenaPath, send } from "../api/api.ts";
import { Switch } from "../kit/controls.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { FloodDialog } from "./flood_dialog.tsx";
import { PeopleList } from "./people/people_list.tsx";
import { moderate, Verb } from "./people/person_row.tsx";
import type { SectionProps } from "./types.ts";

const LABELS = [
  ["doorClosed", "Close the door"],
  ["generatedNames", "Generated names only"],
  ["approveNames", "Approve names first"],
  ["unfiltered", "Turn the filter off"],
  ["realNames", "Ask for real names"],
] as const;

/** The door, the rules on names, and what the host can do about each player. */
export function PeopleSection({ page: { state, host }, arena: { settings } }: SectionProps): VNode {
  const path = arenaPath(state.id);
  const renaming = useSignal<Person | null>(null);
  const undoing = useSignal(false);
  return (
    <>
      {LABELS.map(([name, label]) => (
        <Switch
          key={name}
          label={label}
          help={SWITCHES[name]}
          on={settings[name]}
          onChange={(on) => host.edit({ settings: { [name]: on } })}
        />
      ))}
      <PeopleList
        state={state}
        verbs={(person) => (
          <Verb
            verb="Rename"
            name={person.name}
            onClick={() => renaming.value = person}
          />
        )}
        footer={({ page }, moderation) => (
          <>
            {Boolean(page?.counts.all) && (
              <button
                type="button"
                onClick={() => undoing.value = true}
              >
                Undo a flood of players…
              </button>
            )}
            {Boolean(page?.bans?.length) && <h3>Banned</h3>}
            <ul class="people" aria-label="Banned">
              {page?.bans?.map(({ id, name }) => (
                <li key={id}>
                  <bdi>{name}</bdi>
                  <Verb
                    verb="Pardon"
                    name={name}
                    onClick={() => moderate(moderation, "DELETE", `bans/${id}`)}
                  />
                </li>
              ))}
            </ul>
          </>
        )}
      />
      {undoing.value && <FloodDialog path={path} onClose={() => undoing.value = false} />}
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

function RenameDialog(
  { path, person, onClose }: { path: string; person: Person; onClose(): void },
): VNode {
  const task = useTask();
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current!.focus(), []);
  async function rename(event: Event): Promise<void> {
    event.preventDefault();
    const body = { name: field.current!.value };
    const done = await task.run(() => send("PATCH", `${path}/players/${person.id}?limit=0`, body));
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
