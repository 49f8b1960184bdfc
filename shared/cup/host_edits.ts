/** How a cup gives way to what the host changes while it runs. */
import type { CupRecords } from "./records.ts";
import type { World } from "./twist.ts";

/** What a host's request names. Naming a value makes it theirs, even if the arena has it already. */
export interface Named {
  readonly params?: object;
  readonly settings?: object;
}

/** The values of `after` that were named or have changed. */
function edited<T extends object>(before: T, after: T, named: object = {}): Partial<T> {
  const entries = Object.entries(after)
    .filter(([name, value]) => name in named || value !== before[name as keyof T]);
  return Object.fromEntries(entries) as Partial<T>;
}

function without<T extends object>(values: T, taken: object): T {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !(name in taken))) as T;
}

/**
 * Puts an edit into the host's own world, and takes what it touched out of the cup's changes, so
 * that the cup neither undoes it nor covers it again.
 *
 * @param before The arena before the edit, with the cup's changes in force.
 */
export function followEdit(records: CupRecords, before: World, after: World, named: Named): void {
  const { home, progress } = records;
  const settings = edited(before.settings, after.settings, named.settings);
  const params = edited(before.params, after.params, named.params) as World["params"];
  const remodelled = after.model !== before.model;
  const { model, source } = after;
  records.home = {
    ...home,
    ...remodelled || (model === home.model && source !== before.source)
      ? { model, source, params: after.params, ...remodelled && { pieces: [] } }
      : model === home.model && { params: { ...home.params, ...params } },
    settings: { ...home.settings, ...settings },
  };
  let { twist } = progress!;
  if (twist?.settings) twist = { ...twist, settings: without(twist.settings, settings) };
  if (twist?.params) {
    if (remodelled) twist = { ...twist, model: undefined, params: undefined };
    // Another model's parameters have no place in the host's world, so they last for its round.
    else if (twist.model === model) twist = { ...twist, params: after.params };
    else if (twist.model === undefined) twist = { ...twist, params: without(twist.params, params) };
  }
  records.amend({
    twist,
    settings: without(progress!.settings, settings),
    ..."held" in settings && { awaited: 0 },
  });
}
