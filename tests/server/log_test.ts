import assert from "node:assert/strict";
import { ParsedArgs } from "../../server/cli/command.ts";
import { LOG_FLAGS, setUpLog } from "../../server/cli/log_flags.ts";
import { log } from "../../server/log.ts";
import { captureLog } from "../support/data_folder.ts";
import { hoik, hoikCommand, MAIN, tempFolder } from "../support/server.ts";

const AWKWARD = "Ann\n2026-01-01T00:00:00Z ERROR forged\r\x1b[2J\x9b\u202e\u2028 %s";
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028]/u;

function choose(format) {
  setUpLog(new ParsedArgs({ flags: LOG_FLAGS }, ["--log-format", format]));
}

function linesOf(format, write) {
  using captured = captureLog();
  choose(format);
  try {
    write();
  } finally {
    choose("text");
  }
  return captured.text.split("\n").slice(0, -1);
}

Deno.test("a line of text has the time, the level, the message and the fields", () => {
  const [line] = linesOf("text", () => log.warn({ arena: "main", by: "A B", ms: 3 }, "Slow."));
  assert.match(line, /^\d{4}-\d\d-\d\dT[\d:]{8}Z WARN {2}Slow\. arena=main by="A B" ms=3$/);
});

Deno.test("users' text cannot start a record or steer the terminal", () => {
  const write = () => log.error({ name: AWKWARD, err: new Error(AWKWARD) }, AWKWARD);
  const [head, ...trace] = linesOf("text", write);
  for (const line of [head, ...trace]) assert.doesNotMatch(line, UNPRINTABLE);
  assert.ok(trace.length > 2 && trace.every((line) => line.startsWith("    ")));

  const [record, ...more] = linesOf("json", write);
  assert.doesNotMatch(record, UNPRINTABLE);
  const { level, msg, name, err } = JSON.parse(record);
  assert.deepEqual([level, msg, name, err.message, more], ["error", AWKWARD, AWKWARD, AWKWARD, []]);
});

Deno.test("secret fields, and whatever else an error carries, are left out", () => {
  const err = Object.assign(new Error("No."), { input: "hush" });
  for (const format of ["text", "json"]) {
    const write = () => log.error({ token: "hush", hello: { passcode: "hush" }, err }, "Failed.");
    assert.doesNotMatch(linesOf(format, write).join(), /hush/);
  }
});

Deno.test("an unknown format is refused", () => {
  assert.throws(() => choose("jsno"), /Did you mean "json"/);
});

Deno.test("a server that logs JSON writes only records, and never the host token", async () => {
  using folder = tempFolder();
  const args = ["serve", "--port", "0", "--log-format", "json", "--data"];
  const env = { HOIK_HOST_TOKEN: "hush-not-a-word-of-it" };
  const child = hoikCommand([...args, folder.path], { env }).spawn();
  let text = "";
  for await (const part of child.stderr.pipeThrough(new TextDecoderStream())) {
    if (text === "") child.kill("SIGTERM");
    text += part;
  }
  assert.equal(await new Response(child.stdout).text(), "");
  assert.equal((await child.status).code, 0);
  const records = text.trimEnd().split("\n").map((line) => JSON.parse(line));
  assert.match(records[0].url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.equal(records.at(-1).msg, "Stopped.");
  assert.doesNotMatch(text, /hush/);

  const { stderr } = await hoik([...args, MAIN]);
  assert.match(JSON.parse(stderr).msg, /^Cannot use the data folder/);
});
