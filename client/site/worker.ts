/** The static site's worker, which runs the arena. A second one writes a recording. */
import type { Stretch } from "../../shared/recording/summary.ts";
import { writeRecording } from "../../shared/recording/writer.ts";
import { clockOf } from "../../shared/runtime/clock.ts";
import { serve } from "../../shared/runtime/rpc.ts";
import { answer } from "./local_api.ts";
import { LocalHost } from "./local_host.ts";
import { acceptPort } from "./port_socket.ts";

const host = new LocalHost(clockOf(globalThis));

const methods = {
  open: (fragment: string) => host.open(fragment),
  link: () => host.link(),
  connect: (port: MessagePort) => acceptPort(port, (channel) => host.arena.connect(channel)),
  request: (method: string, path: string, body?: string | Blob) => answer(host, method, path, body),
  state: () => host.arena.running.ask({ type: "state" }),
  history: (asked: Partial<Stretch>) => host.history(asked),
  writeRecording,
};

export type SiteWorker = typeof methods;

serve(self, methods);
