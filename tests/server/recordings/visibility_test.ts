import assert from "node:assert/strict";
import { join } from "node:path";
import { reconciled } from "../../../server/recordings/visibility.ts";
import { captureLog, copyOf } from "../../support/data_folder.ts";
import { call, localServer } from "../../support/local_server.ts";
import { tempFolder } from "../../support/server.ts";

const FIXTURES = join(import.meta.dirname, "../../fixtures/recordings");

/** A server on a data folder, with the calls of its host and the view of a stranger. */
async function serve({ path }, options) {
  const server = await localServer({ data: path, params: { prey: 5 }, ...options });
  const host = async (method, route, body) => {
    const answer = await call(server, method, `api/${route}`, body);
    assert.ok(answer.status < 300, JSON.stringify(answer.body));
    return answer.body;
  };
  const opens = async (id, passcode) => {
    const headers = passcode ? { "Hoik-Passcode": passcode } : {};
    const answers = await Promise.all(["", "/file"].map(async (rest) => {
      const response = await fetch(`${server.url}api/recordings/${id}${rest}`, { headers });
      await response.bytes();
      return response.ok;
    }));
    assert.equal(answers[0], answers[1]);
    return answers[0];
  };
  return {
    ...server,
    host,
    opens,
    save: async (arena) => (await host("POST", `arenas/${arena}/recordings`)).id,
    /** "public", "unlisted", or those of the passcodes "one" and "two" that open it. */
    async seen(id) {
      const { body } = await call({ url: server.url }, "GET", "api/recordings");
      if (body.some((listed) => listed.id === id)) return "public";
      if (await opens(id)) return "unlisted";
      return [await opens(id, "one") && "one", await opens(id, "two") && "two"].filter(Boolean)
        .join();
    },
  };
}

Deno.test("a recording follows its arena through locks, a reset, a restart and deletion", async () => {
  using data = tempFolder();
  let early, late, other;
  {
    await using server = await serve(data);
    const { host, save, seen, opens } = server;
    await host("POST", "arenas", { id: "class" });
    [early, other] = [await save("class"), await save("main")];
    assert.equal(await seen(early), "public");
    await host("PATCH", "arenas/class", { visibility: "unlisted" });
    assert.equal(await seen(early), "unlisted");
    const { pass } = await host("PATCH", "arenas/class", { passcode: "one" });
    late = await save("class");
    assert.deepEqual([await seen(early), await opens(early, pass)], ["one", true]);
    await host("POST", "arenas/class/reset");
    await host("PATCH", "arenas/class", { passcode: "two" });
    assert.deepEqual([await seen(early), await seen(late)], ["two", "two"]);
    assert.equal(await opens(late, pass), false);
    assert.equal((await host("POST", `recordings/${early}/fork`)).visibility, "passcode");
    await host("PATCH", "arenas/class", { visibility: "public" });
    assert.deepEqual([await seen(early), await seen(late)], ["public", "two"]);
  }
  {
    await using server = await serve(data);
    await server.host("PATCH", "arenas/class", { passcode: "one" });
    await server.host("DELETE", "arenas/class");
    await server.host("POST", "arenas", { id: "class", passcode: "two" });
    await server.host("PATCH", "arenas/class", { visibility: "public" });
    assert.equal(await server.seen(early), "one");
  }
  await using server = await serve(data);
  const all = [await server.seen(early), await server.seen(late), await server.seen(other)];
  assert.deepEqual(all, ["one", "one", "public"]);
});

Deno.test("a recording follows the main that starts under other flags", async () => {
  using data = tempFolder();
  let id;
  {
    await using server = await serve(data, { launch: "first" });
    id = await server.save("main");
    await server.patch({ passcode: "one" });
  }
  await using server = await serve(data, { launch: "second" });
  assert.deepEqual([server.main.resumed, await server.seen(id)], [false, "one"]);
  await server.patch({ passcode: "two" });
  assert.equal(await server.seen(id), "two");
});

Deno.test("a save or a fork that is under way takes the passcode that its arena gets", async () => {
  using data = tempFolder();
  await using server = await serve(data);
  await server.host("POST", "arenas", { id: "class" });
  const { archive } = server.arenas;
  const history = archive.history.bind(archive);
  const meanwhile = (act) =>
    archive.history = async (...stretch) => {
      const past = await history(...stretch);
      await act();
      return past;
    };
  meanwhile(() => server.patch({ passcode: "two" }));
  assert.equal((await server.host("POST", "arenas/main/fork")).visibility, "passcode");
  meanwhile(async () => {
    await server.host("PATCH", "arenas/class", { passcode: "one" });
    await server.host("DELETE", "arenas/class");
    await server.host("POST", "arenas", { id: "class" });
  });
  assert.equal(await server.seen(await server.save("class")), "one");
});

Deno.test("a crash on either side of an arena's write leaves its recordings as closed as it is", async () => {
  using data = tempFolder();
  using crashes = new DisposableStack();
  const folders = [];
  let id;
  {
    await using server = await serve(data);
    await server.host("POST", "arenas", { id: "class" });
    id = await server.save("class");
    const { relabelling } = server.arenas;
    server.arenas.relabelling = (card, commit) =>
      relabelling(card, async () => {
        folders.push(crashes.use(copyOf(data.path)));
        await commit();
        folders.push(crashes.use(copyOf(data.path)));
      });
    await server.host("PATCH", "arenas/class", { passcode: "one" });
    await server.host("PATCH", "arenas/class", { visibility: "public" });
  }
  const found = [];
  for (const folder of folders) {
    const card = JSON.parse(Deno.readTextFileSync(join(folder.path, "recordings", `${id}.json`)));
    assert.equal(card.visibility, "passcode");
    await using server = await serve(folder);
    found.push([server.arenas.get("class").labels.visibility, await server.seen(id)]);
  }
  const [open, locked] = [["public", "public"], ["passcode", "one"]];
  assert.deepEqual(found, [open, locked, locked, open]);
});

Deno.test("an arena is not locked unless its recordings can be, and can still be deleted", async () => {
  using data = tempFolder();
  using _ = captureLog();
  await using server = await serve(data);
  await server.host("POST", "arenas", { id: "class", passcode: "one" });
  const id = await server.save("class");
  const draft = join(data.path, "recordings", `${id}.json.draft`);
  Deno.mkdirSync(join(draft, "in the way"), { recursive: true });
  const { status, body } = await call(server, "PATCH", "api/arenas/class", { passcode: "two" });
  assert.deepEqual([status, body.reason, await server.seen(id)], [507, "storage", "one"]);
  const pass = await call({ url: server.url }, "POST", "api/arenas/class/pass", {
    passcode: "one",
  });
  assert.equal(pass.status, 200);
  await server.host("PATCH", "arenas/class", { title: "Class 4", paused: true });
  await server.host("DELETE", "arenas/class");
  assert.equal(await server.seen(id), "one");
});

Deno.test("a recording of version 1 takes the passcode that its arena has got since", async () => {
  using data = tempFolder();
  {
    await using server = await serve(data);
    await server.host("POST", "arenas", { id: "class", passcode: "one" });
  }
  const folder = join(data.path, "recordings");
  const card = JSON.parse(Deno.readTextFileSync(join(FIXTURES, "version1.json")));
  Deno.mkdirSync(folder);
  for (const [id, arena] of [["a", "class"], ["b", "main"], ["c", "gone"]]) {
    Deno.copyFileSync(join(FIXTURES, "version1.hoik"), join(folder, `${id}.hoik`));
    const text = JSON.stringify({ ...card, arena, createdAt: Date.now() });
    Deno.writeTextFileSync(join(folder, `${id}.json`), text);
  }
  for (const start of [1, 2]) {
    await using server = await serve(data);
    const all = [await server.seen("a"), await server.seen("b"), await server.seen("c")];
    assert.deepEqual(all, ["one", "public", "unlisted"]);
    if (start === 1) await server.host("DELETE", "arenas/class");
  }
});

Deno.test("a recording of version 1 follows the main of its time, not a later one", () => {
  const stored = { arena: "main", createdAt: 25, visibility: "public", lock: null };
  const main = { id: "main", title: "Main", createdAt: 30, visibility: "public", lock: null };
  const earlier = [10, 20, 28].map((createdAt) => (
    { id: `k${createdAt}`, title: "Main (earlier)", createdAt, visibility: "passcode" }
  )).map((card) => ({ ...card, lock: `lock of ${card.id}` }));
  assert.equal(reconciled(stored, [main, ...earlier]).lock, "lock of k20");
  assert.deepEqual(reconciled(stored, [main]), { ...stored, visibility: "unlisted", source: null });
});
