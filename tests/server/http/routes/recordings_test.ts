import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { openRecording } from "../../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../../shared/recording/verify.ts";
import { call, localServer } from "../../../support/local_server.ts";
import { exchange, Peer } from "../../../support/peer.ts";
import { rewrite, sampleRecording } from "../../../support/recordings.ts";
import { startServer } from "../../../support/server.ts";
import { until } from "../../../support/until.ts";

const PASSCODE = "purple otter";
const SAMPLE = sampleRecording({ params: { prey: 20 } });

function visit({ url }, path, headers = {}, method = "GET") {
  return fetch(new URL(path, url), { headers, method });
}

async function refusal(answer) {
  const response = await answer;
  return [response.status, (response.json ? await response.json() : response.body).reason];
}

function upload({ url, token }, body) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return fetch(new URL("api/recordings", url), { method: "POST", headers, body });
}

Deno.test("recordings and forks over HTTP", async (t) => {
  await using server = await startServer({ args: ["--set", "prey=20"] });
  const host = async (...request) => (await call(server, ...request)).body;
  const stranger = { url: server.url };
  const { id: arena } = await host("POST", "api/arenas", { title: "Class 4", passcode: PASSCODE });
  const player = await Peer.play(server, { name: "Wren", passcode: PASSCODE }, { arena });
  const placed = await player.place("predator", 20, 20);
  await player.watch(70);
  const midway = await host("GET", `api/arenas/${arena}/state`);
  await player.watch(20);
  let saved, file;

  await t.step("a save holds what a player saw, and no secret", async () => {
    const answer = await call(server, "POST", `api/arenas/${arena}/recordings`, {
      title: 'Été\n"1"',
    });
    saved = answer.body;
    assert.equal(answer.status, 201);
    assert.deepEqual(
      [saved.title, saved.arena, saved.from, saved.visibility, saved.truncated, "lock" in saved],
      ['Été "1"', arena, 0, "passcode", false, false],
    );
    const response = await visit(server, `api/recordings/${saved.id}/file`, {
      "Hoik-Passcode": saved.pass,
    });
    const disposition = response.headers.get("Content-Disposition");
    assert.equal(disposition, `attachment; filename="ete-1-${saved.id}.hoik"`);
    file = await response.bytes();
    assert.equal(file.length, saved.bytes);
    const recording = openRecording(file);
    assert.equal(recording.hashAt(midway.tick), midway.hash);
    assert.equal(verifyRecording(recording).result, "equal");
    const { tick, name } = recording.marks.find(({ kind }) => kind === "predator");
    assert.deepEqual([tick, name], [placed.tick, "Wren"]);
    for (const secret of [server.token, PASSCODE, saved.pass, player.welcome.player.resume]) {
      assert.ok(!Buffer.from(file).includes(secret));
    }
  });

  await t.step("a fork has the original's hash and passcode, and is paused", async () => {
    for (const source of [`arenas/${arena}`, `recordings/${saved.id}`]) {
      const fork = await host("POST", `api/${source}/fork`, { tick: midway.tick });
      assert.deepEqual(fork.fork, { tick: midway.tick, exact: true });
      assert.deepEqual([fork.paused, fork.players, fork.title.slice(0, 8)], [true, 0, "Fork of "]);
      const path = `api/arenas/${fork.id}/state`;
      assert.deepEqual(await refusal(visit(server, path)), [401, "passcode_required"]);
      const passcode = { "Hoik-Passcode": encodeURIComponent(PASSCODE) };
      assert.deepEqual(await (await visit(server, path, passcode)).json(), midway);
      const far = call(server, "POST", `api/${source}/fork`, { tick: 1e9 });
      assert.deepEqual(await refusal(far), [400, "out_of_range"]);
    }
  });

  await t.step("a fork's own past can be saved", async () => {
    const { id } = await host("POST", `api/arenas/${arena}/fork`, { tick: midway.tick });
    await host("POST", `api/arenas/${id}/step`);
    const to = midway.tick + 1;
    await until(async () => (await host("GET", `api/arenas/${id}/history`)).to === to);
    const title = "🦅".repeat(80);
    const again = await host("POST", `api/arenas/${id}/recordings`, { title });
    assert.deepEqual([again.from, again.to, again.title], [midway.tick, to, title]);
    const long = call(server, "POST", `api/arenas/${id}/recordings`, { title: `${title}!` });
    assert.deepEqual(await refusal(long), [400, "too_large"]);
    assert.equal((await host("PATCH", `api/arenas/${id}`, { title: " " })).title, `Arena ${id}`);
    await host("DELETE", `api/recordings/${again.id}`);
  });

  await t.step("the passcode guards it all, also once the arena is gone", async () => {
    const history = visit(server, `api/arenas/${arena}/history`);
    assert.deepEqual(await refusal(history), [401, "passcode_required"]);
    await host("DELETE", `api/arenas/${arena}`);
    const path = `api/recordings/${saved.id}`;
    for (const guarded of [path, `${path}/file`]) {
      assert.deepEqual(await refusal(visit(server, guarded)), [401, "passcode_required"]);
      const wrong = visit(server, guarded, { "Hoik-Passcode": "grey otter" });
      assert.deepEqual(await refusal(wrong), [403, "wrong_passcode"]);
    }
    const { body } = await call(stranger, "POST", `${path}/pass`, { passcode: PASSCODE });
    const { pass, ...open } = saved;
    assert.deepEqual(body, { pass });
    assert.deepEqual(await (await visit(server, path, { "Hoik-Passcode": pass })).json(), open);
  });

  await t.step("only the host saves, uploads, forks, deletes and lists everything", async () => {
    const open = await host("POST", "api/arenas/main/recordings");
    assert.deepEqual((await call(stranger, "GET", "api/recordings")).body, [open]);
    assert.deepEqual(await host("GET", "api/recordings"), [open, saved]);
    const posts = ["arenas/main/recordings", "arenas/main/fork", `recordings/${open.id}/fork`];
    const attempts = [
      ...posts.map((path) => call(stranger, "POST", `api/${path}`, {})),
      call(stranger, "DELETE", `api/recordings/${open.id}`),
      upload(stranger, SAMPLE),
    ];
    for (const attempt of attempts) assert.deepEqual(await refusal(attempt), [401, "unauthorized"]);
    const head = await visit(server, `api/recordings/${open.id}/file`, {}, "HEAD");
    assert.equal(head.headers.get("Content-Length"), String(open.bytes));
    assert.equal((await call(server, "DELETE", `api/recordings/${open.id}`)).status, 204);
    assert.deepEqual(await refusal(visit(server, `api/recordings/${open.id}`)), [404, "not_found"]);
  });

  await t.step(
    "an upload is unlisted, comes back byte for byte, and may be truncated",
    async () => {
      const cut = SAMPLE.subarray(0, SAMPLE.length - 1500);
      const card =
        await (await upload(server, ReadableStream.from([cut.slice(0, 3), cut.slice(3)])))
          .json();
      assert.deepEqual([card.visibility, card.truncated, card.to], [
        "unlisted",
        true,
        openRecording(cut).to,
      ]);
      assert.deepEqual(await (await visit(server, `api/recordings/${card.id}/file`)).bytes(), cut);
    },
  );

  await t.step("an upload that does not play is refused, and not kept", async () => {
    const before = await host("GET", "api/recordings");
    const garbled = rewrite(SAMPLE, { reel: ({ messages }) => messages.at(-1)[1][1]?.fill(0) });
    const files = [["", "not_a_recording"], ["{}".repeat(50), "not_a_recording"]];
    for (
      const [body, reason] of [...files, [SAMPLE.with(9, 4), "newer_version"], [garbled, "damaged"]]
    ) {
      assert.deepEqual(await refusal(upload(server, body)), [400, reason]);
    }
    const huge = "POST /api/recordings HTTP/1.1\r\nHost: localhost\r\n" +
      `Authorization: Bearer ${server.token}\r\nContent-Length: ${2 ** 27 + 1}\r\n\r\n`;
    assert.deepEqual(await exchange(server, huge), [413, "too_large"]);
    assert.deepEqual(await host("GET", "api/recordings"), before);
  });
  await player.closed();
});

Deno.test("the disk cap refuses a recording, and takes it once another is deleted", async () => {
  const data = await Deno.makeTempDir({ prefix: "hoik-" });
  await using _ = { [Symbol.asyncDispose]: () => Deno.remove(data, { recursive: true }) };
  await using server = await localServer({ data, maxDisk: 32 });
  const large = rewrite(SAMPLE, { checkpoint: (state) => state.padding = new Uint8Array(17e6) });
  const { id } = await (await upload(server, large)).json();
  assert.deepEqual(await refusal(upload(server, large)), [507, "storage"]);
  const names = [...Deno.readDirSync(`${data}/recordings`)].map(({ name }) => name).sort();
  assert.deepEqual(names, [`${id}.hoik`, `${id}.json`]);
  await call(server, "DELETE", `api/recordings/${id}`);
  assert.equal((await (await upload(server, large)).json()).bytes, large.length);
});
