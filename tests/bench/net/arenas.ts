import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { Random } from "../../../shared/engine/random.ts";
import { scaledStudy } from "../../../shared/models/hoik/params.ts";
import { pack, unpack } from "../../../shared/protocol/pack.ts";
import { copyOf } from "../../support/data_folder.ts";
import { call } from "../../support/local_server.ts";
import { startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { RELEASE, releaseBuild } from "../release.ts";
import { interleave } from "../report.ts";

const PLACING_MS = 5000;
const SETTLING_MS = 500;
/** What a phone shows of a classroom, in the world's pixels. */
const VIEW = { width: 600, height: 1000 };
/** By then an arena that nobody watches has fallen asleep and been unloaded. */
const SLEEP_MS = 8000;
/** MessagePack's first byte of a map with few keys, as control messages are and frames are not. */
const isControl = (message) => message[0] >> 4 === 8;

/** The server's counters, each summed over its arenas. */
async function counters(server) {
  const lines = (await call(server, "GET", "metrics")).body.split("\n");
  const sum = (name) =>
    lines.filter((line) => line.split(/[{ ]/, 1)[0] === name)
      .reduce((total, line) => total + Number(line.split(" ").at(-1)), 0);
  return {
    at: performance.now() / 1000,
    ticks: sum("hoik_tick_seconds_count"),
    late: sum("hoik_tick_overruns_total"),
    cpu: sum("process_cpu_seconds_total"),
    megabytes: sum("process_resident_memory_bytes") / 1e6,
  };
}

/** Ticks that were given up count as late ones. */
async function observe(server, arenas, { warmMs, spanMs }) {
  await sleep(warmMs);
  const from = await counters(server);
  await sleep(spanMs);
  const to = await counters(server);
  const [seconds, ticks] = [to.at - from.at, to.ticks - from.ticks];
  // Reading a counter at two moments can lose a tick or two of each arena.
  const due = Math.max(ticks, arenas * (Math.floor(60 * seconds) - 2));
  return {
    onTime: 100 * (ticks - (to.late - from.late)) / due,
    cores: (to.cpu - from.cpu) / seconds,
  };
}

async function create(server, request = {}) {
  const { status, body } = await call(server, "POST", "api/arenas", { seed: 1, ...request });
  if (status !== 201) throw new Error(body.message);
  return body;
}

/** Clients who take the whole stream and decode none of its frames, which spares the shared cores. */
class Clients {
  sockets = [];

  join({ port }, id, role) {
    const url = `ws://127.0.0.1:${port}/api/arenas/${id}/ws`;
    const socket = new WebSocket(url, { perMessageDeflate: false });
    this.sockets.push(socket);
    return new Promise((resolve, reject) => {
      socket.on("error", reject)
        .on("open", () => socket.send(pack({ type: "hello", version: 1, role })))
        .once("message", () => resolve(socket));
    });
  }

  assertStayed() {
    if (this.sockets.some(({ readyState }) => readyState !== WebSocket.OPEN)) {
      throw new Error("The clients did not all stay.");
    }
  }

  [Symbol.dispose]() {
    for (const socket of this.sockets) socket.terminate();
  }
}

/** Has each pupil place a piece in their view every 5 s, evenly out of step with the others. */
function play(pupils, random) {
  const start = performance.now();
  const tally = { sent: 0, accepted: 0, [Symbol.dispose]: () => clearInterval(timer) };
  for (const { socket } of pupils) {
    socket.on("message", (message) => {
      // Its type comes first, so nothing else need be unpacked.
      const accepted = isControl(message) && message.subarray(0, 16).includes("accepted");
      if (accepted && unpack(message).type === "accepted") tally.accepted++;
    });
  }
  const timer = setInterval(() => {
    const due = ((performance.now() - start) / PLACING_MS) * pupils.length;
    for (; tally.sent < due; tally.sent++) {
      const pupil = pupils[tally.sent % pupils.length];
      pupil.socket.send(pack({
        type: "place",
        seq: ++pupil.seq,
        kind: random.next() < 0.5 ? "predator" : "obstacle",
        x: pupil.x + random.between(0, VIEW.width),
        y: pupil.y + random.between(0, VIEW.height),
      }));
    }
  }, 4);
  return tally;
}

async function school({ rooms, size, ...timing }) {
  await using server = await startServer({ args: ["--preset", "classroom", "--seed", "1"] });
  using clients = new Clients();
  const random = new Random(1);
  const seats = [];
  for (let room = 0; room < rooms; room++) {
    const { id, width, height } = room === 0
      ? (await call(server, "GET", "api/arenas/main")).body
      : await create(server, { preset: "classroom" });
    const joins = Array.from({ length: size }, () => clients.join(server, id, "player"));
    for (const [seat, socket] of (await Promise.all(joins)).entries()) {
      const [x, y] = [
        random.between(0, width - VIEW.width),
        random.between(0, height - VIEW.height),
      ];
      socket.send(pack({ type: "view", x, y, ...VIEW }));
      seats[seat * rooms + room] = { socket, x, y, seq: 0 };
    }
  }
  using tally = play(seats, random);
  const result = await observe(server, rooms, timing);
  clients.assertStayed();
  if (tally.accepted < tally.sent / 2) {
    throw new Error(`Only ${tally.accepted} of ${tally.sent} placements were accepted.`);
  }
  return result;
}

/** The cores that each default arena with a spectator takes, beyond the first. */
async function further(main, { more, ...timing }) {
  await using server = await startServer({ main, args: ["--seed", "1"] });
  using clients = new Clients();
  const ids = [];
  while (ids.length < more) ids.push((await create(server)).id);
  for (const id of ["main", ...ids]) await clients.join(server, id, "spectator");
  const many = await observe(server, 1 + more, timing);
  clients.assertStayed();
  // Last, so that its code is as warm as the others'.
  for (const id of ids) await call(server, "DELETE", `api/arenas/${id}`);
  const one = await observe(server, 1, { ...timing, warmMs: SETTLING_MS });
  return (many.cores - one.cores) / more;
}

/** The workers of a process, as the system lists them. Only Linux says. */
function workersOf({ pid }) {
  if (Deno.build.os !== "linux") return NaN;
  const nameOf = ({ name }) => Deno.readTextFileSync(`/proc/${pid}/task/${name}/comm`);
  return [...Deno.readDirSync(`/proc/${pid}/task`)].map(nameOf)
    .filter((name) => name.startsWith("worker")).length;
}

/** What each default arena adds to a server on which all have run, and now sleep. */
async function sleeping(count) {
  await using server = await startServer({ args: ["--seed", "1"] });
  const atRest = async () => {
    await sleep(SLEEP_MS);
    return { ...await counters(server), threads: workersOf(server) };
  };
  const before = await atRest();
  if (before.threads === 0) throw new Error("Not even the store's worker was counted.");
  for (let added = 0; added < count; added++) await create(server);
  const after = await atRest();
  const each = (name) => (after[name] - before[name]) / count;
  return { threads: each("threads"), megabytes: each("megabytes") };
}

/** Kills a server whose `main` is huge, and times its next starts, from the command's launch. */
async function restarts({ prey, runMs, rounds }) {
  using folder = tempFolder();
  const params = Object.entries({ ...scaledStudy(prey), update: "synchronous" });
  {
    const args = params.flatMap(([name, value]) => ["--set", `${name}=${value}`]);
    await using server = await startServer({ data: folder.path, args });
    using clients = new Clients();
    await create(server, { id: "small" });
    await clients.join(server, "main", "spectator");
    await sleep(runMs);
    await call(server, "POST", "api/arenas/main/clear");
    await server.stop("SIGKILL");
  }
  return (await interleave(rounds, {
    async starts() {
      using copy = copyOf(folder.path);
      using clients = new Clients();
      const launched = performance.now();
      await using server = await startServer({ data: copy.path });
      const timed = async (work) => (await work, performance.now() - launched);
      const answered = (path) =>
        until(async () => (await call(server, "GET", path)).status === 200);
      const [first, small, huge] = await Promise.all([
        timed(answered("healthz")),
        timed(clients.join(server, "small", "player")),
        timed(answered("api/arenas/main")),
      ]);
      await server.stop("SIGKILL");
      return { first, small, huge };
    },
  })).starts;
}

const SIZES = {
  full: {
    rounds: 2,
    school: { rooms: 20, size: 30, warmMs: 8000, spanMs: 12_000 },
    // V8 is still compiling after 10 s, which is no cost of staying awake.
    further: { more: 8, warmMs: 20_000, spanMs: 5000 },
    sleepers: 100,
    restart: { prey: 200_000, runMs: 3000, rounds: 2 },
  },
  smoke: {
    rounds: 1,
    school: { rooms: 2, size: 3, warmMs: 300, spanMs: 2000 },
    further: { more: 2, warmMs: 300, spanMs: 1000 },
    sleepers: 5,
    restart: { prey: 5000, runMs: 300, rounds: 1 },
  },
};

/** Many arenas on one server: a school, each further one, those that sleep, and a restart. */
export const arenas = {
  name: "arenas",
  async run({ smoke }) {
    const sizes = SIZES[smoke ? "smoke" : "full"];
    using release = await releaseBuild();
    const { schools } = await interleave(sizes.rounds, { schools: () => school(sizes.school) });
    const { now, then } = await interleave(sizes.rounds, {
      now: () => further(undefined, sizes.further),
      then: () => further(release.main, sizes.further),
    });
    const asleep = [await sleeping(sizes.sleepers)];
    const starts = await restarts(sizes.restart);

    const series = (label, results, name) => ({ label, samples: results.map((one) => one[name]) });
    const classes = `${sizes.school.rooms} classrooms of ${sizes.school.size}`;
    const sleepers = `among ${sizes.sleepers}`;
    const loaded = series(
      `${sizes.restart.prey.toLocaleString("en")} prey are back`,
      starts,
      "huge",
    );
    return [
      {
        measure: "Ticks on time",
        unit: "%",
        ours: series(classes, schools, "onTime"),
        targets: [{ on: "value", atLeast: 99 }],
      },
      { measure: "Server CPU", unit: "cores", ours: series(classes, schools, "cores") },
      {
        measure: "Each further awake default arena, with a spectator",
        unit: "cores",
        ours: { label: "", samples: now },
        baseline: { label: RELEASE, samples: then },
        targets: [{ on: "ratio", atMost: 0.25 }],
      },
      {
        measure: "Threads of a sleeping arena",
        unit: "",
        ours: series(sleepers, asleep, "threads"),
        targets: [{ on: "value", atMost: 0 }],
      },
      {
        measure: "Memory of a sleeping arena",
        unit: "MB",
        ours: series(sleepers, asleep, "megabytes"),
        targets: [{ on: "value", atMost: 1 }],
      },
      {
        measure: "First answer after a crash and a restart",
        unit: "ms",
        ours: series("", starts, "first"),
        baseline: loaded,
      },
      {
        measure: "First player welcomed in a small arena, in that restart",
        unit: "ms",
        ours: series("", starts, "small"),
        baseline: loaded,
      },
    ];
  },
};
