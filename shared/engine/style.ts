/** A model's own look. The page draws any combination, and knows no model by name. */
export interface Style {
  /** The ground under the agents. */
  readonly floor: "grid" | "water" | "grass" | "sky" | "plain";
  readonly preyShape: "dart" | "arrow" | "fish" | "bird" | "hen";
  readonly predatorShape: "hoik" | "shark" | "raptor" | "fox";
  /** How prey are coloured until the viewer chooses. `group` needs that channel. */
  readonly colourBy: "plain" | "heading" | "group";
  /** What the groups of prey are, from group 0, if they mean something. Otherwise the page picks. */
  readonly groups?: readonly { readonly name: string; readonly colour: number }[];
  /** The same for the predators that no player owns, by their `group` channel. */
  readonly predatorGroups?: Style["groups"];
  /** Each is 0xRRGGBB. `predator` is for those that no player owns. */
  readonly colours: {
    readonly backdrop: number;
    readonly floor: number;
    readonly prey: number;
    readonly predator: number;
    readonly obstacle: number;
    /** The trails of plain prey. Without it they are a faint `prey`. */
    readonly trail?: number;
    /** The floor's markings and the world's edges. Without it they are a shade of `floor`. */
    readonly line?: number;
  };
}
