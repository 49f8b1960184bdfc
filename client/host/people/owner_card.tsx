import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { SCRATCH_ARENA, STATIC_SITE } from "../../api/backend.ts";
import { isHost } from "../../api/host_rights.ts";
import { BotTag, PlayerMark } from "../../game/scoreboard.tsx";
import { capital } from "../../kit/format.ts";
import { IconButton } from "../../kit/icon.tsx";
import { TaskStatus, useTask } from "../../kit/task.tsx";
import type { Page } from "../../play/page.ts";
import type { TappedPiece } from "../../play/tapped_piece.ts";
import { PersonRow } from "./person_row.tsx";
import { usePeople } from "./use_people.ts";

/** How long a card with no buttons stays. */
const SHOWN_MS = 5000;

interface Props {
  readonly page: Page;
  readonly piece: TappedPiece;
}

/** Whose the piece is that the viewer has tapped, and for a host or a moderator what they can do. */
export function OwnerCard({ page, moderator }: { page: Page; moderator?: boolean }): VNode {
  const piece = page.play.tapped.value;
  const hosting = isHost.value && !STATIC_SITE && page.state.id !== SCRATCH_ARENA;
  const Card = moderator || hosting ? OwnerActions : OwnerName;
  return (
    <div role="status" class="owner">
      {piece && <Card key={piece.id} page={page} piece={piece} revealing={moderator === true} />}
    </div>
  );
}

function OwnerName({ page: { state, play }, piece }: Props & { revealing: boolean }): VNode {
  useEffect(() => {
    const timer = setTimeout(() => play.tapped.value = null, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [piece]);
  const owner = state.players.value.find(({ id }) => id === piece.owner);
  const noun = state.noun(piece.kind);
  if (owner === undefined) return <p class="banner small">Zoom in to see whose {noun} it is.</p>;
  return (
    <p class="banner">
      <span>
        {capital(noun)} of <PlayerMark player={owner} /> <bdi translate={false}>{owner.name}</bdi>
        {" "}
        <BotTag player={owner} />
      </span>
    </p>
  );
}

function OwnerActions(
  { page: { state, play }, piece, revealing }: Props & { revealing: boolean },
): VNode {
  const task = useTask();
  const query = piece.owner === undefined ? { piece: piece.id } : { player: [piece.owner] };
  const { page, refusal, refresh } = usePeople(state.id, query);
  const person = page?.players[0];
  useEffect(() => {
    // The piece may be gone in a moment, and the card stays with its owner.
    if (person && piece.owner === undefined) play.tapped.value = { ...piece, owner: person.id };
    else if (page && !person && piece.owner !== undefined) play.tapped.value = null;
  }, [page]);
  return (
    <div class="owner-card">
      <div class="heading">
        <small class="quiet">This {state.noun(piece.kind)} belongs to</small>
        <IconButton icon="close" label="Close" onClick={() => play.tapped.value = null} />
      </div>
      {person
        ? (
          <PersonRow
            person={person}
            moderation={{ arena: state.id, task, refresh }}
            revealing={revealing}
          />
        )
        : <p class="quiet">{refusal?.message ?? (page ? "Nobody." : "…")}</p>}
      <TaskStatus task={task} />
    </div>
  );
}
