/** Whole steps of `hoik` at the study's density, with hoiks and obstacles in proportion. */
import { scaledStudy } from "../../../shared/models/hoik/params.ts";
import { median } from "../report.ts";
import { race, times } from "./race.ts";

/** Flocks have formed by then, and they cost more than an even spread. */
const warmUp = 600;

const study = (prey, update = "synchronous") => ({
  params: { ...scaledStudy(prey), update },
});
const faster = (atLeast) => [{ on: "speedup", atLeast }];

export const KERNEL_BENCHES = [{
  name: "kernel",
  async run({ smoke }) {
    const order = { request: study(10_000), warmUp, steps: 600 };
    const large = { request: study(100_000), warmUp, steps: 300 };
    const { kernel, plain, one } = await race(smoke, {
      kernel: order,
      plain: { ...order, engine: "plain" },
      one: large,
    });
    return [{
      measure: "Whole step, 10,000 prey, one thread",
      unit: "µs",
      ours: times("", kernel),
      baseline: times("plain TypeScript grid", plain),
      targets: faster(3),
    }, {
      measure: "Time per prey at 100,000, one thread",
      unit: "ns",
      ours: times("", one, 1000 / 100_000),
      baseline: times("at 10,000", kernel, 1000 / 10_000),
      targets: [{ on: "ratio", atMost: 1.3 }],
    }];
  },
}, {
  name: "sequential",
  async run({ smoke }) {
    const order = { request: {}, warmUp: 5000, steps: 30_000 };
    const { ours, allPairs } = await race(smoke, {
      ours: order,
      allPairs: { ...order, engine: "allPairs" },
    });
    return [{
      measure: "Whole step, 100 prey, sequential",
      unit: "µs",
      ours: times("", ours),
      baseline: times("all pairs", allPairs),
      targets: faster(2),
    }, {
      measure: "Heap garbage in that step",
      unit: "B",
      ours: { label: "", samples: ours.map(({ garbage }) => garbage) },
    }];
  },
}, {
  name: "yuka",
  needsPeers: true,
  async run({ smoke }) {
    const request = study(1000);
    const peer = (across) => ({
      engine: "yuka",
      request,
      across,
      warmUp: 100,
      steps: 100,
    });
    const trials = await race(
      smoke,
      Object.fromEntries([6, 8, 11, 16, 44].map((n) => [n, peer(n)])),
      1,
    );
    const [[best]] = Object.entries(trials)
      .sort(([, a], [, b]) => median(times("", a).samples) - median(times("", b).samples));
    const { kernel, sequential, yuka } = await race(smoke, {
      kernel: { request, warmUp: 5000, steps: 10_000 },
      sequential: {
        request: study(1000, "sequential"),
        warmUp: 1000,
        steps: 2000,
      },
      yuka: peer(Number(best)),
    });
    const common = {
      unit: "µs",
      baseline: times(`Yuka, ${best} cells across`, yuka),
    };
    return [
      {
        ...common,
        measure: "Whole step, 1,000 prey",
        ours: times("", kernel),
        targets: faster(100),
      },
      {
        ...common,
        measure: "The same, sequential",
        ours: times("", sequential),
        targets: [],
      },
    ];
  },
}, {
  name: "memory",
  async run({ smoke }) {
    const order = {
      request: study(1_000_000),
      threads: 2,
      warmUp: 0,
      steps: 60,
    };
    const { ours } = await race(smoke, { ours: order }, 3);
    return [{
      measure: "Memory at 1,000,000 prey, above the idle process",
      unit: "bytes per prey",
      ours: { label: "", samples: ours.map(({ bytes }) => bytes / 1_000_000) },
      targets: [{ on: "value", atMost: 200 }],
    }];
  },
}];
