/** Keeps out of a recording the names that its viewers should not learn, even from its bytes. */
import type { Checkpoint } from "../arena/checkpoint.ts";
import type { Command, LoggedCommand } from "../arena/commands.ts";
import type { PlayerRecord } from "../arena/results.ts";
import {
  type NameRules,
  type Naming,
  sameNameRules,
  type Screen,
  shownName,
} from "../rules/name_review.ts";
import { generatedName } from "../rules/names.ts";

interface Stretch {
  readonly start: Checkpoint;
  readonly commands: readonly LoggedCommand[];
}

/** The chosen name that an arena would show today, by player. Anyone else's is shown no more. */
export type PresentNames = ReadonlyMap<number, string>;

export function presentNames(records: readonly PlayerRecord[], rules: NameRules): PresentNames {
  return new Map(
    records.filter(({ key }) => key !== null).map((one) => [one.id, shownName(one, rules)]),
  );
}

/** The players' names that were on show at some time, and that nobody took off it for good. */
function showableNames(
  { start, commands }: Stretch,
  screen?: Screen,
  present?: PresentNames,
): Map<number, Set<string>> {
  const showable = new Map<number, Set<string>>();
  const bots = new Set(start.members.filter(({ bot }) => bot).map(({ id }) => id));
  const players = new Map<number, Naming>();
  let rules: NameRules = start.settings;
  const show = (id: number, naming: Naming) => {
    players.set(id, naming);
    if (shownName(naming, rules) === "") return;
    showable.set(id, (showable.get(id) ?? new Set<string>()).add(naming.chosen));
  };
  // A history of an earlier release has no verdicts.
  const choose = (id: number, { chosen, namedByHost, muted, review }: Naming) =>
    show(id, { chosen, namedByHost, muted, review: review ?? screen?.(chosen) });
  const amend = (id: number, changes: Partial<Naming>, withdrawn: boolean) => {
    const naming = players.get(id);
    if (naming === undefined) return;
    if (withdrawn && !naming.namedByHost) showable.get(id)?.delete(naming.chosen);
    show(id, { ...naming, ...changes });
  };

  for (const one of start.members) choose(one.id, { ...one, chosen: one.chosen ?? one.name });
  for (const { command, id } of commands) {
    if (command.type === "join") {
      const { former, name: chosen, review } = command;
      if (command.bot) bots.add(id!);
      if (!players.has(id!)) choose(id!, former ?? { chosen, review, namedByHost: false });
    } else if (command.type === "rename") {
      const { player, name: chosen, review, byHost = false } = command;
      const last = players.get(player);
      const same = last?.chosen === chosen && !byHost;
      if (byHost) amend(player, { chosen: "" }, true);
      if (!same) choose(player, { ...last, chosen, review, namedByHost: byHost });
    } else if (command.type === "review") {
      amend(command.player, { review: command.review }, command.review !== "approved");
    } else if (command.type === "mute") {
      amend(command.player, { muted: command.muted }, command.muted);
    } else if (command.type === "expel") {
      amend(command.player, { chosen: "" }, command.ban);
    } else if (command.type === "configure") {
      const last = rules;
      rules = { ...rules, ...command.settings };
      if (!sameNameRules(last, rules)) players.forEach((naming, id) => show(id, naming));
    }
  }
  // What a moderator does after the stretch counts too, and so does a rename that may follow it.
  for (const [id, { chosen }] of players) {
    if (present && !bots.has(id) && (chosen === "" || present.get(id) !== chosen)) {
      showable.delete(id);
    }
  }
  return showable;
}

/** The same stretch, but that a player with any other name has asked for none. */
export function withoutHiddenNames(
  stretch: Stretch,
  screen?: Screen,
  present?: PresentNames,
): Stretch {
  const { start, commands } = stretch;
  const showable = showableNames(stretch, screen, present);
  const kept = (id: number, name: string) => showable.get(id)?.has(name) ? name : "";
  const generated = (id: number) => generatedName(start.setup.seed + id);
  const hide = <T extends { id: number; name: string; chosen?: string }>(one: T): T => {
    const chosen = one.chosen ?? one.name;
    if (kept(one.id, chosen) === chosen) return one;
    const hidden = shownName({ namedByHost: false, ...one, chosen }, start.settings) === "";
    return { ...one, chosen: "", name: hidden ? one.name : generated(one.id) };
  };
  const clean = (command: Command, id: number): Command => {
    switch (command.type) {
      case "join": {
        const former = command.former && { former: { ...hide(command.former), name: "" } };
        return { ...command, name: kept(id, command.name), ...former };
      }
      case "rename":
        return { ...command, name: kept(command.player, command.name) };
      case "review":
        // It was accepted, so it need not say again which name it is about.
        return { type: "review", player: command.player, review: command.review };
      case "expel": {
        const { former, player } = command;
        return former ? { ...command, former: { ...former, name: generated(player) } } : command;
      }
      default:
        return command;
    }
  };
  return {
    start: {
      ...start,
      members: start.members.map(hide),
      bans: start.bans.map((ban) => ({ ...ban, name: generated(ban.id) })),
    },
    commands: commands.map((entry) => ({ ...entry, command: clean(entry.command, entry.id!) })),
  };
}

/** A past state, but that it shows no chosen name which the arena has stopped showing. */
export function withPresentNames(state: Checkpoint, present: PresentNames): Checkpoint {
  const members = state.members.map((one) => {
    const shown = shownName({ ...one, chosen: one.chosen ?? one.name }, state.settings);
    if (one.bot || shown === "" || shown === present.get(one.id)) return one;
    return {
      ...one,
      chosen: "",
      namedByHost: false,
      name: generatedName(state.setup.seed + one.id),
    };
  });
  return { ...state, members };
}
