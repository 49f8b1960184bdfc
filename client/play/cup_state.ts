import { signal } from "@preact/signals";
import type { CupLine, CupView } from "../../shared/protocol/cup.ts";
import type { KeyValueStore } from "../api/storage.ts";
import type { ArenaClient } from "../net/client.ts";

/** The `voter` of all this browser's tabs, which so have one vote between them. */
export function voterOf(browser: KeyValueStore): string {
  const kept = browser.read("voter");
  if (typeof kept === "string") return kept;
  const voter = crypto.getRandomValues(new Uint32Array(4)).join("-");
  browser.write("voter", voter);
  return voter;
}

/** The arena's cup and the viewer's part in it, as signals for the interface. */
export class CupState {
  readonly view = signal<CupView | null>(null);
  readonly vote = signal<number | null>(null);
  readonly place = signal<CupLine | null>(null);
  /** False on a page that is only looked at, such as the projector's. */
  canVote = false;

  constructor(private readonly client: ArenaClient) {
    client.on("roster", ({ cup }) => this.view.value = cup);
    client.on("vote", (option) => this.vote.value = option);
    client.on("cupPlace", (place) => this.place.value = place);
  }

  /** Lets the viewer vote, and keeps their choice through a reload of the tab. */
  enableVoting(tab: KeyValueStore, arena: string): void {
    const { client } = this;
    const key = `vote:${arena}`;
    this.canVote = true;
    client.on("vote", (option) => {
      tab.write(key, option === null ? null : { ballot: client.roster?.cup?.ballot?.id, option });
    });
    const stop = client.on("roster", ({ cup }) => {
      stop();
      const { ballot, option } = Object(tab.read(key));
      const open = cup?.ballot;
      if (open && open.id === ballot && option in open.options) client.vote(Number(option));
    });
  }
}
