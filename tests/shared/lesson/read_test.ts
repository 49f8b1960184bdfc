import assert from "node:assert/strict";
import { writeLesson } from "../../../shared/lesson/lesson.ts";
import { readLesson } from "../../../shared/lesson/read.ts";
import { SHIPPED_LESSONS } from "../../../shared/lesson/shipped/mod.ts";

const FIXTURE = Deno.readTextFileSync(new URL("../../fixtures/lesson_1.json", import.meta.url));
const withSteps = (...steps) => JSON.stringify({ steps }, null, 1);
const world = { model: "vicsek" };

Deno.test("a lesson of version 1 opens whole, and so does the docs' example", () => {
  assert.deepEqual(readLesson(FIXTURE), JSON.parse(FIXTURE));
  const page = Deno.readTextFileSync(
    new URL("../../../docs/reference/lessons.md", import.meta.url),
  );
  assert.equal(readLesson(/```json\n([^]*?)```/.exec(page)[1]).steps.length, 4);
});

Deno.test("the shipped lessons are valid files, of 45 minutes each", () => {
  for (const lesson of SHIPPED_LESSONS.values()) {
    const read = readLesson(writeLesson(lesson));
    const plain = ({ world, ...step }) => [step, world?.source, world?.preset, world?.params];
    assert.deepEqual(read.steps.map(plain), lesson.steps.map(plain));
    assert.equal(lesson.steps.reduce((sum, { minutes }) => sum + minutes, 0), 45);
  }
});

Deno.test("a lesson as people type and save it is the same lesson", () => {
  const clean = readLesson(withSteps(
    {
      type: "vote",
      id: "my guess",
      title: "Wie viele? 多少",
      text: "One\nTwo",
      options: ["1", "2"],
    },
    {
      type: "trial",
      world,
      measure: ["polarization"],
      warmUp: 5,
      minutes: 1.5,
      prediction: "my guess",
    },
  ));
  const typed = `// For Monday
    { "Steps": [
      { "Type": "Vote", "ID": "my guess", "title": " Wie viele?  多少", "text": ["One", "Two"], "options": [1, 2,], },
      { "type": "TRIAL", "World": { "Model": "Vicsek" }, "measure": "Polarization", "warm-up": "5",
        "minutes": "1,5", "notes": "", "prediction": "My_Guess" },
    ] }`.replaceAll("\n", "\r\n");
  const utf16 = new Uint8Array(Uint16Array.from(`\uFEFF${typed}`, (c) => c.charCodeAt(0)).buffer);
  for (const file of [typed, new TextEncoder().encode(`\uFEFF${typed}`), utf16]) {
    assert.deepEqual(readLesson(file), clean);
  }
});

Deno.test("a mistake is named with its line", () => {
  const vote = { type: "vote", id: "a", title: "?", options: ["x", "y"] };
  const curve = { type: "curve", world, vary: "noise", measure: "polarization" };
  for (
    const [file, message] of [
      ["{}", /needs "steps"/],
      [withSteps(), /list of 1 to 100/],
      [withSteps({ title: "x" }), /no "type"/],
      [withSteps({ type: "vot" }), /Did you mean "vote"/],
      [withSteps({ type: "card", options: ["x"] }), /Unknown field "options"/],
      [withSteps({ ...vote, options: ["x"] }), /list of 2 to 8/],
      [withSteps({ ...vote, options: ["x", " "] }), /empty/],
      [withSteps({ type: "write" }), /needs "title"/],
      [withSteps(vote, { ...vote, id: "A" }), /earlier step has the id/],
      [withSteps({ type: "trial", measure: "x" }), /needs a "world"/],
      [withSteps({ type: "trial", world }), /either "measure" or "game"/],
      [withSteps({ type: "trial", world, game: "teams" }), /Unknown game/],
      [withSteps({ type: "trial", world, measure: "polarisation" }), /Did you mean "polarization"/],
      [withSteps({ type: "card", world: { ...world, params: { noise: 9 } } }), /"noise" to 9/],
      [
        withSteps({ type: "card", world: { model: "couzin", params: { prey: 20000 } } }),
        /too dense/,
      ],
      [withSteps({ type: "card", world: { source: "prey(" } }), /In "source" at 1:6/],
      [withSteps(vote, { type: "compare", of: "a" }), /No earlier trial/],
      [withSteps({ type: "play", world, edit: true }), /must be a model file/],
      [withSteps({ ...curve, to: 7 }), /"noise" to 7/],
      [withSteps({ ...curve, vary: "prey", seconds: 3600 }), /too long on a phone/],
      [withSteps({ type: "card", text: "x".repeat(2001) }), /2000 characters/],
      ['{"language": "German", "steps": [{"type": "card"}]}', /language tag/],
      ['{"version": 2, "chapters": []}', /newer Hoik Arena/],
    ]
  ) {
    assert.throws(() => readLesson(file), (error) => {
      assert.match(error.message, /^Line \d+, column \d+: /);
      assert.match(error.message, message);
      return true;
    });
  }
  assert.throws(() => readLesson(" ".repeat(300_000)), /256 KiB/);
});
