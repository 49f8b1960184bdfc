import { arenaLink } from "./route.ts";

/** What a broadcast view may be asked to leave out. */
export const BROADCAST_PARTS = ["scores", "join", "names", "cards"] as const;
export type BroadcastPart = typeof BROADCAST_PARTS[number];

/** How a broadcast view looks. All of it is in the address, since OBS keeps nothing else. */
export interface BroadcastOptions {
  readonly transparent: boolean;
  /** Whether the camera follows the action, or shows the whole arena. */
  readonly camera: "action" | "whole";
  readonly hidden: readonly BroadcastPart[];
}

/** The options in an address's query. What it does not know has its default. */
export function broadcastOptionsOf(query: URLSearchParams): BroadcastOptions {
  const hidden = query.get("hide")?.split(",") ?? [];
  return {
    transparent: query.get("background") === "transparent",
    camera: query.get("camera") === "whole" ? "whole" : "action",
    hidden: BROADCAST_PARTS.filter((part) => hidden.includes(part)),
  };
}

/**
 * The address of an arena's broadcast view, relative to any page of the server.
 * @param pass Opens an arena that has a passcode.
 */
export function broadcastLink(
  id: string,
  { transparent, camera, hidden }: BroadcastOptions,
  pass: string | null = null,
): string {
  const link = arenaLink(id);
  const query = ["view=broadcast"];
  if (transparent) query.push("background=transparent");
  if (camera !== "action") query.push(`camera=${camera}`);
  if (hidden.length > 0) query.push(`hide=${hidden.join(",")}`);
  const fragment = pass === null ? "" : `#pass=${encodeURIComponent(pass)}`;
  return `${link}${link.includes("?") ? "&" : "?"}${query.join("&")}${fragment}`;
}
