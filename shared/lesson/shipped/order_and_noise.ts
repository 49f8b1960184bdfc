import { type Lesson, LESSON_VERSION, type Step } from "../lesson.ts";

function trial(id: string, noise: number, rest: Omit<Step, "type">): Step {
  const world = { model: "vicsek", params: { noise } };
  return { type: "trial", id, ...rest, world, measure: ["polarization"], seconds: 20, warmUp: 10 };
}

function curve(noiseKind: string, rest: Omit<Step, "type">): Step {
  const world = { model: "vicsek", params: { noiseKind } };
  const sweep = { vary: "noise", from: 0, to: 6.28, measure: ["polarization"] };
  return { type: "curve", id: noiseKind, ...rest, world, ...sweep, seconds: 20, warmUp: 20 };
}

export const ORDER_AND_NOISE: Lesson = {
  version: LESSON_VERSION,
  title: "Order and noise",
  summary:
    "How much error can a flock stand? Each phone runs one experiment, and the class draws the curve.",
  language: "en",
  steps: [
    {
      type: "wait",
      title: "Order and noise",
      text: "Each arrow has the colour of the way that it points.",
      notes: "Open the projector, and wait until the count matches your class.",
      minutes: 4,
      world: { model: "vicsek", params: { noise: 2 } },
    },
    {
      type: "card",
      title: "One rule, with mistakes",
      text:
        "Each particle heads the way its neighbours do, give or take. Noise is the size of its " +
        "mistake.\nPolarization is 1 if all go one way, and near 0 if there is no common way.",
      notes:
        "This is the model of Vicsek and others, 1995. Try it in the room: eyes shut, all point " +
        "somewhere; eyes open, each turns to match those nearby.",
      minutes: 4,
    },
    trial("quiet", 0.5, {
      title: "Little noise",
      text: "They start in all directions. Watch the colours.",
      notes:
        "Expect a polarization of 0.99. Nobody chose the direction: run it again, and it is another.",
      minutes: 3,
    }),
    trial("loud", 6, {
      title: "Much noise",
      of: ["quiet"],
      notes:
        "Expect a polarization near 0.06. It is not 0, since 256 random arrows never cancel exactly.",
      minutes: 2,
    }),
    {
      type: "vote",
      id: "shape",
      title: "As the noise rises from little to much, how will order fall?",
      options: [
        "In a straight line",
        "Slowly at first, and then faster",
        "All at once, like a cliff",
      ],
      notes: "Have pupils sketch the curve on paper before they vote.",
      minutes: 3,
    },
    curve("angular", {
      title: "Our first curve",
      text: "Your device has a noise of its own. Run it, and find your point on the chart.",
      notes:
        "A point takes about ten seconds. With fewer than fifteen pupils, have each run several. " +
        "Expect a curve that falls slowly and then faster: about 0.8 at a noise of 2, 0.5 at 3.5 and " +
        "0.2 at 4.5, and then a floor near 0.06.",
      minutes: 7,
      prediction: "shape",
    }),
    {
      type: "write",
      title: "At what noise is half of the order gone? How sure can we be?",
      of: ["angular"],
      notes:
        "It is near 3.5. Points at nearly the same noise differ, because each is one run with " +
        "chances of its own. That scatter is the uncertainty.",
      minutes: 5,
    },
    {
      type: "vote",
      id: "second",
      title:
        "Now each particle misreads its neighbours, in place of turning badly. Will the curve change?",
      options: [
        "No, noise is noise",
        "Order will fade more gently",
        "Order will end more suddenly",
      ],
      notes: "Physicists argued about this for years, after Grégoire and Chaté tried it in 2004.",
      minutes: 3,
    },
    curve("vectorial", {
      title: "Another kind of noise",
      of: ["angular"],
      notes:
        "Expect a cliff: order stays above 0.8 up to a noise of 3.5, and is under 0.15 from 4.5. " +
        "More points near 4 show where it is.",
      minutes: 7,
      prediction: "second",
    }),
    {
      type: "write",
      title: "How do the two curves differ?",
      of: ["angular", "vectorial"],
      notes:
        "A good answer says that one fades and the other collapses, and gives a noise for each.",
      minutes: 4,
    },
    {
      type: "eyes",
      title: "Order can fade, or collapse",
      text: "A magnet weakens bit by bit as it is heated. Ice melts at one temperature.",
      notes:
        "Both are phase transitions. With 256 particles the two kinds look different, but in very " +
        "large flocks the first may be sudden too. Download the tables under Results.",
      minutes: 3,
    },
  ],
};
