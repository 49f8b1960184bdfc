import { signal } from "@preact/signals";
import type { ModelInfo } from "../../shared/engine/model.ts";
import { call, RETRY_MS } from "./api.ts";

const known = signal<readonly ModelInfo[]>([]);
let asked = false;

async function load(): Promise<void> {
  const reply = await call<ModelInfo[]>("api/models");
  if (reply.ok) known.value = reply.body;
  else setTimeout(load, RETRY_MS);
}

/** The server's models, or none until they have come. Components follow the change. */
export function models(): readonly ModelInfo[] {
  if (!asked) load();
  asked = true;
  return known.value;
}
