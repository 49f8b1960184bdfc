import { randomInt } from "node:crypto";
import { checkLive } from "../../shared/arena/admission.ts";
import { InputError, quote } from "../../shared/engine/errors.ts";
import { findModel } from "../../shared/models/registry.ts";
import { MAX_SEED, resolveSetup } from "../../shared/models/setup.ts";
import { isLoopback } from "../net/addresses.ts";
import { MAX_BUNDLE } from "../net/fanout.ts";
import { loadHostToken } from "../store/host_token.ts";
import { banner } from "./banner.ts";
import { type Command, readUrl } from "./command.ts";
import { print } from "./output.ts";
import { threadCount, WORLD_FLAGS, worldRequest } from "./world_flags.ts";

const DEFAULT_PORT = 8080;
const DEFAULT_DATA = "hoik-data";

function explain(error: Error & { code?: string }, host: string, port: number): Error {
  switch (error.code) {
    case "EADDRINUSE":
      return new Error(`Port ${port} is already in use, so choose another with --port.`);
    case "EACCES":
      return new Error(`You may not listen on port ${port}, so choose one above 1023 with --port.`);
    case "EADDRNOTAVAIL":
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return new InputError(
        `${quote(host)} is not an address of this computer. Try --host 0.0.0.0`,
      );
    default:
      return error;
  }
}

function hostToken(folder: string): string {
  const token = Deno.env.get("HOIK_HOST_TOKEN")?.trim();
  if (!token) return loadHostToken(folder);
  if (/^[ -~]+$/.test(token)) return token;
  throw new InputError("HOIK_HOST_TOKEN travels in a header, so it must be printable ASCII.");
}

function interrupted(): Promise<void> {
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];
  return new Promise((resolve) => {
    for (const signal of signals) Deno.addSignalListener(signal, resolve);
  });
}

export const serveCommand: Command = {
  name: "serve",
  summary: "Host an arena that people can watch and play in a browser.",
  flags: {
    port: { value: "N", help: `The port. 0 takes any free one. Default: ${DEFAULT_PORT}.` },
    host: { value: "ADDR", help: "Where to listen. 0.0.0.0 is your network. Default: 127.0.0.1." },
    data: { value: "DIR", help: `The folder that keeps the host token. Default: ${DEFAULT_DATA}.` },
    ...WORLD_FLAGS,
    seed: { value: "N", help: "The random seed. Default: a new one each time." },
    "public-url": { value: "URL", help: "The page's address behind a reverse proxy." },
    "allow-origin": { value: "URL", help: "Let pages of another site connect. May be repeated." },
    bundle: { value: "N", help: "Ticks in each message to spectators. Default: by their number." },
  },
  examples: [
    "hoik serve --host 0.0.0.0",
    "hoik serve --preset swarm",
    "hoik serve --port 9000 --set prey=300 --set predators=0",
  ],
  async run(given) {
    const request = worldRequest(given);
    const setup = resolveSetup({ ...request, seed: request.seed ?? randomInt(MAX_SEED) });
    const model = findModel(setup.model);
    checkLive(model, setup.params);
    const host = given.text("host") ?? "127.0.0.1";
    const port = given.integer("port", 0, 65535) ?? DEFAULT_PORT;
    const options = {
      threads: threadCount(given),
      bundle: given.integer("bundle", 1, MAX_BUNDLE),
      publicUrl: given.all("public-url").map((text) => readUrl("--public-url", text)).at(-1),
      origins: given.all("allow-origin").map((text) => readUrl("--allow-origin", text).origin),
      token: hostToken(given.text("data") ?? DEFAULT_DATA),
    };
    const stop = interrupted();
    // Loaded here, so that the other commands start without the HTTP stack.
    const { startServer } = await import("../server.ts");
    const server = await startServer({ ...options, host, port, setup }).catch((error) => {
      throw explain(error, host, port);
    });
    print(banner({
      world: `${setup.model} (${model.variant(setup.params)}), seed ${setup.seed}`,
      url: server.url,
      addresses: server.addresses(),
      loopback: isLoopback(host),
      token: options.token,
      colour: Deno.stdout.isTerminal() && !Deno.noColor,
    }));
    await stop;
    await server.close();
    print("Stopped.");
  },
};
