import type { CupLine, CupPlace, CupRequest, CupView, Voted } from "../../shared/protocol/cup.ts";
import { LatestRequest } from "./resend.ts";

interface CupListener {
  send(request: CupRequest): void;
  onVote(option: number | null): void;
  onPlace(line: CupLine | null): void;
}

/**
 * A client's own vote and place in a cup. A vote lasts only as long as its connection, so it is
 * sent again on the next one.
 */
export class CupPart {
  /** The option chosen in the present ballot. */
  option: number | null = null;
  place: CupLine | null = null;
  readonly #voter: string;
  readonly #listener: CupListener;
  #ballot: number | undefined;
  /** Outlasts the seat, so that one who was rotated out still learns their place. */
  #player: number | undefined;
  /** The table and player of which this connection last asked. */
  #asked = "";
  readonly #vote = new LatestRequest();

  constructor(voter: string | undefined, listener: CupListener) {
    this.#voter = voter ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.#listener = listener;
  }

  /** Does nothing unless a ballot is open. `follow` sends it. */
  choose(cup: CupView | null, option: number): void {
    if (cup?.ballot?.winner !== null) return;
    this.#ballot = cup.ballot.id;
    this.#vote.replace();
    this.#setOption(option);
  }

  /** Call on a live connection, after any change of the cup, the seat or the choice. */
  follow(cup: CupView | null, seat: number | undefined): void {
    const player = this.#player = seat ?? this.#player;
    const { ballot } = cup ?? {};
    if (ballot?.id !== this.#ballot) this.#setOption(null);
    else if (ballot?.winner === null && this.option !== null) {
      const vote = { ballot: ballot.id, option: this.option, voter: this.#voter };
      this.#vote.flush(() => this.#listener.send({ type: "vote", ...vote }));
    }
    const asking = cup?.entrants && player !== undefined ? `${cup.revision} ${player}` : "";
    if (asking === "") this.#setPlace(null);
    else if (asking !== this.#asked) this.#listener.send({ type: "cupPlace", player: player! });
    this.#asked = asking;
  }

  receive(message: Voted | CupPlace): void {
    if (message.type === "cupPlace") return this.#setPlace(message.line);
    if (this.#vote.settle() && message.ballot === this.#ballot) this.#setOption(message.option);
  }

  /** Call when the connection is lost. */
  unsend(): void {
    this.#vote.unsend();
    this.#asked = "";
  }

  #setOption(option: number | null): void {
    if (option !== this.option) this.#listener.onVote(this.option = option);
  }

  #setPlace(line: CupLine | null): void {
    if (line !== this.place) this.#listener.onPlace(this.place = line);
  }
}
