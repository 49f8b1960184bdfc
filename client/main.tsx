import type { VNode } from "preact";
import { Projector } from "./game/projector.tsx";
import { followHostToken } from "./host/rights.ts";
import { Lobby } from "./lobby/lobby.tsx";
import { mountRecording } from "./replay/mount.tsx";
import { arenaPath, recordingPath } from "./ui/api.ts";
import { App } from "./ui/components/app.tsx";
import { Gate } from "./ui/components/gate.tsx";
import { takeFragment } from "./ui/credentials.ts";
import { mount } from "./ui/mount.ts";
import { openPage, type Page } from "./ui/page.ts";
import { routeOf } from "./ui/route.ts";

const root = document.getElementById("app")!;
const route = routeOf(new URL(location.href));

const pathOf = route.page === "recording" ? recordingPath : arenaPath;
const key = "id" in route ? pathOf(route.id) : null;
takeFragment(key);
addEventListener("hashchange", () => takeFragment(key));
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
    break;
  case "recording":
    mountRecording(root);
    break;
  case "projector":
    show(openPage(route.id, { seatless: true }), Projector);
    break;
  case "arena":
    show(openPage(route.id), App);
}
