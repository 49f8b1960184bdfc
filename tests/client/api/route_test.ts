import assert from "node:assert/strict";
import { arenaLink, codeIn, projectorLink, routeOf } from "../../../client/api/route.ts";

const route = (link) => routeOf(new URL(link, "https://example.org/games/lobby"));

Deno.test("routeOf reads every address of the page, under a sub-path too", () => {
  for (const link of ["./", "index.html", "main", "./?arena="]) {
    assert.deepEqual(route(link), { page: "arena", id: "main" });
  }
  assert.deepEqual(route("Red-Fox"), { page: "arena", id: "red-fox" });
  assert.deepEqual(route("./?arena=red-fox"), { page: "arena", id: "red-fox" });
  assert.deepEqual(route("lobby"), { page: "lobby" });
  assert.deepEqual(route("./?recording=a1&t=5"), { page: "recording", id: "a1" });
  assert.deepEqual(route("./?recording"), { page: "recording", id: "" });
});

Deno.test("an arena's links lead back to it", () => {
  for (const id of ["main", "red-fox", "Odd id/?"]) {
    assert.deepEqual(route(arenaLink(id)), { page: "arena", id });
    assert.deepEqual(route(projectorLink(id)), { page: "projector", id });
  }
});

Deno.test("codeIn takes a code as it was heard, or a pasted link", () => {
  const typings = [" Red Fox ", "RED-FOX", "example.org/red-fox/", "http://a:1/?arena=red-fox#x"];
  for (const typed of typings) assert.equal(codeIn(typed), "red-fox");
});

Deno.test("codeIn drops nothing from a code, and takes only a real link for one", () => {
  for (const code of ["7/B2", "B2/", "7#2", "b2?", "7.1/B2", "year7/b2/x", "http://"]) {
    assert.equal(codeIn(code), code.toLowerCase());
  }
  const links = ["10.0.0.7/B2", "pc:8000/b2?view=projector", "localhost/b2", "https://pc/games/b2"];
  for (const link of links) assert.equal(codeIn(link), "b2");
  assert.equal(codeIn("http://10.0.0.7:8000/"), "main");
});
