import { join } from "node:path";
import { jetstreamManager } from "@nats-io/jetstream";
import { dial } from "../../server/cluster/nats_transport.ts";
import { freePort } from "./ports.ts";
import { until } from "./until.ts";

async function launch(args) {
  const program = Deno.env.get("HOIK_NATS_SERVER") ?? "nats-server";
  const pipes = { stdin: "null", stdout: "null", stderr: "piped" };
  const child = new Deno.Command(program, { args, ...pipes }).spawn();
  const ready = Promise.withResolvers();
  let log = "";
  const reading = (async () => {
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      log += text;
      if (log.includes("Server is ready")) ready.resolve();
    }
    ready.reject(new Error(`nats-server did not start:\n${log}`));
  })();
  await ready.promise;
  return {
    pid: child.pid,
    port: Number(/client connections on \S+:(\d+)/.exec(log)[1]),
    signal: (name) => child.kill(name),
    log: () => log,
    async stop(signal) {
      try {
        child.kill(signal);
      } catch { /* It has ended already. */ }
      await Promise.all([reading, child.status]);
    },
  };
}

/**
 * Starts a real nats-server with JetStream on loopback. `config` is text for its configuration
 * file. `restart` stops it if it runs, and starts it on the same port and store.
 */
export async function startNats({ port = -1, store, config = "", maxPayload } = {}) {
  const folder = await Deno.makeTempDir({ prefix: "hoik-nats-" });
  const file = join(folder, "nats.conf");
  await Deno.writeTextFile(file, `${maxPayload ? `max_payload: ${maxPayload}` : ""}\n${config}\n`);
  const start = (port) =>
    launch(["-c", file, "-a", "127.0.0.1", "-p", String(port), "-js", "-sd", store ?? folder]);
  let running = await start(port);
  return {
    url: `nats://127.0.0.1:${running.port}`,
    port: running.port,
    /** What `connectNats` takes. */
    options: { servers: [`127.0.0.1:${running.port}`], prefix: "hoik" },
    get pid() {
      return running.pid;
    },
    signal: (name) => running.signal(name),
    log: () => running.log(),
    stop: (signal = "SIGTERM") => running.stop(signal),
    async restart(signal = "SIGTERM") {
      await running.stop(signal);
      running = await start(running.port);
    },
    async [Symbol.asyncDispose]() {
      await running.stop("SIGKILL");
      await Deno.remove(folder, { recursive: true });
    },
  };
}

/** Three nats-servers that form one JetStream cluster. Resolves when all three can take a stream. */
export async function startNatsCluster({ config = "" } = {}) {
  await using stack = new AsyncDisposableStack();
  const ports = [freePort(), freePort(), freePort()];
  const routes = ports.map((port) => `"nats://127.0.0.1:${port}"`).join(", ");
  const nodes = [];
  for (const [n, port] of ports.entries()) {
    const name = `node${n}`;
    const cluster = `cluster { name: test, listen: "127.0.0.1:${port}", routes: [${routes}] }`;
    const node = await startNats({ config: `server_name: ${name}\n${cluster}\n${config}` });
    nodes.push(Object.assign(stack.use(node), { name }));
  }
  const servers = nodes.flatMap(({ options }) => options.servers);
  const client = await dial({ servers, maxReconnectAttempts: -1, reconnectTimeWait: 50 });
  stack.defer(() => client.close());
  const manager = await jetstreamManager(client, { timeout: 1000, checkAPI: false });
  const probe = { name: "probe", storage: "memory", num_replicas: 3, max_bytes: 1024 };
  await until(() => manager.streams.add(probe).catch(() => null));
  await until(() => manager.streams.delete("probe").catch((error) => error.code === 10059));
  const cleanup = stack.move();
  return {
    nodes,
    manager,
    url: nodes.map(({ url }) => url).join(),
    options: { servers, prefix: "hoik" },
    /** The node that was first elected to place the streams. */
    clusterLeader: () =>
      until(() => nodes.find(({ log }) => log().includes("Self is new JetStream cluster meta"))),
    /** Resolves to a stream's leader, once it has three replicas and all are up to date. */
    async leaderOf(stream) {
      const { cluster } = await until(async () => {
        const info = await manager.streams.info(stream).catch(() => null);
        const ready = info?.cluster.replicas?.filter(({ current, offline }) => current && !offline);
        return info?.cluster.leader && ready?.length === 2 && info;
      });
      return nodes.find(({ name }) => name === cluster.leader);
    },
    [Symbol.asyncDispose]: () => cleanup.disposeAsync(),
  };
}

/** A `config` that puts everyone in an account with these JetStream limits. */
export function limitedAccount(limits) {
  return `accounts { A { jetstream { ${limits} }, users: [{ user: a, password: a }] } }\n` +
    "no_auth_user: a";
}
