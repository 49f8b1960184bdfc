/** A report's tables. */
import type { Claim, Effect, Estimate, Table } from "../findings.ts";
import { type ClaimVerdict, doubtOf, verdictCounts, verdictOf } from "../stats/verdict.ts";
import {
  counted,
  formatCell,
  formatCriterion,
  formatEstimate,
  formatInterval,
  formatNumber,
} from "./format.ts";
import { type Markup, markup } from "./markup.ts";

const MOST_ROWS = 200;

function badge(verdict: ClaimVerdict, count?: number): Markup {
  const [tone, sign] = verdict === "no data"
    ? ["", ""]
    : verdict === "inconclusive"
    ? ["", "? "]
    : verdict.startsWith("not")
    ? [" no", "✗ "]
    : [" yes", "✓ "];
  const words = count === undefined ? verdict : `${count} ${verdict}`;
  return markup`<span class="verdict${tone}"><span aria-hidden="true">${sign}</span>${words}</span>`;
}

function estimate(figure: Estimate, digits: number): Markup {
  const interval = formatInterval(figure, digits);
  return markup`${formatNumber(figure.value, digits)}${
    interval && markup`<small>${interval}</small>`
  }`;
}

/** Enough digits that the interval as shown has the same verdict, and two ends. */
function digitsFor({ label, ours, criterion }: Effect): number {
  const { value, low, high } = ours;
  if (low === undefined || high === undefined) return 3;
  const judge = (ours: Estimate) => verdictOf({ label, published: "", ours, criterion });
  const fair = (digits: number) => {
    const [from, to] = [low, high].map((end) => Number(end.toPrecision(digits)));
    return judge({ value, low: from, high: to }) === judge(ours) && (low === high || from !== to);
  };
  return [3, 4, 5, 6].find(fair) ?? 3;
}

function claimRow(claim: Claim): Markup {
  const { label, note, published, ours, criterion, effect } = claim;
  const doubt = doubtOf(claim);
  return markup`<tr><th scope="row">${label}${note && markup`<small>${note}</small>`}</th>
<td data-label="${claim.open ? "Expected" : "Published"}">${
    typeof published === "string" ? published : estimate(published, 4)
  }</td>
<td data-label="Ours">${estimate(ours, digitsFor(claim))}${
    effect &&
    markup`<small>${effect.label}: ${formatEstimate(effect.ours, digitsFor(effect))}</small>`
  }</td>
<td data-label="Criterion">${formatCriterion(criterion)}${
    effect && markup`<small>${effect.label} ${formatCriterion(effect.criterion)}</small>`
  }</td>
<td>${badge(verdictOf(claim))}${doubt && markup`<small>${doubt}</small>`}</td></tr>
`;
}

/** The verdicts' counts, and then each claim under its group. */
export function claimsTable(claims: readonly Claim[]): Markup {
  const open = claims.filter((claim) => claim.open).length;
  const source = open === 0
    ? "Published"
    : open < claims.length
    ? "Published or expected"
    : "Expected";
  const heads = ["Claim", source, "Ours, with 95% interval", "Criterion", "Verdict"];
  const groups = [...new Set(claims.map(({ group }) => group))].map((group) =>
    markup`<tbody>${group && markup`<tr><th scope="rowgroup" colspan="5">${group}</th></tr>`}${
      claims.filter((claim) => claim.group === group).map(claimRow)
    }</tbody>`
  );
  const counts = verdictCounts(claims).map(([verdict, n]) => markup`<li>${badge(verdict, n)}</li>`);
  return markup`<ul class="counts">${counts}</ul>
<table class="claims"><thead><tr>${
    heads.map((head) => markup`<th scope="col">${head}</th>`)
  }</tr></thead>${groups}</table>
<p class="quiet">A claim holds if our whole interval meets its criterion, and fails if none of it does. Otherwise it is inconclusive. Where a claim names an effect, that is judged likewise, and has to hold too.</p>`;
}

/** A table of data, or its start if it is long. */
export function dataTable({ help, name, columns, rows }: Table): Markup {
  const kinds = columns.map((column) =>
    rows.some((row) => typeof row[column] === "string") ? "" : markup` class="number"`
  );
  const body = rows.slice(0, MOST_ROWS).map((row) =>
    markup`<tr>${
      columns.map((column, i) => markup`<td${kinds[i]}>${formatCell(row[column])}</td>`)
    }</tr>\n`
  );
  const cut = rows.length > MOST_ROWS &&
    ` The first ${MOST_ROWS} of ${counted(rows.length, "row")}.`;
  return markup`<div class="scroll" tabindex="0" role="group" aria-label="${name}"><table>
<caption>${help}${cut}</caption><thead><tr>${
    columns.map((column, i) => markup`<th scope="col"${kinds[i]}>${column}</th>`)
  }</tr></thead><tbody>${body}</tbody></table></div>`;
}
