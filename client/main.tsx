import type { VNode } from "preact";
import { arenaPath, recordingPath } from "./api/api.ts";
import { broadcastOptionsOf } from "./api/broadcast_link.ts";
import { moderate, takeFragment } from "./api/credentials.ts";
import { followHostToken } from "./api/host_rights.ts";
import { routeOf } from "./api/route.ts";
import { mount } from "./kit/mount.ts";
import { App } from "./pages/arena/app.tsx";
import { Broadcast } from "./pages/broadcast/broadcast.tsx";
import { Gate } from "./pages/gate.tsx";
import { Lobby } from "./pages/lobby/lobby.tsx";
import { ModeratorPage } from "./pages/moderator.tsx";
import { Projector } from "./pages/projector.tsx";
import { mountRecording, playDrops } from "./pages/replay.tsx";
import { openPage, type Page } from "./play/page.ts";

const root = document.getElementById("app")!;
const route = routeOf(new URL(location.href));

const pathOf = route.page === "recording" ? recordingPath : arenaPath;
const key = "id" in route ? pathOf(route.id) : null;
if (route.page === "moderator") moderate(key!);
takeFragment(key);
addEventListener("hashchange", () => {
  takeFragment(key);
  // A moderator's new link differs from their last only in its fragment.
  if (route.page === "moderator") location.reload();
});
followHostToken();

function show(page: Page, View: (props: { page: Page }) => VNode): void {
  mount(
    <Gate page={page}>
      <View page={page} />
    </Gate>,
    root,
  );
  // For the browser's console and the browser tests: try `hoik.client.scene`.
  Object.assign(globalThis, { hoik: page });
}

switch (route.page) {
  case "lobby":
    mount(<Lobby />, root);
    playDrops(root);
    break;
  case "recording":
    mountRecording(root);
    break;
  case "projector":
    show(openPage(route.id, { seatless: true }), Projector);
    break;
  case "broadcast": {
    const options = broadcastOptionsOf(new URLSearchParams(location.search));
    const page = openPage(route.id, { seatless: true, transparent: options.transparent });
    mount(<Broadcast page={page} options={options} />, root);
    Object.assign(globalThis, { hoik: page });
    break;
  }
  case "moderator": {
    const page = openPage(route.id, { seatless: true });
    mount(<ModeratorPage page={page} />, root);
    Object.assign(globalThis, { hoik: page });
    break;
  }
  case "arena":
    show(openPage(route.id), App);
    playDrops(root);
}
