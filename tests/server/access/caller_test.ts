import assert from "node:assert/strict";
import { networkOf } from "../../../server/access/caller.ts";

Deno.test("networkOf gives one name to every spelling of an address, and to a whole /64", () => {
  const spellings = {
    "192.0.2.7": ["192.0.2.7", "192.0.2.7:443", "::ffff:192.0.2.7", "::FFFF:c000:207"],
    "2001:db8:0:1::/64": ["2001:db8:0:1::", "2001:0DB8::1:a:b:c:d", "[2001:db8:0:1::9]:80"],
    "fe80:0:0:0::/64": ["fe80::1%eth0"],
    "0:0:0:0::/64": ["::1", "::"],
  };
  for (const [name, texts] of Object.entries(spellings)) {
    for (const text of texts) assert.equal(networkOf(text), name, text);
  }
  for (const text of ["", "unknown", "300.1.1.1", ":::", "[x]"]) {
    assert.equal(networkOf(text), null);
  }
});
