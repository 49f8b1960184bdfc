// Shows this Linux computer's processes as a yard of chickens. Start a server, then:
//   HOIK_HOST_TOKEN=... deno run -A examples/yard_feed.ts [URL] [ARENA]
// It sends numbers only: no names, command lines, process ids, users or paths.
const [address = "http://localhost:8080/", given] = Deno.args;
/** A container may have its host's /proc somewhere else. */
const PROC = Deno.env.get("PROC") ?? "/proc";
const EVERY_MS = 2000;
/** A process's variation is that of so many of its latest loads. */
const HISTORY = 10;
/** Linux counts CPU time in hundredths of a second. */
const CLOCK_TICK_MS = 10;
const KERNEL_THREAD = 0x200000;

interface Chicken {
  readonly id: number;
  readonly cpuMs: number;
  readonly loads: readonly number[];
}

/** Null if the file has gone, as a process's may at any moment. */
function read(path: string): Promise<string | null> {
  return Deno.readTextFile(`${PROC}/${path}`).catch(() => null);
}

/** Each process but the kernel's own. Its key tells it from a later one with the same id. */
async function* processes(): AsyncGenerator<{ key: string; cpuMs: number; group: string }> {
  for await (const { name: pid } of Deno.readDir(PROC)) {
    const stat = /^\d+$/.test(pid) && await read(`${pid}/stat`);
    if (!stat) continue;
    // The process's name comes before these fields, and may itself hold brackets and spaces.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [flags, user, system, started] = [6, 11, 12, 19].map((at) => Number(fields[at]));
    if (flags & KERNEL_THREAD) continue;
    const group = await read(`${pid}/cgroup`) ?? "";
    yield { key: `${pid} ${started}`, cpuMs: (user + system) * CLOCK_TICK_MS, group };
  }
}

/** The share of the last ten seconds in which some task waited for a CPU, in percent. */
async function pressure(): Promise<number> {
  return Number(/^some avg10=([\d.]+)/.exec(await read("pressure/cpu") ?? "")?.[1] ?? 0);
}

/** The standard deviation over the mean. Below 1% a load is mostly the clock's rounding. */
function variationOf(loads: readonly number[]): number {
  const mean = loads.reduce((sum, load) => sum + load, 0) / loads.length;
  const squares = loads.reduce((sum, load) => sum + (load - mean) ** 2, 0);
  return mean >= 1 ? Math.sqrt(squares / loads.length) / mean : 0;
}

async function call(method: string, path: string, body?: unknown): Promise<Response> {
  const headers = { Authorization: `Bearer ${Deno.env.get("HOIK_HOST_TOKEN") ?? ""}` };
  const url = new URL(`api/arenas${path}`, address.replace(/\/?$/, "/"));
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  if (response.ok) return response;
  if (response.status >= 429) throw new Error(`The server answered ${response.status}.`);
  return quit(await response.json().catch(() => ({ message: `${url} is not Hoik Arena's API.` })));
}

function quit({ message }: { message: string }): never {
  console.error(message);
  Deno.exit(1);
}

const world = { preset: "machine", title: "A computer as a yard", visibility: "unlisted" };
const arena = await (given ? call("GET", `/${given}`) : call("POST", "", world))
  .then((response) => response.json())
  .catch(({ message }) => quit({ message: `Cannot reach the server at ${address}: ${message}` }));
console.log(`Feeding ${new URL(arena.id, address.replace(/\/?$/, "/"))}`);
if (await read("pressure/cpu") === null) console.log("This kernel reports no CPU pressure.");

let chickens = new Map<string, Chicken>();
let flocks = new Map<string, number>();
let nextId = 0;
let readAt = performance.now();

/** A control group keeps its flock. A new one joins the flock that has the fewest groups. */
function flockOf(group: string): number {
  if (!flocks.has(group)) {
    const sizes = new Array<number>(arena.params.flocks).fill(0);
    for (const flock of flocks.values()) sizes[flock]++;
    flocks.set(group, sizes.indexOf(Math.min(...sizes)));
  }
  return flocks.get(group)!;
}

for (;; await new Promise((resolve) => setTimeout(resolve, EVERY_MS))) {
  const now = await Array.fromAsync(processes());
  const elapsed = performance.now() - readAt;
  readAt += elapsed;
  const groups = new Set(now.map(({ group }) => group));
  flocks = new Map([...flocks].filter(([group]) => groups.has(group)));
  const before = chickens;
  chickens = new Map();
  const prey = now.map(({ key, cpuMs, group }) => {
    const known = before.get(key);
    const load = known ? (100 * (cpuMs - known.cpuMs)) / elapsed : 0;
    const loads = known ? [...known.loads, load].slice(-HISTORY) : [];
    const id = known?.id ?? nextId++;
    chickens.set(key, { id, cpuMs, loads });
    const variation = Number(variationOf(loads).toFixed(2));
    return { id, flock: flockOf(group), load: Number(load.toFixed(1)), variation };
  });
  // If the yard has no room for all, it gets the busiest.
  const kept = prey.sort((a, b) => b.load - a.load || a.id - b.id).slice(0, arena.params.prey);
  await call("PUT", `/${arena.id}/feed`, { prey: kept, pressure: await pressure() })
    .then((response) => response.body?.cancel())
    .catch(({ message }) => console.error(`${message} Trying again.`));
}
