import type { ModelInfo } from "../../../shared/engine/model.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { type Design, valueOf, withFlags } from "../design.ts";
import { fileInfo } from "../model_file.ts";

/** A design, and the ways in which the form's fields change it. */
export class Editor {
  /** The model that it names, or else the one that the command takes by default. */
  readonly model: ModelInfo;

  constructor(readonly design: Design, private readonly onChange: (design: Design) => void) {
    const models = MODELS.map(({ info }) => info);
    this.model = fileInfo(valueOf(design, "source")) ??
      models.find(({ id }) => id === valueOf(design, "model")) ??
      models.find(({ evolution }) => design.kind === "sweep" || evolution)!;
  }

  change(changes: Parameters<typeof withFlags>[1]): void {
    this.onChange(withFlags(this.design, changes));
  }

  /** The props of the control for one flag. An empty control leaves the flag out. */
  field(name: string): { value: string; onChange(value: string): void } {
    return {
      value: valueOf(this.design, name) ?? "",
      onChange: (value) => this.change({ [name]: value || undefined }),
    };
  }
}
