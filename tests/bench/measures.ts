/** What all the measures of one frame cost for each point, in a large frame and in a small one. */
import { Measurer } from "../../shared/measures/mod.ts";
import { laidOut } from "../support/arrangements.ts";
import { interleave } from "./report.ts";

export const measures = {
  name: "measures",
  async run({ smoke }) {
    const [small, large] = smoke ? [100, 1000] : [10_000, 170_000];
    const rows = [];
    for (const layout of ["spread evenly", "in one clump, with a stray", "at one point"]) {
      const timed = (count) => {
        const [frame, measurer] = [laidOut(layout, count), new Measurer()];
        const repeats = Math.round(large / count);
        measurer.add(frame);
        return () => {
          const start = performance.now();
          for (let turn = 0; turn < repeats; turn++) measurer.add(frame);
          return (performance.now() - start) * 1e6 / (repeats * count);
        };
      };
      const results = await interleave(smoke ? 1 : 5, { small: timed(small), large: timed(large) });
      rows.push({
        measure: `All measures, points ${layout}`,
        unit: "ns a point",
        ours: { label: `${large.toLocaleString("en")} points`, samples: results.large },
        baseline: { label: `${small.toLocaleString("en")} points`, samples: results.small },
        targets: [{ on: "ratio", atMost: 2 }],
      });
    }
    return rows;
  },
};
