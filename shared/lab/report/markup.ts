/** HTML in which whatever is not itself markup stays text. */

export class Markup {
  constructor(readonly text: string) {}
}

type MarkupPart = Markup | string | number | false | undefined | readonly MarkupPart[];

function textOf(part: MarkupPart): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(textOf).join("");
  if (part === false || part === undefined) return "";
  return String(part).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** A template tag that escapes what is put into it. Lists are joined, and `false` is nothing. */
export function markup(strings: TemplateStringsArray, ...parts: MarkupPart[]): Markup {
  return new Markup(String.raw({ raw: strings }, ...parts.map(textOf)));
}
