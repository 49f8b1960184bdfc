import assert from "node:assert/strict";
import { PlaybackClock } from "../../../../client/render/playback/playback_clock.ts";
import { Random } from "../../../../shared/engine/random.ts";

const TICK_MS = 1000 / 60;

/**
 * Plays a stream through a clock, and returns a sample for each display frame. `lateness` gives a
 * message's delay in milliseconds from the time at which it was sent.
 */
function play(
  { hertz = 60, seconds = 30, period = 1, bundle = period, pace = 1, speed = 1, lateness },
) {
  const rate = pace * speed;
  const clock = new PlaybackClock();
  const samples = [];
  const arrivalOf = (tick) => (tick * TICK_MS) / rate + lateness((tick * TICK_MS) / rate);
  let sent = bundle;
  let arrival = arrivalOf(sent);
  for (let now = 0; now < 1000 * seconds; now += 1000 / hertz) {
    while (arrival <= now) {
      for (let tick = sent - bundle + period; tick <= sent; tick += period) {
        clock.setPace(pace, arrival, speed);
        clock.arrive(tick, arrival);
      }
      sent += bundle;
      // A WebSocket keeps its order, so a late message holds up those behind it.
      arrival = Math.max(arrival, arrivalOf(sent));
    }
    const before = clock.tick;
    const tick = clock.advance(now);
    assert.ok(tick <= Math.max(0, clock.latest));
    const shown = ((tick - before) * hertz) / 60 / rate;
    samples.push({ now, speed: shown, behindMs: now - (tick * TICK_MS) / rate });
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

for (const speed of [0.1, 0.5, 4]) {
  Deno.test(`PlaybackClock follows a host's speed of ${speed}, at any level of detail`, () => {
    for (const period of [1, 6]) {
      const samples = play({ speed, period, lateness: jitter(period, 60) });
      assertSmooth(samples, 12_000, 140 + (1.2 * period * TICK_MS) / speed);
    }
  });
}

Deno.test("PlaybackClock keeps no backlog when the host turns from fast to slow", () => {
  const clock = new PlaybackClock();
  let now = 0;
  let tick = 0;
  for (const [speed, ticks, bundle] of [[4, 960, 24], [0.1, 6, 1]]) {
    for (const end = tick + ticks; tick < end;) {
      for (const until = now + (bundle * TICK_MS) / speed; now < until; now += 4) {
        clock.advance(now);
      }
      clock.setPace(1, now, speed);
      for (let sent = 0; sent < bundle; sent++) clock.arrive(++tick, now);
    }
  }
  assert.ok(clock.latest - clock.tick < 2, `${clock.latest - clock.tick} ticks behind`);
});

Deno.test("PlaybackClock glides through a single step, and rests on it", () => {
  const clock = new PlaybackClock();
  clock.arrive(100, 0);
  clock.step(101, 5000);
  const shown = Array.from({ length: 20 }, (_, state) => clock.advance(5000 + state * TICK_MS));
  assert.ok(new Set(shown).size > 6);
  assert.deepEqual(shown, shown.toSorted((a, b) => a - b));
  assert.deepEqual([shown[0], shown.at(-1)], [100, 101]);
});
