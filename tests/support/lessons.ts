import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";

/** The rows of each table in a class's download, by its name. */
export function tablesIn(zip) {
  return Object.fromEntries(
    Object.entries(unzipSync(zip)).map(([name, bytes]) => [
      name.replace(".csv", ""),
      Papa.parse(strFromU8(bytes), { header: true, skipEmptyLines: true }).data,
    ]),
  );
}

/** A lesson with each kind of answer, and a trial that takes little over a second. */
export const SHORT_LESSON = {
  title: "Short",
  steps: [
    { type: "wait", title: "Welcome", notes: "secret note", world: { model: "vicsek" } },
    { type: "vote", id: "guess", title: "Which?", options: ["This", "That"] },
    {
      type: "trial",
      id: "quiet",
      title: "Quiet",
      world: { model: "vicsek", params: { noise: 0.5 }, seed: 4, settings: { speed: 4 } },
      measure: "polarization",
      warmUp: 3,
      seconds: 6,
      prediction: "guess",
    },
    { type: "write", title: "Why?" },
    { type: "curve", title: "Curve", vary: "noise", measure: "polarization", seconds: 5 },
    { type: "compare", of: "quiet" },
    { type: "eyes" },
  ],
};
