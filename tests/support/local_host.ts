/** The whole runtime on a manual clock, with no socket, thread or disk. */
import { ALL_MODELS } from "../../shared/models/registry.ts";
import { pack } from "../../shared/protocol/pack.ts";
import { ManualClock } from "../../shared/runtime/clock.ts";
import { LocalArena } from "../../shared/runtime/local_arena.ts";
import { LENGTH_PREFIXED, messagesIn } from "../../shared/runtime/transport.ts";
import { resolveScenario } from "../../shared/scenario/scenario.ts";
import { Listener } from "./peer.ts";

const LABELS = { id: "main", title: "", visibility: "public", lock: null, createdAt: 0 };

export function host({ request = { seed: 7 }, start, ...services } = {}) {
  const clock = new ManualClock();
  const arena = new LocalArena(LABELS, start ?? { scenario: resolveScenario(request) }, {
    ...{ clock, transport: LENGTH_PREFIXED, models: ALL_MODELS },
    ...services,
  });
  /** Lets some milliseconds pass, with the promises that are ready settled before and after. */
  const pass = async (ms) => {
    for (const time of [0, ms, 0]) {
      clock.advance(time);
      for (let turn = 0; turn < 20; turn++) await Promise.resolve();
    }
  };
  const answered = async (promise) => (await Promise.allSettled([promise, pass(20)]), promise);
  async function connect(hello = {}) {
    const client = Object.assign(new Listener(), { backlog: 0, closed: null });
    client.write = (frames) => messagesIn(frames).forEach((bytes) => client.receive(bytes));
    client.close = (code, reason) => client.closed = [code, reason];
    client.session = arena.connect(client);
    client.send = (message) => client.session.receive(pack(message));
    client.send({ type: "hello", version: 1, role: "player", ...hello });
    await pass(0);
    await pass(20);
    client.seat = client.all("welcome")[0]?.player;
    return client;
  }
  return {
    arena,
    clock,
    pass,
    answered,
    connect,
    state: () => answered(arena.running.ask({ type: "state" })),
  };
}
