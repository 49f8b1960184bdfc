import assert from "node:assert/strict";
import { chanceOfDifference, pooledRisk, rateOf, riskVerdict } from "../../../client/game/risk.ts";

const at = (caught, seconds) => ({ caught, seconds });
const verdict = (edge, middle) => riskVerdict({ edge, middle, alone: at(0, 0) });

Deno.test("rateOf gives catches a minute, and none for a few seconds", () => {
  assert.equal(rateOf(at(3, 90)), 2);
  assert.equal(rateOf(at(1, 2)), null);
});

Deno.test("chanceOfDifference is twice the smaller binomial tail", () => {
  const cases = [
    [at(9, 60), at(1, 60), 2 * 11 / 1024],
    [at(0, 90), at(4, 30), 2 / 4 ** 4],
    [at(0, 60), at(0, 60), 1],
    [at(2000, 9000), at(2000, 9000), 1],
  ];
  for (const [a, b, expected] of cases) {
    assert.ok(Math.abs(chanceOfDifference(a, b) - expected) < 1e-9);
    assert.ok(Math.abs(chanceOfDifference(b, a) - expected) < 1e-9);
  }
});

Deno.test("riskVerdict claims no more than the counts bear out", () => {
  assert.match(verdict(at(5, 100), at(0, 4)), /Too little time in the middle/);
  assert.match(verdict(at(2, 100), at(0, 100)), /Too few catches/);
  assert.match(verdict(at(22, 600), at(18, 600)), /no more than chance/);
  assert.equal(verdict(at(12, 100), at(0, 100)), "The edge was riskier than the middle.");
  assert.equal(verdict(at(50, 600), at(20, 600)), "The edge was 2.5 times as risky as the middle.");
  assert.equal(verdict(at(20, 1200), at(20, 300)), "The middle was 4 times as risky as the edge.");
});

Deno.test("pooledRisk adds up time and catches, place by place", () => {
  const round = { alone: at(1, 5), edge: at(2, 50), middle: at(0, 20) };
  assert.deepEqual(pooledRisk([round, { ...round, edge: at(5, 1) }]), {
    alone: at(2, 10),
    edge: at(7, 51),
    middle: at(0, 40),
  });
});
