/** Tracks whose measures are known: animals evenly spaced on a ring, which all go round it. */
export const RING = { animals: 6, frames: 120, radius: 100, turn: 0.05, middle: [431.5, 317.25] };
/** The chord that an animal covers in one frame. Six on a ring are one radius apart. */
export const RING_STEP = 2 * RING.radius * Math.sin(RING.turn / 2);

export function ringPlace(animal, frame) {
  const angle = (2 * Math.PI * animal) / RING.animals + RING.turn * frame;
  const [x, y] = RING.middle;
  return [x + RING.radius * Math.cos(angle), y + RING.radius * Math.sin(angle)];
}

const upTo = (count) => [...Array(count).keys()];

/** A long table with a frame, an id, x and y, under this heading. */
export function ringTable(heading = "frame,id,x,y") {
  const rows = upTo(RING.frames).flatMap((frame) =>
    upTo(RING.animals).map((animal) => [frame, `fish${animal}`, ...ringPlace(animal, frame)])
  );
  return [heading, ...rows].join("\n");
}

/** A file for each animal, as TRex writes them, at 25 frames a second. */
export function ringTrexFiles() {
  return upTo(RING.animals).map((animal) => ({
    name: `ring_fish${animal}.csv`,
    text: [
      "frame,time,X (cm),Y (cm),missing",
      ...upTo(RING.frames).map((frame) => [frame, frame / 25, ...ringPlace(animal, frame), 0]),
    ].join("\n"),
  }));
}
