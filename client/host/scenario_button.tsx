import type { ComponentChildren, VNode } from "preact";
import { arenaPath, fetchFile } from "../api/api.ts";
import { download } from "../kit/download.ts";
import { Icon } from "../kit/icon.tsx";
import type { RequestTask } from "../kit/task.tsx";

interface Props {
  id: string;
  task: RequestTask;
  /** Whether the file goes on from this very moment. */
  withState?: boolean;
  children: ComponentChildren;
}

/** Downloads an arena as a scenario file. */
export function ScenarioButton({ id, task, withState = false, children }: Props): VNode {
  async function save(): Promise<void> {
    const path = `${arenaPath(id)}/scenario${withState ? "?state=1" : ""}`;
    const file = await task.run(() => fetchFile(path));
    if (file !== null) download(`${id}${withState ? "-moment" : ""}.scenario.json`, file.body);
  }
  return (
    <button type="button" onClick={save}>
      <Icon name="download" />
      {children}
    </button>
  );
}
