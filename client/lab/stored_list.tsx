import type { VNode } from "preact";
import { counted, dateAndTime, fileSize } from "../kit/format.ts";
import { IconButton } from "../kit/icon.tsx";
import type { Session } from "./session.ts";
import { MAX_EXPERIMENTS, MAX_STORED_BYTES } from "./store/database.ts";
import { storedCells, storedExperiments } from "./store/stored.ts";

/** The experiments on this device, to open again or delete. */
export function StoredList({ session }: { session: Session }): VNode | null {
  const experiments = storedExperiments.value;
  const cells = storedCells.value !== undefined;
  if (experiments.length === 0 && !cells) return null;
  const bytes = experiments.reduce((sum, { bytes }) => sum + bytes, 0);
  return (
    <section class="lab-card lab-stored" aria-labelledby="lab-stored">
      <h2 id="lab-stored">On this device</h2>
      <ul>
        {experiments.map(({ id, title, done, tasks, openedAt }) => (
          <li key={id}>
            <button
              type="button"
              aria-current={id === session.experiment.value?.id}
              onClick={() => session.reopen(id)}
            >
              <b>{title}</b>
              <small>
                {done < tasks && `${done.toLocaleString("en")} of `}
                {counted(tasks, "run")}, {dateAndTime(openedAt)}
              </small>
            </button>
            <IconButton
              icon="remove"
              label={`Delete ${title}`}
              onClick={() => confirm(`Delete the runs of “${title}”?`) && session.delete(id)}
            />
          </li>
        ))}
      </ul>
      {cells && <small>Your last rows are kept too, under Settings, “Rows of a CSV”.</small>}
      <small>
        {fileSize(bytes)} in use. Beyond {MAX_EXPERIMENTS} experiments or {MAX_STORED_BYTES / 1e6}
        {" "}
        MB, those opened longest ago are deleted.
      </small>
      <div class="buttons">
        <button
          type="button"
          onClick={() =>
            confirm("Delete all the runs and rows that the lab keeps on this device?") &&
            session.deleteAll()}
        >
          Delete all
        </button>
      </div>
    </section>
  );
}
