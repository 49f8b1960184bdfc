/** The twists that fit a world, and the few of them that a ballot offers. */
import { InputError } from "../engine/errors.ts";
import { clamp } from "../engine/math.ts";
import type { Model } from "../engine/model.ts";
import { defaultParams, type Params } from "../engine/params.ts";
import { Random } from "../engine/random.ts";
import { modelOf, MODELS } from "../models/registry.ts";
import { changeParams, setupFor } from "../models/setup.ts";
import { isSteered } from "../rules/game_info.ts";
import { WHOLE_ROSTER_PLAYERS } from "../rules/limits.ts";
import { checkLive } from "../rules/live_limits.ts";
import { changeSettings, DEFAULT_SETTINGS, type FlatSettings } from "../rules/settings.ts";
import type { Mode } from "../rules/settings.ts";
import { spaced } from "../text/names.ts";
import { GAME_TWISTS, PARAM_TWISTS } from "./rule_twists.ts";
import { type Twist, withChanges, type World } from "./twist.ts";

export const BALLOT_OPTIONS = 3;
/** A twist may need this many cores, or else little more than the host's own world does. */
const CORES = { always: 0.5, timesOwn: 1.25 };
/** Another model's world is made for so many times the players who are there, since more may come. */
const HEADROOM = { usual: 1.5, least: 1.05 };
const PREY_PER_PREDATOR = 3;
/** A model's own estimate leaves out players' pieces. This is about what the dearest add. */
const NANOSECONDS_PER_PIECE = 5000;

export interface Occasion {
  /** The host's world, with the game that the cup is played in. */
  readonly world: World;
  /** Players who are online. */
  readonly crowd: number;
  /** Throws an `InputError` if the server has no room for so many agents. */
  checkRoom(agents: number): void;
}

/** Whether the page offers a game with a model. `stadium` is scored as Hunt is. */
export function suits({ info: { games } }: Model, mode: Mode): boolean {
  return games?.unfit?.[mode] === undefined && (mode !== "stadium" || !games?.unfit?.hunt);
}

function isStadium({ mode, players }: FlatSettings): boolean {
  return mode === "stadium" || players > WHOLE_ROSTER_PLAYERS;
}

function coresOf(model: Model, params: Params, pieces = 0): number {
  const step = model.load(params).nanoseconds + pieces * NANOSECONDS_PER_PIECE;
  return (step * model.info.stepsPerSecond) / 1e9;
}

/** What `make` gives, or nothing if it throws an `InputError`. */
function unlessRefused<T>(make: () => T[]): T[] {
  try {
    return make();
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** A twist of parameters, if a running arena can take them and they change anything. */
function liveTwist(world: World, card: Omit<Twist, "params">, asked: Params): Twist[] {
  return unlessRefused(() => {
    const changed = Object.entries(changeParams(modelOf(world), world.params, asked))
      .filter(([name, value]) => value !== world.params[name]);
    return changed.length === 0 ? [] : [{ ...card, params: Object.fromEntries(changed) }];
  });
}

function paramTwists(world: World): Twist[] {
  const { params: schema } = modelOf(world).info;
  return PARAM_TWISTS.flatMap(({ title, help, factors }) => {
    const scaled = Object.entries(factors).flatMap(([name, factor]) => {
      const spec = schema[name];
      if (spec?.kind !== "number" || !spec.live) return [];
      const value = +(Number(world.params[name]) * factor).toPrecision(6);
      return [[name, clamp(value, spec.min, spec.max)]];
    });
    return liveTwist(world, { kind: "rule", title, help }, Object.fromEntries(scaled));
  });
}

function settingTwists({ world }: Occasion): Twist[] {
  const { settings } = world;
  const { mode, bots, roundSeconds, speed, predatorsPerPlayer } = settings;
  const twists: Twist[] = [];
  const offer = (title: string, help: string, settings: Twist["settings"]) =>
    twists.push({ kind: "rule", title, help, settings });
  if (roundSeconds >= 20) {
    const seconds = Math.round(roundSeconds / 2);
    offer("Sprint", `The round lasts only ${seconds} seconds.`, { roundSeconds: seconds });
  }
  if (isStadium(settings)) return twists;
  offer("Fast forward", "Everything runs half as fast again.", { speed: 1.5 * speed });
  if (!isSteered(mode) && predatorsPerPlayer > 1) {
    offer("One each", "You have only one predator at a time.", { predatorsPerPlayer: 1 });
  }
  for (const { mode: other, title, help } of GAME_TWISTS) {
    if (other !== mode && suits(modelOf(world), other)) offer(title, help, { mode: other, bots });
  }
  return twists;
}

function presetTwists(world: World): Twist[] {
  return Object.entries(modelOf(world).info.presets).flatMap(([name, { help, params }]) =>
    // Some models can change their numbers live, but the host chose those for this crowd.
    "prey" in params ? [] : liveTwist(world, { kind: "preset", title: spaced(name), help }, params)
  );
}

/** The most pieces that players can have in a world. */
type Caps = Pick<FlatSettings, "predators" | "obstacles">;

/** What another model's world may be made for, the roomiest first. */
function capsFor({ world: { settings }, crowd }: Occasion): Caps[] {
  const capsWith = (headroom: number) => {
    const players = Math.ceil(headroom * Math.max(crowd, settings.bots, 10));
    return isSteered(settings.mode) ? { predators: players, obstacles: 0 } : {
      predators: Math.min(settings.predators, players * settings.predatorsPerPlayer),
      obstacles: Math.min(settings.obstacles, players * settings.obstaclesPerPlayer),
    };
  };
  const roomy = capsWith(HEADROOM.usual);
  // Only a stadium's caps are lowered, and its keepers would have nothing to do without obstacles.
  if (!isStadium(settings) || settings.mode === "teams") return [roomy];
  return [roomy, { ...capsWith(HEADROOM.least), obstacles: 0 }];
}

/** A model's usual world, enlarged at its own density until it feeds the predators, if it can run. */
function modelTwist(model: Model, { settings }: World, caps: Caps): Twist[] {
  const { id, title, summary, params: schema } = model.info;
  const usual = defaultParams(schema, {});
  const scale = Math.max(1, (PREY_PER_PREDATOR * caps.predators) / Number(usual.prey));
  const side = (name: string) => +(Number(usual[name]) * Math.sqrt(scale)).toPrecision(3);
  const larger = scale > 1 &&
    { prey: Math.round(Number(usual.prey) * scale), width: side("width"), height: side("height") };
  return unlessRefused<Twist>(() => {
    const { params } = setupFor(model, { params: { ...larger } });
    const cores = coresOf(model, params, caps.predators + caps.obstacles) * settings.speed;
    if (cores > CORES.always) return [];
    const bare = caps.obstacles === 0 && settings.obstacles > 0 && !isSteered(settings.mode);
    const help = bare ? `${summary} You place no obstacles.` : summary;
    // However many come during the round, they cannot place more than the world was made for.
    const capped = isStadium(settings) && { settings: caps };
    return [{ kind: "model", title, help, model: id, params, ...capped }];
  });
}

function modelTwists(occasion: Occasion): Twist[] {
  const { world, world: { settings } } = occasion;
  return MODELS.flatMap((model) => {
    if (model.info.id === world.model || !suits(model, settings.mode)) return [];
    // A stadium's views and homes are parts of a flat world.
    if (isStadium(settings) && model.info.dimensions === 3) return [];
    return capsFor(occasion).flatMap((caps) => modelTwist(model, world, caps)).slice(0, 1);
  });
}

/** Every twist that can be played here, in real time. */
export function fittingTwists(occasion: Occasion): Twist[] {
  const { world } = occasion;
  const own = coresOf(modelOf(world), world.params) * world.settings.speed;
  const all = [
    paramTwists(world),
    settingTwists(occasion),
    presetTwists(world),
    modelTwists(occasion),
  ];
  return all.flat().flatMap((twist) =>
    unlessRefused(() => {
      const twisted = withChanges(world, twist);
      const [model, { params, settings }] = [modelOf(twisted), twisted];
      changeSettings(DEFAULT_SETTINGS, settings);
      checkLive(model, params);
      occasion.checkRoom(model.load(params).agents);
      const most = Math.max(CORES.always, CORES.timesOwn * own);
      return coresOf(model, params) * settings.speed <= most ? [twist] : [];
    })
  );
}

/**
 * Draws a ballot's options: a rule, a preset or another rule, and a model if any fits. A tie goes to
 * the earlier option, so nobody has to reconnect unless most voters ask for it.
 *
 * @param last The twist just played, which is not offered again.
 */
export function drawOptions(occasion: Occasion, seed: number, last: Twist | null): Twist[] {
  const random = new Random(seed);
  const shuffled = fittingTwists(occasion)
    .filter(({ title }) => title !== last?.title)
    .map((twist) => ({ twist, key: random.next() }))
    .sort((a, b) => a.key - b.key)
    .map(({ twist }) => twist);
  const rule = shuffled.find(({ kind }) => kind === "rule");
  const model = shuffled.find(({ kind }) => kind === "model");
  const others = shuffled.filter((twist) => twist !== rule && twist.kind !== "model");
  const live = [...rule ? [rule] : [], ...others];
  return model ? [...live.slice(0, BALLOT_OPTIONS - 1), model] : live.slice(0, BALLOT_OPTIONS);
}
