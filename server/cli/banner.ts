import { renderUnicodeCompact } from "uqr";
import { columns } from "../output.ts";

export interface BannerInfo {
  /** What is running, for people. */
  readonly world: string;
  /** The tick at which a stored `main` was resumed. */
  readonly resumedAt?: number;
  /** The id under which the last `main` is kept, if it gave way to a new one. */
  readonly retired?: string | null;
  readonly url: string;
  readonly addresses: readonly string[];
  readonly loopback: boolean;
  readonly token: string;
  readonly colour: boolean;
  /** Whether a browser has been asked to open the host link. */
  readonly opening?: boolean;
}

/** A QR code in text. Without colour it relies on a terminal that is light on dark. */
function qrCode(text: string, colour: boolean): string {
  return renderUnicodeCompact(text, { border: 2 }).split("\n")
    .map((line) => colour ? `  \x1b[97;40m${line}\x1b[0m` : `  ${line}`).join("\n");
}

export function hostLink(url: string, token: string): string {
  return `${url}#host=${encodeURIComponent(token)}`;
}

/** What a host reads when the server has started. */
export function banner(announcement: BannerInfo): string {
  const { world, resumedAt, retired, url, addresses, loopback, token, colour } = announcement;
  const links = columns([
    ["Open", url],
    ...addresses.map((address) => ["Share", address]),
    ["Lobby", `${addresses[0] ?? url}lobby`],
    ["Host link", hostLink(url, token)],
  ]);
  const sharing = addresses.length > 0
    ? `Scan to join ${addresses[0]}\n\n${qrCode(addresses[0], colour)}`
    : loopback
    ? 'Only this computer can open it. To share it on your network, press "Let phones join"\n' +
      "on the host's page, or add --host 0.0.0.0"
    : "This computer has no network address, so nobody else can open it yet.";
  const resumed = resumedAt === undefined ? "" : `, resumed at tick ${resumedAt}`;
  return [
    `Hoik Arena is running: ${world}${resumed}.`,
    ...retired
      ? [`This is a new main arena. The last is kept, paused and unlisted: ${url}${retired}`]
      : [],
    links,
    ...announcement.opening ? ["The host's page is opening in your browser."] : [],
    sharing,
    "The host link controls the arena: keep it to yourself. Press Ctrl-C to stop.",
  ].join("\n\n");
}
