import type { VNode } from "preact";
import type { ArenaSummary } from "../../../shared/protocol/api.ts";
import { isHost } from "../../api/host_rights.ts";
import { models } from "../../api/models.ts";
import { arenaLink } from "../../api/route.ts";
import { copyArena, deleteArena, resetArena } from "../../host/arena_actions.ts";
import { LastFailure } from "../../host/failures.tsx";
import { GAME_MODES, VISIBILITIES } from "../../host/options.ts";
import { counted } from "../../kit/format.ts";
import { TaskStatus, useTask } from "../../kit/task.tsx";
import { Thumbnail } from "./thumbnail.tsx";

interface Props {
  arena: ArenaSummary;
  /** Called after the host has done something that changes the list. */
  onChange(): void;
}

function headCount({ players, spectators, asleep }: ArenaSummary): string {
  if (players + spectators === 0) return asleep ? "Wakes when you come in" : "Nobody here yet";
  return `${counted(players, "player")}, ${counted(spectators, "spectator")}`;
}

/** One arena in the lobby. All of it is a link, but for the host's buttons. */
export function ArenaCard({ arena, onChange }: Props): VNode {
  const { id, asleep, paused, visibility, settings: { mode, doorClosed } } = arena;
  const model = arena.file ?? models().find(({ id }) => id === arena.model);
  return (
    <li class={asleep ? "card asleep" : "card"}>
      <Thumbnail arena={arena} style={model?.style} />
      <div class="about">
        <h3>
          <a href={arenaLink(id)}>
            <bdi>{arena.title}</bdi>
          </a>
        </h3>
        <code title="Its code">{id}</code>
        <p>{model?.title ?? arena.model} · {GAME_MODES[mode][0]}</p>
        <p class="quiet">{headCount(arena)}</p>
      </div>
      <p class="tags">
        <span class={asleep || paused ? "tag" : "tag lamp on"}>
          {paused ? "Paused" : asleep ? "Asleep" : "Live"}
        </span>
        {visibility !== "public" && <span class="tag">{VISIBILITIES[visibility][0]}</span>}
        {doorClosed && <span class="tag">Door closed</span>}
      </p>
      {isHost.value && <Actions arena={arena} onChange={onChange} />}
    </li>
  );
}

function Actions({ arena, onChange }: Props): VNode {
  const task = useTask();
  const actions = Object.entries({ Copy: copyArena, Reset: resetArena, Delete: deleteArena });
  return (
    <div class="actions">
      <LastFailure arena={arena} />
      <div class="buttons">
        {actions.map(([verb, act]) => (
          <button
            key={verb}
            type="button"
            class={act === deleteArena ? "small risky" : "small"}
            aria-label={`${verb} ${arena.title}`}
            onClick={async () => await act(task, arena) && onChange()}
          >
            {verb}
          </button>
        ))}
      </div>
      <TaskStatus task={task} />
    </div>
  );
}
