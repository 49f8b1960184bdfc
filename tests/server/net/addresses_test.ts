import assert from "node:assert/strict";
import { localUrl, networkUrls } from "../../../server/net/addresses.ts";

const INTERFACES = [
  ["lo", "IPv4", "127.0.0.1"],
  ["docker0", "IPv4", "172.17.0.1"],
  ["eth0", "IPv4", "169.254.3.4"],
  ["wlan0", "IPv6", "fe80::1"],
  ["wlan0", "IPv4", "192.168.1.20"],
].map(([name, family, address]) => ({ name, family, address }));

Deno.test("networkUrls lists what a phone can reach, the likeliest first", () => {
  const urls = (host) => networkUrls(host, 80, INTERFACES);
  assert.deepEqual(urls("0.0.0.0"), ["http://192.168.1.20:80/", "http://172.17.0.1:80/"]);
  assert.deepEqual(urls("192.168.1.20"), ["http://192.168.1.20:80/"]);
  assert.deepEqual(["127.0.0.1", "localhost", "::1"].flatMap(urls), []);
});

Deno.test("localUrl can be opened, for a wildcard and for IPv6", () => {
  assert.equal(localUrl("0.0.0.0", 80), "http://127.0.0.1:80/");
  assert.equal(localUrl("::1", 80), "http://[::1]:80/");
});
