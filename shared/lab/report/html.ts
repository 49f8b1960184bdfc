/** Findings as one HTML file that needs nothing else. */
import type { Figure } from "../figure.ts";
import type { Findings, Section } from "../findings.ts";
import type { Size } from "../job.ts";
import { methodsText } from "../methods.ts";
import type { Json } from "../task.ts";
import type { Dom, DomElement } from "./dom.ts";
import { counted } from "./format.ts";
import { Markup, markup } from "./markup.ts";
import { panelWidth, plotFigure } from "./plot.ts";
import { REPORT_STYLE } from "./style.ts";
import { claimsTable, dataTable } from "./tables.ts";

/** What a report says beside the findings. */
export interface About {
  readonly version: string;
  /** A study's size. */
  readonly size?: Size;
  /** What makes the report again. */
  readonly command?: string;
  /** Further files that lie beside the report. */
  readonly beside?: readonly string[];
  readonly failures?: readonly {
    readonly kind: string;
    readonly input: unknown;
    readonly error: string;
  }[];
}

/** The room for a figure on a desk and on a phone, and the most for one panel, in pixels. */
const [WIDE, NARROW, WIDEST_PANEL] = [960, 328, 720];
const MOST_FAILURES = 100;
const LONGEST_OPEN_PROTOCOL = 2000;
const SMALLER: Readonly<Partial<Record<Size, string>>> = {
  quick:
    "Quick run. This is a smaller protocol than the study's, so its verdicts are only a guide.",
  tiny: "Tiny run. It only shows that the study works: its figures and verdicts mean nothing.",
};

/** A wide figure is drawn again for phones, since its words would shrink with it. */
function figureOf(figure: Figure, dom: Dom): Markup {
  const draw = (width: number) =>
    new Markup((plotFigure(figure, dom, width) as DomElement).outerHTML);
  const panel = panelWidth(figure, WIDE);
  const [kind, width] = panel > WIDEST_PANEL ? ["single", WIDEST_PANEL] : ["paired", WIDE];
  const drawn = panel <= NARROW ? draw(WIDE) : markup`<div class="${kind}">${draw(width)}</div>
<div class="narrow">${draw(NARROW)}</div>`;
  return markup`<figure id="figure-${figure.id}">${drawn}<figcaption>${figure.caption}</figcaption></figure>\n`;
}

/** A `hoik` command in quotes is set as code, and breaks only between its words. */
function paragraphOf(text: string): Markup {
  const pieces = text.split(/"(hoik [^"]+)"/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    const words = piece.split(" ").map((word, at) => markup`${at > 0 && " "}<span>${word}</span>`);
    return markup`<code>${words}</code>`;
  });
  return markup`<p>${pieces}</p>\n`;
}

function partOf(part: Section["parts"][number], dom: Dom): Markup {
  if (typeof part === "string") return paragraphOf(part);
  if ("listing" in part) return markup`<pre>${part.listing}</pre>`;
  return "layers" in part ? figureOf(part, dom) : dataTable(part);
}

function failuresOf(failures: NonNullable<About["failures"]>): Markup {
  const items = failures.slice(0, MOST_FAILURES).map(({ kind, input, error }) =>
    markup`<li>${error}<br><code>${kind} ${JSON.stringify(input)}</code></li>\n`
  );
  const cut = failures.length > MOST_FAILURES &&
    markup`<p>These are the first ${MOST_FAILURES}.</p>`;
  return markup`<ol>${items}</ol>${cut}`;
}

/** JSON with a line for each field, unless it is short or holds only plain values. */
function outline(value: Json, indent = ""): string {
  const flat = JSON.stringify(value, null, 1)?.replace(/\n */g, " ");
  if (typeof value !== "object" || value === null || flat.length < 160) return flat;
  if (indent && Object.values(value).every((one) => typeof one !== "object")) return flat;
  const list = Array.isArray(value);
  const lines = Object.entries(value).filter(([, one]) => one !== undefined).map(([name, one]) =>
    `${indent}  ${list ? "" : `${JSON.stringify(name)}: `}${outline(one, `${indent}  `)}`
  );
  return `${list ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${list ? "]" : "}"}`;
}

function protocolOf(
  { protocol, tables, files = {} }: Findings,
  { command, beside = [] }: About,
): Markup {
  const text = outline(protocol);
  const long = text.length > LONGEST_OPEN_PROTOCOL;
  const listing = markup`<pre>${text}</pre>`;
  const link = (name: string) => markup`<a href="./${encodeURIComponent(name)}">${name}</a>`;
  const items = [
    ...tables.map(({ name, help, rows }) =>
      markup`<li>${link(`${name}.csv`)} (${counted(rows.length, "row")}). ${help}</li>`
    ),
    ...[...Object.keys(files), ...beside].map((name) => markup`<li>${link(name)}</li>`),
  ];
  return markup`${command && markup`<p>To make this again:</p><pre>${command}</pre>`}${
    items.length > 0 &&
    markup`<p>The data is in these files, beside the report.</p><ul>${items}</ul>`
  }${long ? markup`<details><summary>The whole protocol</summary>${listing}</details>` : listing}`;
}

/** @param dom A document to draw the figures in. It is left as it was. */
export function reportHtml(findings: Findings, about: About, dom: Dom): string {
  const { title, summary, claims, credit } = findings;
  const { failures = [], size = "full", version } = about;
  const sections = findings.sections.map(({ heading, parts }, i) => {
    return {
      id: `section-${i + 1}`,
      heading,
      body: markup`${parts.map((part) => partOf(part, dom))}`,
    };
  });
  if (failures.length > 0) {
    sections.push({ id: "failed", heading: "Failed runs", body: failuresOf(failures) });
  }
  const methods = methodsText(findings, version, about.size !== undefined);
  sections.push({ id: "methods", heading: "Methods", body: markup`<p>${methods}</p>` });
  sections.push({
    id: "protocol",
    heading: "Data and protocol",
    body: protocolOf(findings, about),
  });
  const notices = [
    SMALLER[size],
    ...findings.cautions ?? [],
    failures.length > 0 &&
    markup`<a href="#failed">${
      counted(failures.length, "run")
    } failed</a>. The figures leave failed runs out.`,
  ].map((notice) => notice && markup`<p class="notice">${notice}</p>`);
  const links = sections.map(({ id, heading }) => markup`<li><a href="#${id}">${heading}</a></li>`);
  const bodies = sections.map(({ id, heading, body }) =>
    markup`<section id="${id}"><h2>${heading}</h2>\n${body}</section>\n`
  );
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}${size !== "full" && ` (${size} run)`}</title>
<style>${new Markup(REPORT_STYLE)}</style></head>
<body><main><h1>${title}</h1>${notices}<p>${summary}</p>
${claims.length > 0 && claimsTable(claims)}
<nav aria-label="Sections"><ul>${links}</ul></nav>
${bodies}</main>
<footer>${credit && markup`<p>${credit}</p>`}<p>Made by Hoik Arena ${version}.</p></footer>
</body></html>
`.text;
}
