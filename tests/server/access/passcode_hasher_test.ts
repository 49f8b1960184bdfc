import assert from "node:assert/strict";
import { isSealed } from "../../../server/access/identity.ts";
import { PasscodeHasher, passOf } from "../../../server/access/passcode_hasher.ts";
import stored from "../../fixtures/lock_1.json" with { type: "json" };

Deno.test("a lock of format 1 still opens, with the same pass and the same seals", async () => {
  const { lock, passcode, pass, resume } = stored;
  const locks = new PasscodeHasher();
  const tries = ["heron", passcode, "heron"].map((typed) => locks.opens(lock, typed));
  assert.deepEqual(await Promise.all(tries), [false, true, false]);
  assert.equal(passOf(lock), pass);
  assert.ok(isSealed(resume, lock, passcode));
  assert.ok(!isSealed(resume, lock, "heron") && !isSealed(resume, `${lock}x`, passcode));
  for (const broken of ["", "1.salt", `2${lock.slice(1)}`]) {
    assert.equal(await locks.opens(broken, passcode), false);
  }
});

Deno.test("a lock is salted, and forgives what a phone adds", async () => {
  const locks = new PasscodeHasher();
  const [lock, twin] = [await locks.make("Émile's 7"), await locks.make("Émile's 7")];
  assert.notEqual(lock.split(".")[2], twin.split(".")[2]);
  for (const typed of [" émile’s 7\n", "E\u0301MILE'S７", "émile's\u00a0\u200b7"]) {
    assert.ok(await locks.opens(lock, typed), typed);
  }
  assert.equal(await locks.opens(lock, "Emile's 7"), false);
  for (const typed of ["", " \t", "x".repeat(129)]) {
    await assert.rejects(locks.make(typed), { reason: "invalid_passcode" });
  }
});
