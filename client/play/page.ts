import { effect, type Signal, signal } from "@preact/signals";
import { optionsOf } from "../../shared/rules/placement.ts";
import { arenaPath } from "../api/api.ts";
import { backend } from "../api/backend.ts";
import { keyTo } from "../api/credentials.ts";
import { hostTrouble, signedOut } from "../api/host_rights.ts";
import { browserStore, type KeyValueStore, tabStore } from "../api/storage.ts";
import { ArenaClient } from "../net/client.ts";
import { Renderer } from "../render/renderer.ts";
import { Sound } from "../sound/sound.ts";
import { ArenaState } from "./arena_state.ts";
import { CreatureStatus } from "./creature_status.ts";
import { Homing } from "./homing.ts";
import { voterOf } from "./cup_state.ts";
import { HostControls } from "./host_controls.ts";
import { PlayController } from "./play.ts";
import { Preferences } from "./preferences.ts";
import { SeatStore } from "./seat_store.ts";
import { Selection } from "./selection.ts";
import { Steering } from "./steering/steering.ts";
import { TabClient } from "./tab_client.ts";

const NO_STORE: KeyValueStore = { read: () => null, write() {} };

/** The page's working parts. Components take it as a prop. */
export interface Page {
  readonly client: ArenaClient;
  /** What the client gave as the passcode. */
  readonly passcode: string | undefined;
  readonly state: ArenaState;
  readonly renderer: Renderer;
  readonly selection: Selection;
  readonly play: PlayController;
  readonly steering: Steering;
  readonly homing: Homing;
  readonly host: HostControls;
  readonly preferences: Preferences;
  readonly creature: CreatureStatus;
  readonly sound: Sound;
  readonly panelOpen: Signal<boolean>;
  /** The link whose QR code stays on screen, as on a projector. */
  readonly pinnedLink: Signal<string | null>;
}

/**
 * Connects to an arena, and wires the parts together.
 * @param options.seatless Only watches, and leaves the browser's seat with the tab that has it.
 * @param options.transparent Draws no floor, so that what lies behind the page shows.
 */
export function openPage(arena: string, { seatless = false, transparent = false } = {}): Page {
  const base = new URL(".", location.href);
  const passcode = keyTo(arenaPath(arena));
  const options = { arena, passcode, voter: voterOf(browserStore), WebSocket: backend.WebSocket };
  // An arena that runs in the page ends with it.
  const local = backend.link !== undefined;
  const stores = local ? [NO_STORE, NO_STORE] : [tabStore, browserStore];
  const client = seatless
    ? new ArenaClient(base, options)
    : new TabClient(base, options, new SeatStore(stores[0], stores[1], arena));
  const state = new ArenaState(client, arena);
  if (client instanceof TabClient) client.report(state);
  if (!seatless) state.cup.enableVoting(tabStore, arena);
  const host = new HostControls(state);
  const renderer = new Renderer(client, { transparent });
  const selection = new Selection(state, renderer);
  const play = new PlayController(state, renderer, selection);
  const steering = new Steering(state, renderer, play, selection);
  const homing = new Homing(state, renderer, play, selection, steering);
  const preferences = new Preferences(browserStore, state.model);
  const creature = new CreatureStatus(state, renderer, steering.holding);
  const sound = new Sound();
  const panelOpen = signal(matchMedia("(min-width: 960px)").matches);
  const pinnedLink = signal<string | null>(null);
  effect(() => void (renderer.style = preferences.style.value));
  effect(() => void (renderer.theme = state.theme.value));
  effect(() => {
    if (selection.agent.value !== null) panelOpen.value = true;
  });
  effect(() => {
    // Another model is on its way, with other agents, or an edit has changed the options.
    const model = state.model.value;
    if (model === null) selection.select(null);
    if (!(model && optionsOf(model)?.includes(play.chosenOption.peek()!))) {
      play.chosenOption.value = null;
    }
  });
  effect(() => {
    if (hostTrouble.value !== "") state.notify(hostTrouble.value);
  });
  // The socket may have been opened with the token, and the page holds what only the host may see.
  effect(() => void (signedOut.value && !local && location.reload()));
  effect(() => {
    const title = state.summary.value?.title;
    if (title && !local) document.title = `${title} · Hoik Arena`;
  });

  const followVisibility = () => {
    client.setStreaming(!document.hidden);
    renderer.playback.reset();
    if (!document.hidden) client.retryNow();
  };
  document.addEventListener("visibilitychange", followVisibility);
  if (document.hidden) followVisibility();
  addEventListener("online", () => client.retryNow());
  const parts = { client, state, renderer, selection, play, steering, host, preferences };
  return { ...parts, homing, creature, sound, passcode, panelOpen, pinnedLink };
}
