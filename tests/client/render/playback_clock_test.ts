import assert from "node:assert/strict";
import { PlaybackClock } from "../../../client/render/playback_clock.ts";
import { Random } from "../../../shared/engine/random.ts";

const TICK_MS = 1000 / 60;

/**
 * Plays a stream through a clock, and returns a sample for each display frame. `lateness` gives a
 * message's delay in milliseconds from the time at which it was sent.
 */
function play({ hertz = 60, seconds = 30, period = 1, bundle = period, pace = 1, lateness }) {
  const clock = new PlaybackClock();
  const samples = [];
  const arrivalOf = (tick) => (tick * TICK_MS) / pace + lateness((tick * TICK_MS) / pace);
  let sent = bundle;
  let arrival = arrivalOf(sent);
  for (let now = 0; now < 1000 * seconds; now += 1000 / hertz) {
    while (arrival <= now) {
      for (let tick = sent - bundle + period; tick <= sent; tick += period) {
        clock.setPace(pace, arrival);
        clock.arrive(tick, arrival);
      }
      sent += bundle;
      // A WebSocket keeps its order, so a late message holds up those behind it.
      arrival = Math.max(arrival, arrivalOf(sent));
    }
    const before = clock.tick;
    const tick = clock.advance(now);
    assert.ok(tick <= Math.max(0, clock.latest));
    const speed = ((tick - before) * hertz) / 60 / pace;
    samples.push({ now, speed, behindMs: now - (tick * TICK_MS) / pace });
  }
  return samples;
}

function assertSmooth(samples, from, mostBehindMs) {
  for (const { now, speed, behindMs } of samples.filter(({ now }) => now > from)) {
    assert.ok(Math.abs(speed - 1) < 0.1, `speed ${speed} at ${now} ms`);
    assert.ok(behindMs < mostBehindMs, `${behindMs} ms behind at ${now} ms`);
  }
}

function jitter(seed, most) {
  const random = new Random(seed);
  return () => random.between(0, most);
}

for (const hertz of [30, 60, 144]) {
  Deno.test(`PlaybackClock keeps an even speed at ${hertz} Hz under 100 ms of jitter`, () => {
    for (let seed = 1; seed <= 10; seed++) {
      assertSmooth(play({ hertz, lateness: jitter(seed, 100) }), 3000, 160);
    }
  });

  Deno.test(`PlaybackClock covers bundles of 12 ticks and jitter together at ${hertz} Hz`, () => {
    for (const period of [1, 3, 6]) {
      const samples = play({ hertz, period, bundle: 12, lateness: jitter(period, 100) });
      assertSmooth(samples, 5000, 350);
    }
  });
}

Deno.test("PlaybackClock stays within three ticks of a steady stream", () => {
  assertSmooth(play({ lateness: () => 0 }), 2000, 3 * TICK_MS);
});

Deno.test("PlaybackClock gives its buffer back once the jitter has passed", () => {
  const rough = jitter(1, 200);
  const samples = play({ lateness: (sentAt) => sentAt < 10_000 ? rough() : 0 });
  assert.ok(samples.find(({ now }) => now > 9000).behindMs > 200);
  assertSmooth(samples, 17_000, 3 * TICK_MS);
});

Deno.test("PlaybackClock plays an overloaded server slowly and evenly", () => {
  assertSmooth(play({ pace: 0.4, lateness: jitter(1, 40) }), 4000, 200);
});

Deno.test("PlaybackClock skips to the present after an outage instead of replaying it", () => {
  const outage = (sentAt) => sentAt > 5000 && sentAt < 15_000 ? 15_000 - sentAt : 0;
  assertSmooth(play({ lateness: outage }), 17_500, 100);
});

Deno.test("PlaybackClock comes to rest on the last tick of a paused arena", () => {
  const clock = new PlaybackClock();
  for (let tick = 0; tick <= 100; tick++) {
    clock.arrive(tick, tick * TICK_MS);
    clock.advance(tick * TICK_MS);
  }
  assert.ok(clock.tick < 100);
  assert.equal(clock.advance(200 * TICK_MS), 100);
});
