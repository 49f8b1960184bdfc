/** The text of each file in `examples/models`, by its name. The build fills this in. */
declare const EXAMPLE_FILES: Readonly<Record<string, string>>;

const FIRST = "fish.flock";

/** The gallery. The editor opens on the first. */
export const EXAMPLES: readonly { readonly name: string; readonly source: string }[] = Object
  .entries(EXAMPLE_FILES).map(([name, source]) => ({ name, source }))
  .sort((a, b) => Number(b.name === FIRST) - Number(a.name === FIRST));
