import { type Progress, secondsLeft } from "../../shared/lab/dispatcher.ts";
import type { Job } from "../../shared/lab/job.ts";
import { counted } from "../../shared/lab/report/format.ts";
import { formatDuration } from "../../shared/text/duration.ts";

const BAR_CELLS = 20;
const REDRAW_MS = 250;
/** In a log, the wait between lines doubles from the first to the longest. */
const [FIRST_LINE_MS, LONGEST_WAIT_MS] = [1000, 60_000];
const CLEAR_LINE = "\r\x1b[K";

/** Such as "[#####---------------] 25%  50 of 200 runs, 3 min left". */
export function progressLine(job: Job, progress: Progress, seconds: number): string {
  const share = Math.min(1, job.cost > 0 ? progress.cost / job.cost : progress.done / job.tasks);
  const bar = "#".repeat(Math.round(share * BAR_CELLS)).padEnd(BAR_CELLS, "-");
  const left = secondsLeft(job, progress, seconds);
  const total = counted(Math.max(job.tasks, progress.done), "run");
  return `[${bar}] ${Math.floor(share * 100 + 1e-6)}%  ` + [
    `${progress.done.toLocaleString("en-US")} of ${total}`,
    progress.failed > 0 && `${progress.failed} failed`,
    left !== null && `about ${formatDuration(left)} left`,
  ].filter(Boolean).join(", ");
}

const atTerminal = () => Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";

function write(text: string): void {
  try {
    Deno.stderr.writeSync(new TextEncoder().encode(text));
  } catch { /* A closed standard error must not stop the job. */ }
}

/** Writes a line above the bar. */
export function sayAboveProgress(text: string): void {
  write(`${atTerminal() ? CLEAR_LINE : ""}${text}\n`);
}

/**
 * Shows progress on standard error until it is disposed of: a bar, or in a log a line at times.
 *
 * @param remark Gives the end of the line.
 */
export function showProgress(job: Job, progress: Progress, remark?: () => string): Disposable {
  const terminal = atTerminal();
  const began = performance.now();
  let due = FIRST_LINE_MS;
  const width = () => {
    try {
      return Deno.consoleSize().columns || 80;
    } catch {
      return 80;
    }
  };
  const timer = setInterval(() => {
    const elapsed = performance.now() - began;
    const line = progressLine(job, progress, elapsed / 1000) + (remark ? `, ${remark()}` : "");
    if (terminal) return write(CLEAR_LINE + line.slice(0, width() - 1));
    if (elapsed < due) return;
    due = elapsed + Math.min(elapsed, LONGEST_WAIT_MS);
    write(`${line}\n`);
  }, REDRAW_MS);
  return {
    [Symbol.dispose]() {
      clearInterval(timer);
      if (terminal) write(CLEAR_LINE);
    },
  };
}
