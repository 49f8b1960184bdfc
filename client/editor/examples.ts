/** The text of each file in `examples/models`, by its name. The build fills this in. */
declare const EXAMPLE_FILES: Readonly<Record<string, string>>;

const FIRST = "fish.flock";

const BLANK = `// Prey that fly straight on, and a place for your first rule.
model({ title: "A new model" });

prey({ count: 200, speed: 3 }, (me) => {
  // Try this: steer("alignment", 0.1 * me.neighbours(50).mean((other) => other.velocity));
});
`;

/** The gallery. The editor opens on the first. */
export const EXAMPLES: readonly { readonly name: string; readonly source: string }[] = Object
  .entries({ ...EXAMPLE_FILES, blank: BLANK }).map(([name, source]) => ({ name, source }))
  .sort((a, b) => Number(b.name === FIRST) - Number(a.name === FIRST));
