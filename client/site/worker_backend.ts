import { InputError } from "../../shared/engine/errors.ts";
import { transfer, WorkerRpc } from "../../shared/runtime/rpc.ts";
import type { Backend } from "../api/backend.ts";
import { newWorker } from "../api/workers.ts";
import { PortSocket } from "./port_socket.ts";
import type { SiteWorker } from "./worker.ts";

export function startWorker(): WorkerRpc<SiteWorker> {
  return new WorkerRpc(newWorker("arena_worker.js"));
}

/** Simulates a stretch again in a worker of its own, so that the arena runs on meanwhile. */
async function record(arena: WorkerRpc<SiteWorker>, body: string): Promise<Uint8Array> {
  const { title, ...asked } = JSON.parse(body);
  const { history, from, to } = await arena.call("history", asked);
  const writer = startWorker();
  const options = { title, arena: "main", createdAt: Date.now(), from, to };
  return await writer.call("writeRecording", history, options).finally(() => writer.close());
}

/** Sends the page's requests and its socket to a worker. */
export function workerBackend(worker: WorkerRpc<SiteWorker>): Pick<Backend, "fetch" | "WebSocket"> {
  return {
    async fetch(path, { method = "GET", body }) {
      try {
        const result = path === "api/arenas/main/recordings"
          ? await record(worker, body as string)
          : await worker.call("request", method, path, body as string | Blob | undefined);
        return new Response(result as BodyInit);
      } catch (error) {
        const reason = error instanceof InputError ? error.reason : "internal";
        const refusal = JSON.stringify({ reason, message: (error as Error).message });
        return new Response(refusal, { status: error instanceof InputError ? 400 : 500 });
      }
    },
    WebSocket: class extends PortSocket {
      constructor() {
        const { port1, port2 } = new MessageChannel();
        super(port1);
        worker.notify("connect", transfer(port2, [port2]));
      }
    },
  };
}
