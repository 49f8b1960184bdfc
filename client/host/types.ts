import type { ModelInfo } from "../../shared/engine/model.ts";
import type { ArenaSummary } from "../../shared/protocol/api.ts";
import type { ArenaInfo } from "../../shared/protocol/messages.ts";
import type { Page } from "../play/page.ts";

export type ArenaRef = Pick<ArenaSummary, "id" | "title">;

/** What each section of the host's panel is given. */
export interface SectionProps {
  readonly page: Page;
  readonly arena: ArenaInfo;
}

/**
 * For a section that is built from the model's description. It goes while the page fetches another
 * model's, and with it whatever was typed there, so the other sections must not ask for this.
 */
export interface ModelProps extends SectionProps {
  readonly model: ModelInfo;
}
