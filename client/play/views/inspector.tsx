import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { capital, counted, formatNumber } from "../../kit/format.ts";
import { IconButton } from "../../kit/icon.tsx";
import { css, ruleColour } from "../../render/theme/palette.ts";
import type { Page } from "../page.ts";

/** The selected agent's steering rules in words, each with how hard it pulls now. */
export function Inspector({ page }: { page: Page }): VNode | null {
  const { state, selection, client } = page;
  const agent = selection.agent.value;
  const section = useRef<HTMLElement>(null);
  useEffect(() => section.current?.parentElement?.scrollTo(0, 0), [agent]);
  if (agent === null) return null;

  const inspection = selection.inspection.value;
  const piece = agent.kind === "predator" ? client.roster?.pieces.get(agent.id) : undefined;
  const owner = piece && client.roster?.players.get(piece.owner);
  return (
    <section ref={section} class="inspector" aria-label="Inspector">
      <div class="heading">
        <h2>{capital(state.noun(agent.kind))} {agent.id}</h2>
        <button
          type="button"
          aria-pressed={selection.following.value}
          onClick={() => selection.toggleFollowing()}
        >
          Follow
        </button>
        <IconButton icon="close" label="Stop inspecting" onClick={() => selection.select(null)} />
      </div>
      {owner && (
        <p>
          It belongs to <bdi>{owner.name}</bdi>
          {owner.bot && ", a bot"}.
        </p>
      )}
      <p class="reserved">
        {inspection && `It reacts to ${counted(inspection.neighbourCount, "neighbour")}.`}
      </p>
      <ul class="rules">
        {state.model.value?.rules[agent.kind].map(({ name, label, sentence }, place) => {
          const force = inspection?.forces.find(({ rule }) => rule === name);
          return (
            <li key={name} style={{ borderColor: css(ruleColour(place)) }}>
              <b>{label}</b>
              <span>{formatNumber(force && Math.hypot(force.x, force.y, force.z ?? 0))}</span>
              <p class="quiet">{sentence}</p>
            </li>
          );
        })}
      </ul>
      {inspection?.notes?.map((note, place) => <p key={place} class="note">{note}</p>)}
    </section>
  );
}
