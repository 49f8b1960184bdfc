import { Encoder, schema, t } from "@colyseus/schema";

// As its documentation advises for a large state.
Encoder.BUFFER_SIZE = 256 * 1024;

/**
 * A Colyseus state that holds only the prey's positions, and a function that moves them to those
 * of a recorded tick. `int16` counts half pixels, as our own frames do.
 */
export function flockState(type, count) {
  const Prey = schema({ x: t[type](), y: t[type]() }, "Prey");
  const Flock = schema({ prey: t.array(Prey) }, "Flock");
  const state = new Flock();
  for (let i = 0; i < count; i++) state.prey.push(new Prey({ x: 0, y: 0 }));
  const prey = [...state.prey];
  const store = type === "int16" ? (value) => Math.round(2 * value) : (value) => value;
  const move = (positions) => {
    for (let i = 0; i < count; i++) {
      prey[i].x = store(positions[i][0]);
      prey[i].y = store(positions[i][1]);
    }
  };
  return { state, move };
}
