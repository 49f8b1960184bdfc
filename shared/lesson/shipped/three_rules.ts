import { type Lesson, LESSON_VERSION, type Step } from "../lesson.ts";

const SOURCE = `model({ title: "Three rules", scene: "sky", width: 800, height: 560 });

const alignment = param(1, { help: "Go the way your neighbours go." });
const cohesion = param(1, { help: "Head for the middle of your neighbours." });
const separation = param(1, { help: "Keep off those who are too close." });

prey({ count: 150, speed: 2.5, turn: 0.15, size: 5 }, (me) => {
  const near = me.neighbours(70);
  const close = me.neighbours(18);
  steer("alignment", 0.15 * alignment * near.mean((other) => other.velocity));
  steer("cohesion", 0.006 * cohesion * near.mean((other) => other.offset));
  steer("separation", -0.25 * separation * close.sum((other) => other.direction));
  steer("whim", 0.15 * randomDirection());

  // Write a rule of your own here. To start, take the two slashes off the next line.
  // steer("fear", -0.8 * me.predators(100).sum((falcon) => falcon.direction));
});

metric("neighbours", world.prey.mean((bird) => bird.neighbours(70).count), { min: 0 });
metric("room", world.prey.mean((bird) => bird.neighbours().closest.distance), { min: 0 });
`;

function trial(id: string, params: Record<string, number>, rest: Omit<Step, "type">): Step {
  const measure = ["polarization", "neighbours", "room"];
  return {
    type: "trial",
    id,
    ...rest,
    world: { source: SOURCE, params },
    measure,
    seconds: 30,
    warmUp: 15,
  };
}

function vote(rule: string, notes: string): Step {
  const options = ["They stop going one way", "They spread out", "They crash into each other"];
  return {
    type: "vote",
    id: rule,
    title: `What changes most without ${rule}?`,
    options,
    notes,
    minutes: 2,
  };
}

export const THREE_RULES: Lesson = {
  version: LESSON_VERSION,
  title: "Three rules make a flock",
  summary: "Switch off each rule of a flock in turn, measure what it did, and then write a fourth.",
  language: "en",
  steps: [
    {
      type: "wait",
      title: "Three rules make a flock",
      text: "While you wait: which of these birds is the leader?",
      notes: "Open the projector, and wait until the count matches your class. There is no leader.",
      minutes: 4,
      world: { source: SOURCE },
    },
    {
      type: "card",
      title: "Nobody leads",
      text: "Each bird sees only its neighbours, and follows three rules.\n" +
        "Alignment: go the way they go.\nCohesion: head for their middle.\n" +
        "Separation: keep off the closest.",
      notes:
        "Craig Reynolds found these rules in 1987. Pause the arena and inspect a bird, to show " +
        "each rule as an arrow.",
      minutes: 3,
    },
    trial("all", {}, {
      title: "All three",
      text: "Polarization is 1 if all go one way. Room is the distance to the nearest bird.",
      notes:
        "This is the control, against which the others are compared. Expect a polarization near 1, over 25 neighbours, and 6 to 16 px of room.",
      minutes: 3,
    }),
    vote("alignment", "Show the votes, and ask for a reason."),
    trial("unaligned", { alignment: 0 }, {
      title: "No alignment",
      of: ["all"],
      notes:
        "Expect a polarization under 0.15. The birds still gather, like midges, but go nowhere.",
      minutes: 2,
      prediction: "alignment",
    }),
    vote("cohesion", "Ask whether birds that only align could stay together at all."),
    trial("loose", { cohesion: 0 }, {
      title: "No cohesion",
      of: ["all"],
      notes: "Expect under 20 neighbours, and over 20 px of room. They still go one way: " +
        "the polarization is over 0.9 in nine runs of ten.",
      minutes: 2,
      prediction: "cohesion",
    }),
    vote("separation", "Ask which of the three figures will show it."),
    trial("crowded", { separation: 0 }, {
      title: "No separation",
      of: ["all"],
      notes: "Expect under 5 px of room. The flock seems to shrink, but no bird has gone.",
      minutes: 2,
      prediction: "separation",
    }),
    {
      type: "compare",
      title: "What each rule does",
      of: ["all", "unaligned", "loose", "crowded"],
      notes: "Ask why only one rule was switched off at a time.",
      minutes: 4,
    },
    {
      type: "play",
      title: "Write a fourth rule",
      text: "These birds ignore falcons. Open the editor, and give them a rule of your own.",
      edit: true,
      notes:
        "Each pupil edits a copy on their own device. The file has a rule for fear to start from. " +
        'Others to try: steer("home", 0.002 * between(me.position, world.centre)), or a wind, ' +
        'steer("wind", vector(0.1, 0)). You can type the best into the shared arena, with Edit under Model.',
      minutes: 12,
      world: { source: SOURCE, params: { predators: 2 } },
    },
    {
      type: "write",
      title: "Copy your rule here. What did it do to the flock?",
      notes: "Show a few, and have the class guess the effect before its author tells.",
      minutes: 5,
    },
    {
      type: "eyes",
      title: "Simple rules, and no leader",
      text: "Where else does a pattern come from many who each see only their neighbours?",
      notes:
        "Traffic jams, applause and ant trails are examples. That rules can make a flock does not " +
        "prove that real birds use these ones. Download the tables under Results.",
      minutes: 2,
    },
  ],
};
