import { fileURLToPath } from "node:url";

export const MAIN = fileURLToPath(new URL("../../dist/server/main.js", import.meta.url));
const PERMISSIONS = ["net", "read", "write", "env", "sys"].map((name) => `--allow-${name}`);

/** What Deno takes to run the built `hoik`, with the permissions that the package gives it. */
export function hoikArguments(args, main = MAIN) {
  return ["run", "--quiet", "--no-config", ...PERMISSIONS, main, ...args];
}

export function hoikCommand(args, { main, ...options } = {}) {
  return new Deno.Command(Deno.execPath(), {
    args: hoikArguments(args, main),
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
    ...options,
  });
}

/** Runs `hoik` to its end. */
export async function hoik(args, options = {}) {
  const { code, stdout, stderr } = await hoikCommand(args, options).output();
  const text = (bytes) => new TextDecoder().decode(bytes);
  return { code, stdout: text(stdout), stderr: text(stderr) };
}

/** Reads a started `hoik serve` up to the end of its banner. */
export async function adopt(child) {
  const output = { stdout: "", stderr: "" };
  const started = Promise.withResolvers();
  const reading = Promise.all(["stdout", "stderr"].map(async (name) => {
    for await (const text of child[name].pipeThrough(new TextDecoderStream())) {
      output[name] += text;
      if (output.stdout.includes("Ctrl-C")) started.resolve();
    }
  }));
  reading.then(() => started.reject(new Error(`The server did not start:\n${output.stderr}`)));
  await started.promise;
  const url = /Open +(\S+)\/\n/.exec(output.stdout)[1];
  return {
    url: `${url}/`,
    port: Number(new URL(url).port),
    token: decodeURIComponent(/#host=(\S+)/.exec(output.stdout)[1]),
    pid: child.pid,
    output,
    signal: (name) => child.kill(name),
    /** Resolves to the exit status. */
    async stop(signal = "SIGINT") {
      try {
        child.kill(signal);
      } catch { /* It has ended already. */ }
      await reading;
      return await child.status;
    },
  };
}

/** A folder that outlasts the servers which use it, and goes at the end of the test. */
export function tempFolder() {
  const path = Deno.makeTempDirSync({ prefix: "hoik-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

/** Starts the built server on a free loopback port, on `data` or a data folder of its own. */
export async function startServer({ args = [], port = 0, env = {}, data: given, main } = {}) {
  const data = given ?? await Deno.makeTempDir({ prefix: "hoik-" });
  const command = ["serve", "--port", String(port), "--data", data, ...args];
  const server = await adopt(hoikCommand(command, { env, main }).spawn());
  const stop = async (signal) => {
    const status = await server.stop(signal);
    if (given === undefined) await Deno.remove(data, { recursive: true }).catch(() => {});
    return status;
  };
  return { ...server, data, stop, [Symbol.asyncDispose]: () => stop() };
}
