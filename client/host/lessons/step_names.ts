import type { Step } from "../../../shared/lesson/lesson.ts";
import type { StepType } from "../../../shared/protocol/lesson.ts";

export const TYPE_NAMES: Readonly<Record<StepType, string>> = {
  wait: "Waiting room",
  card: "Card",
  vote: "Vote",
  write: "Written answer",
  trial: "Trial",
  compare: "Comparison",
  curve: "Class curve",
  play: "Free play",
  eyes: "Eyes up",
};

export function stepName({ type, title }: Step): string {
  return title ? `${TYPE_NAMES[type]}: ${title}` : TYPE_NAMES[type];
}
