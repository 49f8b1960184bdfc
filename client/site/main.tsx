/** The static site's page: the arena's own, with a worker in place of the server. */
import { effect } from "@preact/signals";
import { render } from "preact";
import { InputError } from "../../shared/engine/errors.ts";
import { backend } from "../api/backend.ts";
import { takeOver } from "../api/handover.ts";
import { isHost } from "../api/host_rights.ts";
import { routeOf } from "../api/route.ts";
import { mount } from "../kit/mount.ts";
import { App } from "../pages/arena/app.tsx";
import { NoticePage } from "../pages/gate.tsx";
import { mountRecording, playDrops } from "../pages/replay.tsx";
import { openPage, type Page } from "../play/page.ts";
import { keepOffline } from "./offline.ts";
import { startWorker, workerBackend } from "./worker_backend.ts";

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 400;

const root = document.getElementById("app")!;
let page: Page | undefined;

function showTrouble(text: string, way?: string): void {
  const card = (
    <NoticePage>
      <div class="notice-card">
        <p role="alert">{text}</p>
        {way && <a href="./index.html">{way}</a>}
      </div>
    </NoticePage>
  );
  mount(card, root);
}

function replaceAddress(address: string): void {
  try {
    history.replaceState(null, "", address);
  } catch {
    // A sandboxed frame or a local file may not. "Share" still has the link.
  }
}

async function start(): Promise<void> {
  const worker = startWorker();
  const recording = new AbortController();

  function showArena(): void {
    if (page !== undefined) return;
    recording.abort();
    render(null, root);
    document.title = "Hoik Arena";
    const shown = page = openPage("main");
    mount(<App page={shown} />, root);
    playDrops(root);
    // The address follows the setup, so that a reload or a bookmark keeps it.
    effect(() => {
      if (shown.state.arena.value === null) return;
      const follow = async () => replaceAddress(`#${await worker.call("link")}`);
      const timer = setTimeout(() => follow().catch(() => {}), ADDRESS_DELAY_MS);
      return () => clearTimeout(timer);
    });
    addEventListener("hashchange", () => {
      worker.call("open", location.hash).catch(({ message }) => shown.state.notify(message));
    });
    // For the browser's console and the browser tests: try `await hoik.worker.call("state")`.
    Object.assign(globalThis, { hoik: { ...shown, worker } });
  }

  Object.assign(backend, workerBackend(worker), {
    link: () => worker.call("link"),
    enter(note?: string) {
      replaceAddress(location.pathname + location.hash);
      showArena();
      if (note !== undefined) page!.state.notify(note);
    },
  });
  isHost.value = true;
  if (routeOf(new URL(location.href)).page === "recording") {
    return mountRecording(root, recording.signal);
  }
  const scenario = await takeOver("scenario");
  if (scenario === undefined) await worker.call("open", location.hash);
  else await worker.call("request", "POST", "api/arenas", `{"scenario":${scenario}}`);
  showArena();
}

keepOffline();
start().catch((error) => {
  if (!(error instanceof InputError)) {
    return showTrouble(`The arena cannot start. ${error.message}`);
  }
  showTrouble(`This link does not open. ${error.message}`, "Open the default arena");
  addEventListener("hashchange", () => location.reload());
});
