/** A class's rounds, players and answers as spreadsheets. Only the host may have them. */
import { type CsvCell, csvTable, spreadsheetText } from "../csv/write.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { ResultsReport } from "../protocol/api.ts";
import type { Measurement } from "../protocol/lesson.ts";
import { pointsOf, said } from "./answers.ts";
import { conditionOf, measurementsOf } from "./charts.ts";
import type { ClassRecords } from "./records.ts";

/** Writes a time, in milliseconds since 1970, or nothing for null. */
type TimeFormat = (at: number | null) => string | null;

function figures(measurements: readonly Measurement[]): CsvCell[][] {
  if (measurements.length === 0) return [[null, null, null, null, null]];
  return measurements.map(({ axis, label, value, low, high }) => [axis, label, value, low, high]);
}

/** Rounds and trials in the order of their ends, with a row for each of their figures. */
function roundsTable(records: ClassRecords, { rounds }: ResultsReport, timeOf: TimeFormat): string {
  const trials = records.trials.all();
  const place = (trial?: typeof trials[number]): CsvCell[] => {
    const lesson = trial && records.lessons.get(trial.run);
    return lesson
      ? [trial.run, trial.step + 1, lesson.steps[trial.step].title]
      : [null, null, null];
  };
  const played = rounds.map((round) => ({
    endedAt: round.endedAt,
    measurements: measurementsOf(round),
    cells: [
      ...[round.number, round.mode],
      ...place(trials.find((trial) => trial.round && trial.endedAt === round.endedAt)),
      ...[round.model, conditionOf(round.params), null, round.seed],
      ...[
        (round.to - round.from) / TICKS_PER_SECOND,
        round.players.filter(({ bot }) => !bot).length,
      ],
      round.caught,
    ],
  }));
  const watched = trials.filter(({ round }) => !round).map((trial) => ({
    ...trial,
    cells: [
      ...[null, "trial", ...place(trial), trial.model, conditionOf(trial.params), trial.altered],
      ...[trial.seed, trial.seconds, trial.players.length, trial.caught],
    ],
  }));
  return csvTable(
    ("round kind lesson step title model condition altered seed seconds players caught ended " +
      "measure of value low high").split(" "),
    [...played, ...watched].sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0))
      .flatMap(({ cells, endedAt, measurements }) =>
        figures(measurements).map((figure) => [...cells, timeOf(endedAt), ...figure])
      ),
  );
}

function playersTable(
  records: ClassRecords,
  { players, rounds }: ResultsReport,
  timeOf: TimeFormat,
): string {
  const scores = rounds.map((round) =>
    new Map(round.players.flatMap(({ id, bot, score }) => bot ? [] : [[id, score]]))
  );
  const count = (ids: readonly number[]) => {
    const counts = new Map<number, number>();
    for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
    return counts;
  };
  const answers = count(records.answers.all().map(({ player }) => player));
  const trials = count(records.trials.all().flatMap(({ players }) => players));
  const head = ["id", "name", "real name", "joined", "answers", "trials", "total", "wins", "saves"];
  return csvTable(
    [...head, ...rounds.map(({ number }) => `round ${number}`)],
    players.map(({ id, name, joinedAt, total, wins, saves }) => [
      ...[id, name, records.names.get(id)?.name, timeOf(joinedAt), answers.get(id) ?? 0],
      ...[trials.get(id) ?? 0, total, wins, saves, ...scores.map((round) => round.get(id))],
    ]),
  );
}

/** A row for each answer, and of a curve for each point. */
function answersTable(
  records: ClassRecords,
  { players }: ResultsReport,
  timeOf: TimeFormat,
): string {
  const names = new Map(players.map(({ id, name }) => [id, name]));
  const rows = records.answers.all()
    .sort((a, b) => a.run - b.run || a.step - b.step || a.player - b.player).flatMap((answer) => {
      const { run, step, player, at, value } = answer;
      const lesson = records.lessons.get(run)!;
      const { type, title } = lesson.steps[step];
      const cells = [
        ...[run, lesson.title, step + 1, type, title],
        ...[player, names.get(player), records.names.get(player)?.name, timeOf(at)],
      ];
      if (typeof value !== "object") return [[...cells, said(lesson, answer), null, null]];
      return pointsOf(lesson, answer).map((
        point,
      ) => [...cells, point.result, point.value, point.seed]);
    });
  const head =
    "lesson,lesson title,step,type,question,player,name,real name,time,answer,value,seed";
  return csvTable(head.split(","), rows);
}

/** The text of each file, by its name. */
export function classTables(
  records: ClassRecords,
  report: ResultsReport,
  timeOf: TimeFormat,
): Record<string, string> {
  const tables = { rounds: roundsTable, players: playersTable, answers: answersTable };
  return Object.fromEntries(
    Object.entries(tables).map((
      [name, table],
    ) => [`${name}.csv`, spreadsheetText(table(records, report, timeOf))]),
  );
}
