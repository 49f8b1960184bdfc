import { type Lesson, LESSON_VERSION, type Step } from "../lesson.ts";

function trial(id: string, preset: string, rest: Omit<Step, "type">): Step {
  const world = { model: "confusion", preset, params: { predators: 12 } };
  return {
    type: "trial",
    id,
    ...rest,
    world,
    measure: ["flockerRisk", "lonerRisk"],
    seconds: 80,
    warmUp: 10,
  };
}

export const WHY_FLOCK: Lesson = {
  version: LESSON_VERSION,
  title: "Why do animals flock?",
  summary:
    "Flockers and loners share a sea. Predict who is caught, test it, and be a fish yourself.",
  language: "en",
  steps: [
    {
      type: "wait",
      title: "Why do animals flock?",
      text: "While you wait, tap the sea to add a shark.",
      notes:
        "Open the projector, and wait until the count matches your class. Anyone who comes late " +
        "lands on the step that you are at.",
      minutes: 4,
      world: { model: "confusion", preset: "unconfused" },
    },
    {
      type: "card",
      title: "Two kinds of fish",
      text:
        "Yellow flockers swim with their own kind. Blue loners do not.\nIn all else they are alike. " +
        "Each shark chases the nearest fish.",
      notes:
        "Ask for animals that live in groups, and for what that costs them: shared food, disease, " +
        "and being easy to see. A caught fish is replaced, so the two kinds stay equal in number.",
      minutes: 3,
    },
    {
      type: "vote",
      id: "who",
      title: "Who will be caught more often?",
      options: ["Flockers", "Loners", "Both alike"],
      notes:
        "Show the votes, and ask one pupil from each side for a reason. Do not say who is right.",
      minutes: 3,
    },
    trial("plain", "unconfused", {
      title: "Every strike succeeds",
      text: "Watch one shark. Which fish does it end up with?",
      notes:
        "Expect flockers to be caught a quarter to three fifths as often as loners. Loners are spread " +
        "everywhere, so the nearest fish to a shark is usually one of them. The dots show how much " +
        "ten seconds differ from the next ten by chance.",
      minutes: 4,
      prediction: "who",
    }),
    {
      type: "vote",
      id: "confused",
      title:
        "Now a crowd confuses a shark, and it often misses. What happens to the flockers' advantage?",
      options: ["It grows", "It shrinks", "It stays the same"],
      notes: "To show confusion, throw a pupil one ball of paper, and then five at once.",
      minutes: 2,
    },
    trial("confusing", "confused", {
      title: "Crowds confuse",
      text: "A strike at one fish among ten succeeds one time in ten.",
      notes:
        "Expect flockers to be caught a tenth to a third as often as loners. Loners gain too, since " +
        "sharks waste time on misses.",
      minutes: 3,
      prediction: "confused",
    }),
    {
      type: "card",
      title: "Your turn: be a fish",
      text: "Hold and drag to steer. You score for as long as you steer and are not caught.\n" +
        "Where is the safest place to be?",
      notes: "The round starts a few seconds after you press Next.",
      minutes: 1,
    },
    {
      type: "trial",
      id: "survive",
      title: "Survive",
      game: "survive",
      seconds: 90,
      notes:
        "This result is your class's own, and one round may not settle it. The chart gives catches " +
        "for each minute spent in each place. If its lines overlap, say so: that is a lesson too. " +
        "Run again gives a second round.",
      minutes: 6,
      world: { model: "confusion", preset: "confused" },
    },
    {
      type: "write",
      title: "What did you do to stay alive, and did it work?",
      notes: "Read the answers here, and show two or three. They appear without names.",
      minutes: 5,
    },
    {
      type: "vote",
      id: "gulp",
      title: "A whale takes a whole mouthful at once. Who will be caught more often now?",
      options: ["Flockers", "Loners", "Both alike"],
      minutes: 2,
    },
    trial("gulping", "gulp", {
      title: "A mouthful at once",
      text: "The hunter takes every fish near the one that it catches.",
      notes:
        "Expect the order to turn round: flockers are caught more often than loners, usually 1.1 to 1.8 times. Humpback " +
        "whales and fishing nets make use of just this.",
      minutes: 3,
      prediction: "gulp",
    }),
    {
      type: "compare",
      title: "The same fish, three hunters",
      of: ["plain", "confusing", "gulping"],
      prediction: "who",
      notes:
        "Ask what was kept the same, and what was changed. Then ask whether the first vote has " +
        "one right answer.",
      minutes: 3,
    },
    {
      type: "write",
      title: "When does it pay to flock? Use a figure from a trial.",
      of: ["plain", "confusing", "gulping"],
      notes:
        "A good answer names the kind of hunter, and compares flockers with loners in one trial.",
      minutes: 4,
    },
    {
      type: "eyes",
      title: "Flocking pays against some hunters, and costs against others",
      text: "This was a model. What did it leave out that real fish have to deal with?",
      notes:
        "It leaves out food, disease, and that a school is seen from farther off. Pupils can save " +
        "their summaries now. Download the tables under Results before you end the lesson.",
      minutes: 2,
    },
  ],
};
