/** Real disks that fill up or refuse: a small tmpfs that only the server under test can see. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { journalledPieces } from "../../support/data_folder.ts";
import { call } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { adopt, hoikArguments, startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const PRIVATE = ["--map-root-user", "--mount", "sh", "-c"];
const TMPFS = 'mount -t tmpfs -o size=6m tmpfs "$0"';
const ignore = Deno.build.os !== "linux" ||
  spawnSync("unshare", [...PRIVATE, TMPFS, "/tmp"]).status !== 0;

/** Starts a server after a shell line, in which `$0` is its data folder. */
function serveAfter(line, data) {
  const serve = ["serve", "--port", "0", "--data", data, "--set", "obstacles=0"];
  return new Deno.Command("unshare", {
    args: [...PRIVATE, `${line} && exec "$@"`, data, Deno.execPath(), ...hoikArguments(serve)],
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

/** Places until the answer is one that `wanted` takes, and keeps the accepted ones. */
function placeUntil(peer, accepted, wanted) {
  return until(async () => {
    const answer = await peer.place("predator", 200, 200);
    if (answer.type === "accepted") accepted.push(answer.id);
    return wanted(answer) && answer;
  });
}

Deno.test(
  "on a full disk the flock flies on, changes are refused, and it mends",
  { ignore },
  async () => {
    using folder = tempFolder();
    using after = tempFolder();
    const server = await adopt(serveAfter(TMPFS, folder.path));
    const inside = `/proc/${server.pid}/root${folder.path}`;
    const accepted = [];
    try {
      await call(server, "PATCH", "api/arenas/main", { settings: { cooldown: 6 } });
      const peer = await Peer.play(server);
      await placeUntil(peer, accepted, ({ type }) => type === "accepted");
      const filler = join(inside, "filler");
      assert.throws(() => Deno.writeFileSync(filler, new Uint8Array(6 << 20)), /No space/);
      const refusal = await placeUntil(peer, accepted, ({ reason }) => reason === "storage");
      assert.equal(refusal.message, "The server cannot save changes now: the disk is full.");
      for (const [method, path] of [["PATCH", "api/arenas/main"], ["POST", "api/arenas"]]) {
        const { status, body } = await call(server, method, path, { params: { cohesion: 0.3 } });
        assert.deepEqual([status, body.reason], [507, "storage"]);
      }
      const newcomer = await Peer.play(server);
      assert.equal(newcomer.welcome.player, null);
      assert.equal((await newcomer.next("error")).reason, "storage");
      const back = await Peer.play(server, { resume: peer.welcome.player.resume });
      assert.equal(back.welcome.player.id, peer.welcome.player.id);
      await back.watch(5);

      Deno.removeSync(filler);
      await until(() => server.output.stderr.includes("Saving works again"));
      await placeUntil(await Peer.play(server), accepted, ({ type }) => type === "accepted");
      assert.match(
        server.output.stderr,
        /^\S+ ERROR Cannot save.*the disk is full.*\n\S+ INFO +Saving works again\.\n$/,
      );
      server.signal("SIGSTOP");
      cpSync(inside, after.path, { recursive: true });
    } finally {
      await server.stop("SIGKILL");
    }
    assert.deepEqual(journalledPieces(after.path), accepted);
  },
);

Deno.test(
  "when no write works at all, nothing is acknowledged until one does",
  { ignore },
  async () => {
    using folder = tempFolder();
    const server = await adopt(serveAfter("trap '' XFSZ", folder.path));
    const limit = (bytes) => spawnSync("prlimit", [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
    const request = { type: "place", seq: 1, kind: "obstacle", x: 100, y: 100 };
    let answer;
    try {
      await call(server, "PATCH", "api/arenas/main", { paused: true });
      const peer = await Peer.play(server);
      limit(0);
      assert.match((await peer.request(request)).message, /full or failing.*not saved yet/);
      assert.equal((await peer.request(request)).reason, "storage");
      limit("unlimited");
      await until(() => server.output.stderr.includes("Saving works again"));
      answer = await peer.request(request);
    } finally {
      await server.stop("SIGKILL");
    }
    assert.deepEqual(journalledPieces(folder.path), [answer.id]);
  },
);

Deno.test("on a disk with not a byte free, deleting an arena makes room", { ignore }, async () => {
  using folder = tempFolder();
  const server = await adopt(serveAfter(TMPFS.replace("6m", "12m"), folder.path));
  const filler = `/proc/${server.pid}/root${folder.path}/filler`;
  const fill = () =>
    assert.throws(() => Deno.writeFileSync(filler, new Uint8Array(12 << 20), { append: true }));
  try {
    const world = { preset: "swarm", params: { prey: 30_000 } };
    for (const id of ["one", "two"]) {
      assert.equal((await call(server, "POST", "api/arenas", { id, ...world })).status, 201);
    }
    fill();
    await until(() => server.output.stderr.includes("Cannot save"));
    fill();
    for (const id of ["one", "two"]) {
      assert.equal((await call(server, "DELETE", `api/arenas/${id}`)).status, 204);
    }
    await until(() => server.output.stderr.includes("Saving works again"));
    assert.equal((await call(server, "PATCH", "api/arenas/main", { title: "Room" })).status, 200);
  } finally {
    await server.stop("SIGKILL");
  }
});

Deno.test("a server starts on a full disk, and shows what it has", { ignore }, async () => {
  using stopped = tempFolder();
  using folder = tempFolder();
  await (await startServer({ data: stopped.path, args: ["--set", "obstacles=0"] })).stop();
  const fill = `${TMPFS} && cp '${stopped.path}'/* "$0" && ! cat /dev/zero > "$0/filler" 2>&-`;
  const server = await adopt(serveAfter(fill, folder.path));
  try {
    assert.match(server.output.stdout, /resumed at tick/);
    await (await Peer.join(server)).watch(2);
    assert.equal((await call(server, "PATCH", "api/arenas/main", { paused: true })).status, 507);
  } finally {
    assert.equal((await server.stop()).code, 0);
  }
});

Deno.test("a read-only disk is named as that", { ignore }, async () => {
  using folder = tempFolder();
  await (await startServer({ data: folder.path })).stop();
  const { code, stderr } = await serveAfter('mount --bind -o ro "$0" "$0"', folder.path).output();
  assert.match(new TextDecoder().decode(stderr), /^Cannot use the data folder .*read-only.*\n$/);
  assert.equal(code, 1);
});
