import assert from "node:assert/strict";
import { shareLinks } from "../../../client/api/share_links.ts";

const LAN = ["http://192.168.1.5:8080", "https://example.org/hoik/"];

Deno.test("shareLinks swaps a local address for the server's network addresses", () => {
  for (const host of ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"]) {
    assert.deepEqual(shareLinks(new URL(`http://${host}:8080/`), "a b", LAN), [
      "http://192.168.1.5:8080/?arena=a+b",
      "https://example.org/hoik/?arena=a+b",
    ]);
  }
});

Deno.test("shareLinks gives an arena's short address, from any of the server's pages", () => {
  for (const page of ["lobby", "red-fox?view=projector#pass=secret", "?recording=7"]) {
    const links = shareLinks(new URL(`https://example.org/hoik/${page}`), "red-fox", LAN);
    assert.deepEqual(links, ["https://example.org/hoik/red-fox"]);
  }
});

Deno.test("shareLinks keeps a public address and its sub-path, and nothing else of it", () => {
  const page = new URL("https://me:pw@localhost.example.org/games/index.html?x=1#host=secret");
  assert.deepEqual(shareLinks(page, "main", LAN), ["https://localhost.example.org/games/"]);
});
