import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { type LessonView, MAX_POINTS, pointOf } from "../../shared/protocol/lesson.ts";
import { WorkerRpc } from "../../shared/runtime/rpc.ts";
import { newWorker } from "../api/workers.ts";
import { CurveChart } from "./curve_chart.tsx";
import type { OwnPart } from "./own_part.ts";
import type { PointFrame, PointWorker } from "./point_worker.ts";
import { figure, wordsOf } from "./words.ts";

const WIDTH = 480;
const DASH = 7;

function draw(canvas: HTMLCanvasElement, { aspect, prey }: PointFrame): void {
  [canvas.width, canvas.height] = [WIDTH, Math.round(WIDTH * Math.min(2, aspect))];
  const pen = canvas.getContext("2d")!;
  pen.lineWidth = 3;
  pen.lineCap = "round";
  for (let at = 0; at < prey.length; at += 3) {
    const [x, y, angle] = [WIDTH * prey[at], WIDTH * prey[at + 1], prey[at + 2]];
    pen.strokeStyle = `hsl(${(180 * angle) / Math.PI} 85% 68%)`;
    pen.beginPath();
    pen.moveTo(x - DASH * Math.cos(angle), y - DASH * Math.sin(angle));
    pen.lineTo(x, y);
    pen.stroke();
  }
}

/** Runs the viewer's own points of a curve, and shows them among the class's. */
export function OwnPoint(
  { lesson, own, player }: { lesson: LessonView; own: OwnPart; player: number },
): VNode {
  const [curve, words] = [lesson.curve!, wordsOf(lesson)];
  const canvas = useRef<HTMLCanvasElement>(null);
  /** How far the run has got, or null between runs. */
  const share = useSignal<number | null>(null);
  const problem = useSignal("");
  const results = own.answerTo(lesson) as readonly number[] | undefined ?? [];
  const points = results.map((result, index) =>
    [pointOf(curve, player, index).value, result] as const
  );
  const next = pointOf(curve, player, results.length);

  // It goes on if the host moves to the next step, and its result still counts.
  async function run(): Promise<void> {
    if (share.value !== null) return;
    [share.value, problem.value] = [0, ""];
    const worker = new WorkerRpc<PointWorker>(newWorker("point_worker.js"), {
      methods: {
        show(frame: PointFrame) {
          share.value = frame.share;
          if (canvas.current) draw(canvas.current, frame);
        },
      },
      onCrash: (message) => new Error(message),
    });
    try {
      await own.answer(lesson, [
        ...results,
        await worker.call("run", curve, next.value, next.seed),
      ]);
    } catch (error) {
      problem.value = (error as Error).message;
    }
    worker.close(new Error("The run is over."));
    share.value = null;
  }

  const running = share.value !== null;
  const last = points.at(-1);
  return (
    <>
      {running
        ? (
          <canvas
            ref={canvas}
            class="own-run"
            role="img"
            aria-label={`${curve.labels[0]} ${next.value}`}
          />
        )
        : lesson.plots!.map((plot, at) => (
          <CurveChart
            key={at}
            plot={plot}
            own={`${plot.labels}` === `${curve.labels}` ? points : []}
          />
        ))}
      <p role="status">
        {running
          ? `${curve.labels[0]}: ${next.value}`
          : last && `${curve.labels[0]}: ${last[0]}. ${curve.labels[1]}: ${figure(last[1])}.`}
      </p>
      {running && <progress value={share.value!} aria-label={words.runPoint} />}
      {problem.value !== "" && <p class="problem" role="alert">{problem.value}</p>}
      {results.length < MAX_POINTS && (
        <button type="button" class="primary" aria-disabled={running} onClick={run}>
          {results.length === 0 ? words.runPoint : words.runAnother}
        </button>
      )}
    </>
  );
}
