/** Every word of the language, for completion and for error messages. */

/** What may stand before a word's dot. */
export type Owner = "agent" | "group" | "population" | "world" | "vector";
/** The calls whose braces hold options. */
export type Declaration = "model" | "param" | "choice" | "prey" | "predator" | "trait" | "metric";

export interface Word {
  readonly name: string;
  readonly signature: string;
  readonly help: string;
  /** For a member. A word with neither this nor `within` stands alone. */
  readonly after?: readonly Owner[];
  /** For an option. */
  readonly within?: readonly Declaration[];
}

function words(place: Pick<Word, "after" | "within">, table: Record<string, string>): Word[] {
  return Object.entries(table).map(([signature, help]) => ({
    name: /\w+/.exec(signature)![0],
    signature,
    help,
    ...place,
  }));
}

export const VOCABULARY: readonly Word[] = [
  ...words({}, {
    "model(options)": "Describes the world. It comes first.",
    "param(default, options)": "A number that becomes a slider. Name it with const.",
    "choice([words], options)": "A parameter that is one of some words, the first by default.",
    "prey(options, (me) => { })": "A kind of prey, and the rule that each follows at every step.",
    "predator(options, (me) => { })":
      "A kind of predator. With no rule, it chases the nearest prey.",
    "trait(first, options)": "In state: a number that children inherit, with mutation.",
    "attack((predator, prey) => condition)": "Whether a strike succeeds. Without it, all do.",
    "metric(name, value, options)": "A number to chart, and for the lab to report.",
    "preset(name, values, help)": "A named set of parameters.",
    "steer(name, vector, help)": "Adds a named term to the velocity, and returns it.",
    "chase(prey)": "Makes a prey this predator's target, and turns towards it.",
    "throttle(share)": "Goes at a share of its speed, from 0 to 1, in this step.",
    "breed()": "Has a child in this step, if its kind has room.",
    "die()": "Leaves the world in this step.",
    "abs(x)": "The size of a number, without its sign.",
    "floor(x)": "Rounds down.",
    "round(x)": "The nearest whole number. A half goes up.",
    "sqrt(x)": "The square root, or 0 of a negative number.",
    "exp(x)": "e to a power, which is kept from -87 to 87.",
    "log(x)": "The natural logarithm. x is kept from 1e-37 to 1e37.",
    "sin(angle)": "The sine of an angle in radians.",
    "cos(angle)": "The cosine of an angle in radians.",
    "atan2(y, x)": "The angle of the vector (x, y), from -PI to PI.",
    "degrees(angle)": "So many degrees, in radians.",
    "clamp(x, low, high)": "x, kept within a range.",
    "min(a, b)": "The least of some numbers.",
    "max(a, b)": "The greatest of some numbers.",
    PI: "Half a turn, in radians.",
    "vector(x, y, z)": "A vector. z is for 3-D, and may be left out.",
    "length(v)": "The length of a vector.",
    "unit(v)": "A vector of length 1 that points the same way. Of no length, it stays so.",
    "limit(v, most)": "A vector, shortened to at most a length.",
    "dot(a, b)": "The dot product.",
    "cross(a, b)": "The cross product: a vector in 3-D, and a number in 2-D.",
    "rotate(v, angle)": "Turns a vector about the vertical, from x towards y.",
    "between(from, to)": "The vector from one position to another, the shortest way.",
    "random(low, high)": "A uniform draw. By default low is 0 and high is 1.",
    "chance(p)": "A condition that holds with probability p.",
    "normal()": "A normal draw, with mean 0 and standard deviation 1.",
    "randomDirection()": "A vector of length 1, any way with equal chance.",
    "randomPosition()": "Anywhere in the world, with equal chance.",
    world: "The world's size and time, and all its agents.",
  }),
  ...words({ after: ["agent"] }, {
    position: "Where it is.",
    velocity: "Its travel in one step.",
    heading: "Its velocity, at length 1.",
    speed: "The length of its velocity.",
    size: "Its radius.",
    offset: "The vector to it from the agent that sees it, the shortest way.",
    distance: "The length of its offset.",
    direction: "Its offset, at length 1.",
    exists: "False if it was picked from an empty group. All else about it is then zero.",
    "is(kind)": "Whether it is of a kind.",
    "neighbours(radius)": "The other prey near a prey, or the other predators near a predator.",
    "prey(radius)": "The prey nearer than a radius. With no radius, all of them.",
    "predators(radius)": "The predators nearer than a radius.",
    "obstacles(radius)": "The obstacles whose centres are nearer than a radius.",
  }),
  ...words({ after: ["group", "population"] }, {
    count: "How many there are.",
    "sum((other) => value)": "Adds up a number, a vector or a condition.",
    "mean((other) => value)": "The mean of a number, a vector or a condition. 0 of nobody.",
    "min((other) => number)": "The least value. 0 of nobody.",
    "max((other) => number)": "The greatest value. 0 of nobody.",
    "where((other) => condition)": "Those for which a condition holds.",
    "of(kind)": "Those of one kind.",
  }),
  ...words({ after: ["group"] }, {
    "least((other) => number)": "The member with the least value.",
    "most((other) => number)": "The member with the greatest value.",
    closest: "The nearest member.",
    "nearest(k)": "The k nearest members, and any that tie with the last.",
    "inView(angle)": "Those within a cone about the heading. The angle is the whole cone.",
  }),
  ...words({ after: ["population"] }, {
    centre: "Their centroid. Of nobody, the middle of the world.",
    initial: "How many start.",
    caught: "How many of these prey were caught in the latest step.",
  }),
  ...words({ after: ["world"] }, {
    width: "Its size along x.",
    height: "Its size along y.",
    depth: "Its size along z, or 0 if it is flat.",
    centre: "Its middle.",
    obstacleRadius: "The radius of every obstacle.",
    step: "The number of this step, from 1.",
    prey: "All prey, as a population.",
    predators: "All predators, as a population.",
  }),
  ...words({ after: ["vector"] }, {
    x: "Its first part.",
    y: "Its second.",
    z: "Its third, in 3-D.",
  }),
  ...words({ within: ["model"] }, {
    title: "What the model is called.",
    summary: "One sentence on it.",
    credit: "Whose it is, and its sources.",
    scene: 'Its look: "grid", "sea", "sky", "meadow" or "particles".',
    dimensions: "2, or 3.",
    width: "The world's size along x. 1000 by default.",
    height: "Along y. By default the width if that is given, or else 700.",
    depth: "Along z, likewise.",
    unit: 'The name of its unit of length. "px" by default.',
    edges: '"wrap" (the default), "walls" that reflect, or a "soft" edge that turns agents back.',
    margin: "The width of a soft edge.",
    edgeTurn: "What a soft edge adds to the velocity at each step.",
    obstacles: "How many obstacles start, at random places. 0 by default.",
    obstacleRadius: "The radius of every obstacle.",
    stepsPerSecond: "How fast a live arena runs it, from 1 to 60. 60 by default.",
  }),
  ...words({ within: ["param", "trait", "metric"] }, {
    min: "The least that it can be.",
    max: "The most that it can be.",
  }),
  ...words({ within: ["param", "choice", "metric"] }, { help: "One line that explains it." }),
  ...words({ within: ["param"] }, {
    unit: "The name of its unit.",
    whole: "true for whole numbers.",
  }),
  ...words({ within: ["trait"] }, {
    mutation: "The standard deviation of a child's difference from its parent.",
  }),
  ...words({ within: ["prey", "predator"] }, {
    count: "How many start: 200 prey, or 1 predator, by default.",
    most: "Births stop at this many. By default four times the count, and at least 16.",
    colour: 'A name such as "blue", or "#rrggbb".',
    size: "Its radius.",
    speed: "Its travel in each step, always the same.",
    minSpeed: "In place of speed: the least that it travels.",
    maxSpeed: "In place of speed: the most that it travels.",
    turn: "The most that it turns in a step, in radians.",
    inertia:
      "The share of its velocity that it adds to its terms: 1 by default, 0 for heading rules.",
    noise: "The standard deviation of a random error in its heading, along each axis.",
    state: "What each remembers, with first values, as in { energy: 10 }.",
    start: "(me) => { } sets me.position, me.velocity or state when it starts.",
  }),
  ...words({ within: ["prey"] }, {
    caught: 'It may "respawn" (the default), "die", or a survivor\'s child may "replace" it.',
  }),
  ...words({ within: ["predator"] }, {
    reach: "It strikes at a prey that is nearer than this.",
    rest: "It coasts for so many steps after a strike. One second's by default.",
    feed: "(me, prey) => { } changes its state after a catch.",
  }),
];
