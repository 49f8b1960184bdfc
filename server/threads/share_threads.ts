/**
 * Shares one budget of threads among arenas. Each has its own thread in any case. The spare ones go
 * one by one to whichever arena has the most work per thread.
 *
 * @param loads The work of each arena, in any one unit.
 */
export function shareThreads(budget: number, loads: readonly number[]): number[] {
  const shares = loads.map(() => 1);
  const total = loads.reduce((sum, load) => sum + load, 0);
  // An arena with a sliver of the work leaves its thread idle, and so takes none of the budget.
  const busy = loads.filter((load) => load * budget * 10 >= total).length;
  for (let spare = budget - busy; spare > 0 && loads.length > 0; spare--) {
    const perThread = loads.map((load, arena) => load / shares[arena]);
    shares[perThread.indexOf(Math.max(...perThread))]++;
  }
  return shares;
}
