/** The entry point of a thread that helps with a kernel. It runs until it is terminated. */
import { instantiate } from "../../shared/engine/kernel/crew.ts";
import { type Assignment, awaitChange, drain, UNCLAIMED } from "./control.ts";

const scope = self as unknown as { onmessage(event: MessageEvent<Assignment>): void };

scope.onmessage = ({ data: { control, module, memory } }) => {
  const work = instantiate(module, memory);
  for (;;) {
    drain(control, work);
    awaitChange(control, UNCLAIMED, 0);
  }
};
