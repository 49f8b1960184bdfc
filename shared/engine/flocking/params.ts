import { integer, number, type NumberSpec } from "../params.ts";

/** What placed predators and obstacles go by, in every model that has none of its own. */
export type HazardParams = {
  readonly fearRadius: number;
  readonly fear: number;
  readonly predatorSpeed: number;
  readonly predatorTurn: number;
  readonly catchRadius: number;
  readonly predatorRest: number;
  readonly obstacleRadius: number;
};

/** Their schema, each from 0 to four times its default. `unit` is the model's unit of length. */
export function hazardSchema(
  defaults: HazardParams,
  unit: string,
): Record<keyof HazardParams, NumberSpec> {
  const spec = (name: keyof HazardParams, unit: string, help: string, make = number) =>
    make(defaults[name], 0, 4 * defaults[name], unit, help);
  return {
    fearRadius: spec("fearRadius", unit, "How near a predator must be to frighten prey."),
    fear: spec("fear", "", "How strongly prey flee."),
    predatorSpeed: spec("predatorSpeed", `${unit}/step`, "Speed of a predator."),
    predatorTurn: spec("predatorTurn", "rad/step", "How fast a predator turns."),
    catchRadius: spec("catchRadius", unit, "How near a predator must come to catch. 0 is never."),
    predatorRest: spec(
      "predatorRest",
      "steps",
      "How long a predator coasts after a catch.",
      integer,
    ),
    obstacleRadius: spec("obstacleRadius", unit, "Radius of every placed obstacle."),
  };
}
