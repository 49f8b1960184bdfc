/** Writes a line to standard output in full, however slowly a pipe takes it. */
export function print(text: string): void {
  const bytes = new TextEncoder().encode(`${text}\n`);
  for (let at = 0; at < bytes.length;) at += Deno.stdout.writeSync(bytes.subarray(at));
}

/** Rows as lines, indented, with each column as wide as its longest cell. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => `  ${row.map((cell, i) => cell.padEnd(widths[i])).join("  ")}`.trimEnd())
    .join("\n");
}

/** A file's text, with nothing in it that a terminal would obey. */
export function printable(value: unknown): string {
  return String(value).replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ");
}
