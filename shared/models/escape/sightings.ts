/** Agents as one viewer finds them: the prey in index order, and after them the predators. */
export class Sightings {
  count = 0;
  /** How many of them are prey. */
  prey = 0;
  /** Each one's row in its own table, its offset from the viewer, and the length of that. */
  row: Int32Array = new Int32Array(0);
  x: Float64Array = new Float64Array(0);
  y: Float64Array = new Float64Array(0);
  distance: Float64Array = new Float64Array(0);
  /** Set to 1 for those that `dropHidden` should take out. */
  hidden: Uint8Array = new Uint8Array(0);
  /** The rows of the `hiddenCount` prey that it took out. */
  hiddenRows: Int32Array = new Int32Array(0);
  hiddenCount = 0;

  /** Empties the list, and makes room for `capacity` agents. */
  clear(capacity: number): void {
    this.count = this.prey = this.hiddenCount = 0;
    if (capacity <= this.row.length) return;
    const length = capacity + 16;
    this.row = new Int32Array(length);
    this.x = new Float64Array(length);
    this.y = new Float64Array(length);
    this.distance = new Float64Array(length);
    this.hidden = new Uint8Array(length);
    this.hiddenRows = new Int32Array(length);
  }

  /** Takes out the marked, keeps the order of the rest, and clears the marks. */
  dropHidden(): void {
    const { row, x, y, distance, hidden } = this;
    let kept = 0;
    for (let at = 0; at < this.count; at++) {
      if (hidden[at] !== 0) {
        hidden[at] = 0;
        if (at < this.prey) this.hiddenRows[this.hiddenCount++] = row[at];
        continue;
      }
      row[kept] = row[at];
      x[kept] = x[at];
      y[kept] = y[at];
      distance[kept++] = distance[at];
    }
    this.count = kept;
    this.prey -= this.hiddenCount;
  }
}
