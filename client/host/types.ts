import type { ModelInfo } from "../../shared/engine/model.ts";
import type { ArenaSummary } from "../../shared/protocol/api.ts";
import type { ArenaInfo } from "../../shared/protocol/messages.ts";
import type { Page } from "../play/page.ts";

export type ArenaRef = Pick<ArenaSummary, "id" | "title">;

/** What each section of the host's panel is given. */
export interface SectionProps {
  readonly page: Page;
  readonly arena: ArenaInfo;
  readonly model: ModelInfo;
}
