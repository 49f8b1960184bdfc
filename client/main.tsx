import { render } from "preact";
import { App } from "./ui/components/app.tsx";
import { openPage } from "./ui/page.ts";

const page = openPage();
render(<App page={page} />, document.getElementById("app")!);

// For the browser's console and the browser tests: try `hoik.client.scene`.
Object.assign(globalThis, { hoik: page });
