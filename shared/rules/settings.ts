import { TICKS_PER_SECOND } from "../engine/clock.ts";
import { InputError, quote, unknownName } from "../engine/errors.ts";
import {
  choice,
  integer,
  number,
  type ParamSchema,
  type ParamSpec,
  readParams,
} from "../engine/params.ts";
import { isSteered } from "./game_info.ts";
import { DEFAULT_LIMITS, type Limits, MAX_PLAYERS } from "./limits.ts";
import { TUNING } from "./tuning.ts";

export const MAX_CUP_ROUNDS = 20;

export const MODES = ["sandbox", "hunt", "teams", "chase", "survive", "stadium"] as const;
export type Mode = typeof MODES[number];

/** What the host decides about play. None of it changes the model. */
export interface Settings {
  readonly mode: Mode;
  readonly roundSeconds: number;
  /** How long the results of a round stay, and with them a cup's ballot or podium. */
  readonly breakSeconds: number;
  /** Above 0, a server runs cups of so many rounds, one after another. */
  readonly cupRounds: number;
  /** In a game, bots make the players up to this many. */
  readonly bots: number;
  /** In Survive, how many of the players are predators. */
  readonly hunters: number;
  /** How fast ticks follow each other in real time. */
  readonly speed: number;
  readonly locked: boolean;
  readonly doorClosed: boolean;
  readonly generatedNames: boolean;
  readonly approveNames: boolean;
  readonly unfiltered: boolean;
  readonly realNames: boolean;
  readonly held: boolean;
  readonly queue: boolean;
  readonly limits: Limits;
}

/** Settings as people, files and the API name them. */
export interface FlatSettings extends Omit<Settings, "limits"> {
  readonly predatorsPerPlayer: number;
  readonly obstaclesPerPlayer: number;
  readonly predators: number;
  readonly obstacles: number;
  readonly players: number;
  readonly cooldown: number;
}

const { perPlayer, perArena, players, cooldown } = DEFAULT_LIMITS;

/** The settings that take a number or a word. */
export const SETTINGS_SCHEMA: ParamSchema = {
  mode: choice(MODES, "Free play, or one of the games."),
  roundSeconds: integer(90, 5, 3600, "s", "The length of a round."),
  breakSeconds: integer(
    TUNING.results / TICKS_PER_SECOND,
    3,
    300,
    "s",
    "The break after a round, in which a cup has its vote.",
  ),
  cupRounds: integer(
    0,
    0,
    MAX_CUP_ROUNDS,
    "",
    "Above 0, cups of so many rounds follow one another.",
  ),
  bots: integer(0, 0, 30, "", "In a game, bots make the players up to this many."),
  hunters: integer(0, 0, 30, "", "In Survive, so many players take turns as predators."),
  speed: number(1, 0.1, 4, "×", "How fast the arena runs."),
  predatorsPerPlayer: integer(perPlayer.predator, 1, 20, "", "Predators that one player keeps."),
  obstaclesPerPlayer: integer(perPlayer.obstacle, 1, 20, "", "Obstacles that one player keeps."),
  predators: integer(perArena.predator, 0, MAX_PLAYERS, "", "Placed predators in the whole arena."),
  obstacles: integer(perArena.obstacle, 0, MAX_PLAYERS, "", "Placed obstacles in the whole arena."),
  players: integer(players, 0, MAX_PLAYERS, "", "Players in the arena. Others may still watch."),
  cooldown: integer(cooldown, 6, 3600, "ticks", "The wait between one player's placements."),
} satisfies Partial<Record<keyof FlatSettings, ParamSpec>>;

/** The settings that are true or false, each with a line of help. All start as false. */
export const SWITCHES = {
  locked: "Nobody may place a piece.",
  doorClosed: "Newcomers may watch, but not play.",
  generatedNames: "Players get generated names, and cannot choose their own.",
  approveNames: "A player has a generated name until theirs is approved.",
  unfiltered: "Obscene names and links are shown like any others.",
  realNames: "Players are asked for their real names, which only the host sees.",
  held: "Each round waits until the host starts it.",
  queue: "Past the seats there is a queue, and seats rotate between rounds.",
} as const;

export const SETTING_NAMES: readonly string[] = [
  ...Object.keys(SETTINGS_SCHEMA),
  ...Object.keys(SWITCHES),
];

export const DEFAULT_SETTINGS: Settings = {
  mode: "sandbox",
  roundSeconds: SETTINGS_SCHEMA.roundSeconds.default as number,
  breakSeconds: SETTINGS_SCHEMA.breakSeconds.default as number,
  cupRounds: 0,
  bots: 0,
  hunters: 0,
  speed: 1,
  locked: false,
  doorClosed: false,
  generatedNames: false,
  approveNames: false,
  unfiltered: false,
  realNames: false,
  held: false,
  queue: false,
  limits: DEFAULT_LIMITS,
};

export function flatSettings({ limits, ...rest }: Settings): FlatSettings {
  return {
    ...rest,
    predatorsPerPlayer: limits.perPlayer.predator,
    obstaclesPerPlayer: limits.perPlayer.obstacle,
    predators: limits.perArena.predator,
    obstacles: limits.perArena.obstacle,
    players: limits.players,
    cooldown: limits.cooldown,
  };
}

function readSetting(name: string, value: unknown): unknown {
  if (!SETTING_NAMES.includes(name)) throw unknownName("setting", name, SETTING_NAMES);
  if (name in SETTINGS_SCHEMA) return readParams(SETTINGS_SCHEMA, { [name]: value })[name];
  if (typeof value === "boolean") return value;
  throw new InputError(
    `Cannot set "${name}" to ${quote(value)}: expected true or false.`,
    "out_of_range",
  );
}

/**
 * The settings after a change. A new mode brings its own number of bots, unless the change names
 * one. Throws an `InputError` that names what is wrong with it.
 */
export function changeSettings(
  current: Settings,
  changes: Readonly<Partial<Record<keyof FlatSettings, unknown>>>,
): Settings {
  const asked = Object.entries(changes).map(([name, value]) => [name, readSetting(name, value)]);
  const named: Partial<FlatSettings> = Object.fromEntries(asked);
  const { mode = current.mode } = named;
  const bots = mode === current.mode ? current.bots : isSteered(mode) ? TUNING.bots : 0;
  const flat: FlatSettings = { ...flatSettings(current), bots, ...named };
  const { predatorsPerPlayer, obstaclesPerPlayer, predators, obstacles, ...more } = flat;
  const { players, cooldown, ...rest } = more;
  const perPlayer = { predator: predatorsPerPlayer, obstacle: obstaclesPerPlayer };
  const perArena = { predator: predators, obstacle: obstacles };
  return { ...rest, limits: { ...current.limits, perPlayer, perArena, players, cooldown } };
}
