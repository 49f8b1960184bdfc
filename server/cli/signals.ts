const WINDOWS = Deno.build.os === "windows";

/**
 * Whether this process was started on a terminal, and so ends with it. `nohup` says otherwise by
 * ignoring SIGHUP, which Node and `deno task` both undo, but it also takes the streams off the
 * terminal. Only on Linux does that include the input. Windows ends a closed console's processes.
 */
const ON_TERMINAL = WINDOWS || Deno.stdout.isTerminal() || Deno.stderr.isTerminal() ||
  (Deno.build.os === "linux" && Deno.stdin.isTerminal());

/** The signals that ask this process to stop. */
export const ENDING_SIGNALS: readonly Deno.Signal[] = ON_TERMINAL
  ? ["SIGINT", "SIGTERM", "SIGHUP"]
  : ["SIGINT", "SIGTERM"];

/** Lets a process that is not on a terminal, as under `nohup`, outlive a hang-up. */
export function ignoreHangUpIfDetached(): void {
  if (!ON_TERMINAL) Deno.addSignalListener("SIGHUP", () => {});
}

/** Resolves at any of the `ENDING_SIGNALS`. From this call on, none ends the process by itself. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ENDING_SIGNALS) Deno.addSignalListener(signal, resolve);
  });
}
