/** The editor, on a server and on the static site. Unless it is given an arena, a worker runs one. */
import { arenaPath } from "../api/api.ts";
import { backend, SCRATCH_ARENA, STATIC_SITE } from "../api/backend.ts";
import { takeFragment } from "../api/credentials.ts";
import { followHostToken } from "../api/host_rights.ts";
import { mountScratchEditor, mountSharedEditor } from "../pages/editor/mount.tsx";
import { keepOffline } from "./offline.ts";
import { startWorker, workerBackend } from "./worker_backend.ts";

const root = document.getElementById("app")!;
const arena = STATIC_SITE ? null : new URLSearchParams(location.search).get("arena");

function startScratchEditor(): void {
  const worker = startWorker();
  const [server, local] = [backend.fetch, workerBackend(worker)];
  const own = arenaPath(SCRATCH_ARENA);
  const fetch: typeof server = (path, init) =>
    path.startsWith(own)
      ? local.fetch(path.replace(own, arenaPath("main")), init)
      : server(path, init);
  Object.assign(backend, local, { fetch, link: () => worker.call("link"), enter() {} });
  mountScratchEditor(root, (fragment) => worker.call("open", fragment));
}

if (STATIC_SITE) keepOffline();
else {
  const key = arena ? arenaPath(arena) : null;
  takeFragment(key);
  addEventListener("hashchange", () => takeFragment(key));
  followHostToken();
}
if (arena) mountSharedEditor(root, arena);
else startScratchEditor();
