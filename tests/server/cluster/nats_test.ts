import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { inspect } from "node:util";
import { nkeys } from "@nats-io/transport-node";
import { ParsedArgs } from "../../../server/cli/command.ts";
import { NATS_FLAGS, natsOptions } from "../../../server/cli/nats_flags.ts";
import { connectNats } from "../../../server/cluster/nats.ts";
import { makeCertificate } from "../../support/certificate.ts";
import { captureLog } from "../../support/data_folder.ts";
import { startNats } from "../../support/nats.ts";
import { hoik, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { makeOperator, seedOf } from "./nats_accounts.ts";

/** Every password and token here has "hush" in it. The rest are seeds, tokens and keys. */
const SECRET = /hush|SU[A-Z2-7]{20}|eyJ|PRIVATE KEY/i;

function read(...args) {
  return natsOptions(new ParsedArgs({ name: "relay", flags: NATS_FLAGS }, args));
}

async function connects(...args) {
  await using connection = await connectNats(read(...args), "test");
  connection.subscribe("echo", { callback: (_, message) => message.respond(message.data) });
  assert.equal((await connection.request("echo", "hi", { timeout: 30_000 })).string(), "hi");
}

async function fails(expected, ...args) {
  using log = captureLog();
  const error = await connects(...args).then(() => assert.fail("It connected."), (error) => error);
  assert.match(error.message, expected);
  assert.doesNotMatch(inspect(error) + log.text, SECRET);
}

function files() {
  const folder = tempFolder();
  let count = 0;
  const write = (text) => {
    const path = join(folder.path, `file-${count++}`);
    Deno.writeTextFileSync(path, text);
    return path;
  };
  return { ...folder, write };
}

Deno.test("the flags take a list of servers, and keep credentials apart from them", () => {
  assert.equal(read(), undefined);
  assert.deepEqual(read("--nats", "nats://ann:a,b%40c@one,tls://[::1]:5", "--nats-prefix", "b"), {
    servers: ["one:4222", "[::1]:5"],
    prefix: "b",
    login: { user: "ann", pass: "a,b@c" },
    tls: {},
  });
  assert.throws(() => read("--nats-ca", "ca.pem"), /--nats-ca needs --nats/);
  assert.throws(() => read("--nats", "nats://a", "--nats-prefix", "a.>"), /letters, digits/);
  assert.throws(() => read("--nats", "nats://a@one,nats://b@two"), /different credentials/);
});

Deno.test("a malformed or misplaced address is refused without its password", async () => {
  const addresses = [
    "ann:hush@127.0.0.1",
    "hush@127.0.0.1",
    "http://ann:hush@127.0.0.1",
    "nats:/ann:hush@127.0.0.1",
    "nats://ann:hush",
    "nats://ann:hush@",
    "nats://ann:hush@127.0.0.1:99999",
    "nats://ann:hush%@127.0.0.1",
    ...[..."/?#"].map((mark) => `nats://hush:1${mark}hush@127.0.0.1`),
    "nats://127.0.0.1,ann:hush@127.0.0.1:x",
  ];
  for (const address of addresses) {
    assert.throws(() => read("--nats", address), (error) => {
      assert.match(error.message, /^Cannot read --nats/, address);
      return !SECRET.test(inspect(error));
    });
  }
  const address = `nats://ann:${"hush".repeat(20)}@127.0.0.1:1`;
  await fails(/^Unexpected "nats:\/\/…@127.0.0.1:1"/, address);
  await fails(/^Unknown option/, `--nat=${address}`);
  const { code, stderr } = await hoik([`--nats=${address}`, "relay"]);
  assert.equal(code, 2);
  assert.doesNotMatch(stderr, SECRET);
});

Deno.test("a user and password work from the address, and are read from the environment", async () => {
  await using nats = await startNats({ config: `authorization { user: ann, password: "hush@/" }` });
  await connects("--nats", nats.url.replace("//", "//ann:hush%40%2F@"));
  await fails(/refused the credentials/, "--nats", nats.url.replace("//", "//ann:hush@"));
  await fails(/wants credentials/, "--nats", nats.url);

  // In a process of its own, since the environment is shared with the tests that run beside this.
  const worker = (env) => hoik(["worker", "--nats", nats.url], { env });
  const [wrong, half] = await Promise.all([
    worker({ HOIK_NATS_USER: "ann", HOIK_NATS_PASSWORD: "hush" }),
    worker({ HOIK_NATS_PASSWORD: "hush" }),
  ]);
  assert.match(wrong.stderr, /refused the credentials/);
  assert.match(half.stderr, /Set both/);
  assert.doesNotMatch(inspect([wrong, half]), SECRET);
});

Deno.test("a token works, and the log tells of each outage once and without it", async () => {
  await using nats = await startNats({ config: `authorization { token: "hush" }` });
  await fails(/refused the credentials/, "--nats", nats.url.replace("//", "//hush-no@"));
  const options = read("--nats", nats.url.replace("//", "//hush@"));
  await nats.stop();
  using log = captureLog();
  const connecting = connectNats(options, "test");
  await until(() => log.text.includes("Waiting"));
  await nats.restart();
  const connection = await connecting;
  await nats.stop("SIGKILL");
  {
    await using _changed = await startNats({
      port: nats.port,
      config: "authorization { token: x }",
    });
    await until(() => log.text.includes("Violation"));
  }
  await nats.restart();
  await until(() => log.text.includes("NATS is back"));
  await connection.drain();
  assert.match(log.text, /^.*Waiting.*\n.*Connected.*\n.*Lost.*\n.*Violation\n.*is back.*\n$/);
  assert.doesNotMatch(log.text, SECRET);

  await nats.stop();
  await assert.rejects(connectNats(options, "test", AbortSignal.abort()), { name: "AbortError" });
});

Deno.test("an NKey seed works", async () => {
  using folder = files();
  const user = nkeys.createUser();
  const config = `authorization { users: [{ nkey: ${user.getPublicKey()} }] }`;
  await using nats = await startNats({ config });
  const withFile = (text) => ["--nats", nats.url, "--nats-creds", folder.write(text)];
  await connects(...withFile(`${seedOf(user)}\n`));
  await fails(/refused the credentials/, ...withFile(seedOf(nkeys.createUser())));
  await fails(/is damaged/, ...withFile(`SU${"A".repeat(56)}`));
  await fails(/expected a \.creds file/, ...withFile("hush"));
  await fails(/not its contents/, "--nats", nats.url, "--nats-creds", seedOf(user));
});

Deno.test("a .creds file works", async () => {
  using folder = files();
  const { config, creds } = makeOperator();
  await using nats = await startNats({ config });
  const withFile = (text) => ["--nats", nats.url, "--nats-creds", folder.write(text)];
  await connects(...withFile(creds));
  await fails(/refused the credentials/, ...withFile(makeOperator().creds));
});

Deno.test("TLS works with an authority of one's own", async (t) => {
  using folder = files();
  const [issuer, stranger] = ["ours", "theirs"]
    .map((name) => makeCertificate({ name, authority: true }));
  const ca = ["--nats-ca", folder.write(issuer.cert)];
  const serve = (name, more = "") => {
    const { cert, key } = makeCertificate({ name, issuer });
    const paths = `cert_file: '${folder.write(cert)}', key_file: '${folder.write(key)}'`;
    return startNats({ config: `tls { ${paths}, timeout: 30, ${more} }` });
  };
  const at = (host, { port }) => ["--nats", `tls://${host}:${port}`];

  await t.step("the server's certificate is checked, and so is its name", async () => {
    await using nats = await serve("localhost");
    await connects(...at("localhost", nats), ...ca);
    await fails(/--nats-ca/, ...at("localhost", nats));
    await fails(/--nats-ca/, ...at("localhost", nats), "--nats-ca", folder.write(stranger.cert));
    await fails(/Check its name/, ...at("127.0.0.1", nats), ...ca);
  });

  await t.step("a client certificate is presented, to a server known by its address", async () => {
    await using nats = await serve("127.0.0.1", `verify: true, ca_file: '${ca[1]}'`);
    const server = [...at("127.0.0.1", nats), ...ca];
    const [good, bad] = [issuer, stranger].map((issuer) => makeCertificate({ issuer }));
    const client = ({ cert, key }) => [
      ...server,
      ...["--nats-cert", folder.write(cert), "--nats-key", folder.write(key)],
    ];
    await connects(...client(good));
    await fails(/wants a client certificate/, ...server);
    await fails(/refused the client certificate/, ...client(bad));
    await fails(/does not belong/, ...client({ cert: good.cert, key: bad.key }));
    await fails(/together/, ...server, "--nats-cert", folder.write(good.cert));
    await fails(/expected a certificate/, ...client({ cert: good.key, key: good.cert }));
  });

  await t.step("tls:// never falls back to plain text", async () => {
    await using nats = await startNats();
    await fails(/does not offer TLS/, ...at("127.0.0.1", nats));
  });
});

Deno.test("a peer that resets connections in mid-handshake is waited out", async () => {
  const stop = new AbortController();
  let calls = 0;
  const peer = createServer((socket) => {
    socket.on("error", () => {});
    if (++calls % 2 === 0) socket.write('INFO {"version":"2.9.10","proto":1}\r\n');
    socket.resetAndDestroy();
    if (calls === 4) stop.abort();
  });
  await once(peer.listen(0, "127.0.0.1"), "listening");
  using log = captureLog();
  const options = read("--nats", `nats://127.0.0.1:${peer.address().port}`);
  await assert.rejects(connectNats(options, "test", stop.signal), { name: "AbortError" });
  peer.close();
  assert.match(log.text, /^.*Waiting for NATS.*\n$/);
});
