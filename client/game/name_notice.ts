import { computed, effect } from "@preact/signals";
import type { Player } from "../../shared/protocol/messages.ts";
import type { Withheld } from "../../shared/rules/name_review.ts";
import { isolated } from "../kit/format.ts";
import type { ArenaState } from "../play/arena_state.ts";

const NOTES: Readonly<Record<Withheld, (name: string) => string>> = {
  waiting: (name) => `Your name is waiting to be approved. Until then you play as ${name}.`,
  filtered: (name) =>
    `That name cannot be shown here, so you play as ${name}. If it is yours, ask the host.`,
  refused: (name) => `That name was not approved, so you play as ${name}. You can try another.`,
  muted: (name) => `You have been muted. You can play on as ${name}, but not rename or write.`,
};

/** Why a player does not have the name that they asked for, if they do not. */
export function nameNote({ name, withheld }: Player): string | undefined {
  return withheld && NOTES[withheld](isolated(name));
}

/** Tells the viewer when their name is withheld, and when it is let through. */
export function announceName(state: ArenaState): () => void {
  const note = computed(() => state.me.value && (nameNote(state.me.value) ?? ""));
  let last: string | undefined;
  return effect(() => {
    const now = note.value;
    if (now) state.notify(now);
    else if (now === "" && last) {
      state.notify(`You now play as ${isolated(state.me.peek()!.name)}.`);
    }
    last = now;
  });
}
