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
}

/** A QR code in text. Without colour it relies on a terminal that is light on dark. */
function qrCode(text: string, colour: boolean): string {
  return renderUnicodeCompact(text, { border: 2 }).split("\n")
    .map((line) => colour ? `  \x1b[97;40m${line}\x1b[0m` : `  ${line}`).join("\n");
}

/** What a host reads when the server has started. */
export function banner(announcement: BannerInfo): string {
  const { world, resumedAt, retired, url, addresses, loopback, token, colour } = announcement;
  const links = columns([
    ["Open", url],
    ...addresses.map((address) => ["Share", address]),
    ["Lobby", `${addresses[0] ?? url}lobby`],
    ["Host link", `${url}#host=${encodeURIComponent(token)}`],
  ]);
  const sharing = addresses.length > 0
    ? `Scan to join ${addresses[0]}\n\n${qrCode(addresses[0], colour)}`
    : loopback
    ? "Only this computer can open it. To share it on your network, add --host 0.0.0.0"
    : "This computer has no network address, so nobody else can open it yet.";
  const resumed = resumedAt === undefined ? "" : `, resumed at tick ${resumedAt}`;
  return [
    `Hoik Arena is running: ${world}${resumed}.`,
    ...retired
      ? [`This is a new main arena. The last is kept, paused and unlisted: ${url}${retired}`]
      : [],
    links,
    sharing,
    "The host link controls the arena: keep it to yourself. Press Ctrl-C to stop.",
  ].join("\n\n");
}
