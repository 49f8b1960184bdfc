import type { ComponentChildren, VNode } from "preact";
import type { Person } from "../../../shared/protocol/people.ts";
import { arenaPath, send } from "../../api/api.ts";
import { BotTag, PlayerMark } from "../../game/scoreboard.tsx";
import { isolated } from "../../kit/format.ts";
import type { RequestTask } from "../../kit/task.tsx";
import { confirmed } from "../confirm.tsx";

const EXPULSIONS = {
  kick: ["Kick", "They lose their seat and their pieces, and may join again as a new player."],
  ban: [
    "Ban",
    "They lose their seat and their pieces, and their browser may only watch until the host " +
    "pardons them. To keep out a fresh browser too, the host can close the door.",
  ],
} as const;
const STATES = { waiting: "Waiting", filtered: "Filtered", refused: "Refused", muted: "Muted" };
const FLAGS = { obscene: "Seems obscene", link: "Seems a link" };

/** Where a row's buttons act, and who hears that they have. */
export interface Moderation {
  readonly arena: string;
  readonly task: RequestTask;
  refresh(): Promise<void>;
}

/** Makes a request about an arena's people, and fetches the list again whatever comes of it. */
export async function moderate(
  { arena, task, refresh }: Moderation,
  method: string,
  below: string,
  body?: object,
): Promise<void> {
  await task.run(() => send(method, `${arenaPath(arena)}/${below}?limit=0`, body));
  await refresh();
}

interface VerbProps {
  readonly verb: string;
  readonly name: string;
  readonly primary?: boolean;
  onClick(): void;
}

/** A small button that says whom it is about to those who cannot see its row. */
export function Verb({ verb, name, primary, onClick }: VerbProps): VNode {
  const style = primary ? "small primary" : "small";
  return (
    <button type="button" class={style} aria-label={`${verb} ${name}`} onClick={onClick}>
      {verb}
    </button>
  );
}

interface Props {
  readonly person: Person;
  readonly moderation: Moderation;
  /** Whether to show a withheld name. A host's screen may be on show itself. */
  readonly revealing: boolean;
  /** More buttons. */
  readonly children?: ComponentChildren;
}

/** One player, with all that a moderator can do about them. */
export function PersonRow({ person, moderation, revealing, children }: Props): VNode {
  const { id, name, withheld, flag } = person;
  const asked = revealing ? person.asked : undefined;
  const muted = withheld === "muted";
  const act = (verb: string, body?: object, method = "POST") =>
    moderate(moderation, method, `players/${id}/${verb}`, body);
  async function expel(how: keyof typeof EXPULSIONS): Promise<void> {
    const [verb, text] = EXPULSIONS[how];
    if (await confirmed({ title: `${verb} ${isolated(name)}?`, text, verb })) await act(how);
  }
  return (
    <div class="person">
      <p>
        <PlayerMark player={person} />
        <bdi translate={false} class={person.online ? undefined : "quiet"}>{asked ?? name}</bdi>
        <BotTag player={person} />
        {withheld && (
          <span class={`tag ${withheld}`}>
            {withheld === "filtered" && flag ? FLAGS[flag] : STATES[withheld]}
          </span>
        )}
      </p>
      {asked !== undefined && (
        <small class="quiet">
          Others see <bdi translate={false}>{name}</bdi>
        </small>
      )}
      {!person.bot && (
        <div class="verbs">
          {asked !== undefined && !muted && (
            <Verb
              verb="Approve"
              name={asked}
              primary={withheld === "waiting"}
              onClick={() => act("approve", { name: asked })}
            />
          )}
          {asked !== undefined && withheld === "waiting"
            ? <Verb verb="Refuse" name={asked} onClick={() => act("refuse", { name: asked })} />
            : children}
          <Verb
            verb={muted ? "Unmute" : "Mute"}
            name={name}
            onClick={() => act("mute", undefined, muted ? "DELETE" : "POST")}
          />
          <Verb verb="Kick" name={name} onClick={() => expel("kick")} />
          <Verb verb="Ban" name={name} onClick={() => expel("ban")} />
        </div>
      )}
    </div>
  );
}
