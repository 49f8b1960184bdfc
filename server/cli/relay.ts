import { InputError, quote } from "../../shared/engine/errors.ts";
import { checkArenaId } from "../../shared/protocol/arena_id.ts";
import { MAX_BUNDLE } from "../../shared/runtime/stream/bundling.ts";
import type { NatsOptions } from "../cluster/nats.ts";
import { announce } from "../log.ts";
import { columns, print } from "../output.ts";
import type { Command, ParsedArgs } from "./command.ts";
import { explainListening, GATEWAY_FLAGS, listeningOptions } from "./gateway_flags.ts";
import { LOG_FLAGS, setUpLog } from "./log_flags.ts";
import { NATS_FLAGS, natsOptions } from "./nats_flags.ts";
import { interrupted } from "./signals.ts";

function requireNats(given: ParsedArgs): NatsOptions {
  const nats = natsOptions(given);
  if (nats !== undefined) return nats;
  throw new InputError('Give --nats URL: the NATS that "hoik serve --nats" uses.');
}

export const relayCommand: Command = {
  name: "relay",
  summary: "Serve the arenas of the servers on a NATS to more people.",
  flags: {
    ...NATS_FLAGS,
    ...GATEWAY_FLAGS,
    bundle: { value: "N", help: "Ticks in each message to spectators. Default: by their number." },
    ...LOG_FLAGS,
  },
  examples: ["hoik relay --nats nats://127.0.0.1:4222 --port 8081"],
  async run(given) {
    setUpLog(given);
    const options = {
      nats: requireNats(given),
      bundle: given.integer("bundle", 1, MAX_BUNDLE),
      ...listeningOptions(given),
    };
    const stop = interrupted();
    // Loaded here, so that the other commands start without the HTTP stack.
    const { startRelay } = await import("../cluster/relay/relay.ts");
    const relay = await startRelay(options).catch((error) => {
      throw explainListening(error, options);
    });
    const { url } = relay;
    const banner = [
      `Hoik Arena is relaying from NATS at ${options.nats.servers.join(", ")}.`,
      columns([["Open", url], ...relay.addresses().map((address) => ["Share", address])]),
      "Press Ctrl-C to stop.",
    ];
    announce(banner.join("\n\n"), { url }, "Hoik Arena is relaying.");
    await Promise.race([stop, relay.running]).finally(() => relay.close());
    announce("Stopped.");
  },
};

export const releaseCommand: Command = {
  name: "release",
  summary: "Free the id of an arena whose server has left a NATS for good.",
  argument: "ID",
  flags: NATS_FLAGS,
  examples: ["hoik release main --nats nats://127.0.0.1:4222"],
  async run(given) {
    if (given.argument === undefined) throw new InputError("Name the arena: hoik release ID");
    const id = checkArenaId(given.argument);
    const { releaseId } = await import("../cluster/relay/release.ts");
    await releaseId(id, requireNats(given));
    print(`The id ${quote(id)} is free.`);
  },
};
