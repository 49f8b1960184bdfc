/**
 * The engine: the models, a headless run, the lab and the rules of placement. It is pure, with the
 * same results in Node, Deno and browsers.
 *
 * @example
 * import { run } from "hoik-arena";
 * const { hash, metrics } = run({ seed: 7, steps: 600, params: { avoidance: 0.3 } });
 *
 * @module
 */
export type { Agents } from "./engine/agents.ts";
export { InputError } from "./engine/errors.ts";
export type { Model, ModelInfo, ModelRef, PieceKind, Simulation } from "./engine/model.ts";
export type { Params } from "./engine/params.ts";
export { hashSnapshot, type Snapshot } from "./engine/snapshot.ts";
export { Tally } from "./engine/tally.ts";
export {
  createSimulation,
  run,
  type RunObserver,
  type RunRequest,
  type RunResult,
} from "./lab/run.ts";
export {
  type Distributions,
  type Frame,
  frameOf,
  measureFrame,
  type MeasureName,
  Measurer,
  MEASURES,
} from "./measures/mod.ts";
export { SourceError } from "./models/language/mod.ts";
export { findModel, modelOf, MODELS } from "./models/registry.ts";
export { resolveSetup, type Setup, type SetupRequest } from "./models/setup.ts";
export { DEFAULT_LIMITS, type Limits } from "./rules/limits.ts";
export { judgePlacement, judgeRemoval } from "./rules/placement.ts";
export type { Board, Piece, Placer, Refusal, Verdict } from "./rules/placement.ts";
export { readScenario } from "./scenario/read.ts";
export { resolveScenario, type Scenario, type ScenarioRequest } from "./scenario/scenario.ts";
export { writeScenario } from "./scenario/write.ts";
export { Cursor } from "./recording/cursor.ts";
export { openRecording, type Recording } from "./recording/reader.ts";
export { measuresCsv } from "./recording/measures_table.ts";
export { metricsCsv } from "./recording/metrics_table.ts";
export { marksCsv } from "./recording/tables.ts";
export { hasExactValues, trajectoriesCsv } from "./recording/trajectories_table.ts";
export { recordTracks } from "./recording/from_tracks.ts";
export { frameAt, framesOf, measureTracks, readTracks } from "./tracks/mod.ts";
export type { TrackFile, TrackFrame, TrackOptions, Tracks } from "./tracks/mod.ts";
export { Dispatcher, type Failure, type Progress, type Results } from "./lab/dispatcher.ts";
export { type EvolveJob, evolveJob, type EvolveRequest } from "./lab/evolve/mod.ts";
export type { Executor, Task } from "./lab/executor.ts";
export type { Claim, Estimate, Findings, Row, Table } from "./lab/findings.ts";
export { inlineLab } from "./lab/inline.ts";
export type { Job, Size, Study } from "./lab/job.ts";
export { rawHeader, rawObserver, type RawRequest } from "./lab/raw/mod.ts";
export * as stats from "./lab/stats/mod.ts";
export { findStudy, STUDIES } from "./lab/studies/registry.ts";
export { readRows, readVary, type SweepJob, sweepJob, type SweepRequest } from "./lab/sweep/mod.ts";
export { tableCsv } from "./lab/table_csv.ts";
export type { Attempt, Lab, TaskKind } from "./lab/task.ts";
export { performTask } from "./lab/tasks.ts";
