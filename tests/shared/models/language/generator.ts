/** Writes model files at random, which are well typed and use the whole language. */
import { Random } from "../../../../shared/engine/random.ts";

const NUMBERS = ["0", "1", "2", "0.5", "0.01", "3.7", "25", "60", "1e-30", "1e30", "1e39", "PI"];

export function generateModel(seed) {
  const random = new Random(seed);
  const below = (count) => Math.floor(random.next() * count);
  const any = (...choices) => choices[below(choices.length)];
  const maybe = (text) => below(2) ? text : "";
  const solid = below(3) === 0;
  const kinds = { prey: any(["a"], ["a", "b"]), predators: any(["p"], ["p", "q"]) };
  let names = 0;

  /** A scope has its agents, its variables, and whether a search may start in it. */
  const inside = (scope, layer, seen) => {
    const name = `o${names++}`;
    const agent = { name, layer, seen };
    return [
      name,
      seen ? { ...scope, agents: [...scope.agents, agent], from: undefined } : {
        agents: [agent],
        variables: [],
        from: agent,
      },
    ];
  };
  const over = (scope, [text, layer, seen], method, make, depth) => {
    const [name, inner] = inside(scope, layer, seen);
    return `${text}.${method}((${name}) => ${make(inner, depth - 1)})`;
  };

  function group(scope, depth, layer = any("prey", "prey", "prey", "predators", "obstacles")) {
    const radius = any("", "30", "r", "2 * r", "400", number(scope, depth - 1));
    let text = `${scope.from.name}.${layer}(${radius})`;
    if (below(6) === 0 && !scope.from.seen) {
      text = `(${truth(scope, 0)} ? ${text} : ${scope.from.name}.${layer}(45))`;
    }
    if (below(4) === 0) text += `.inView(${any("2", "7", number(scope, 0))})`;
    if (below(4) === 0) text = over(scope, [text, layer, true], "where", truth, Math.min(depth, 2));
    if (below(5) === 0 && layer !== "obstacles") text += `.of(${any(...kinds[layer])})`;
    if (below(4) === 0) text += `.nearest(${any("0", "1", "3", "k", "40")})`;
    return [text, layer, true];
  }

  function many(scope, depth) {
    if (scope.from && below(6) > 0) return group(scope, depth);
    const layer = any("prey", "predators");
    return [any(`world.${layer}`, ...kinds[layer]), layer, false];
  }

  function agent(scope, depth, layer) {
    if (!scope.from || (layer === undefined && (depth <= 0 || below(4) > 0))) {
      return any(...scope.agents);
    }
    const among = group(scope, depth - 1, layer);
    const picked = over(scope, among, any("least", "most"), number, depth);
    return { name: any(`${among[0]}.closest`, picked), layer: among[1], seen: true };
  }

  function number(scope, depth) {
    const [n, v] = [() => number(scope, depth - 1), () => vector(scope, depth - 1)];
    const field = () => {
      const { name, layer, seen } = agent(scope, depth);
      const state = layer === "obstacles" ? [] : ["energy", "gene"];
      return `${name}.${any("speed", "size", ...state, ...seen ? ["distance"] : [])}`;
    };
    const leaves = [
      () => any(...NUMBERS),
      () => any("r", "w", "world.step", "world.width", "random()", "normal()", ...scope.variables),
      field,
    ];
    return depth <= 0 ? any(...leaves)() : any(
      ...leaves,
      () => `(${n()} ${any("+", "-", "*", "/", "%", "**")} ${n()})`,
      () => `(-${n()})`,
      () => `${any("abs", "floor", "round", "sqrt", "exp", "log", "sin", "cos")}(${n()})`,
      () => `${any("min", "max", "atan2", "random")}(${n()}, ${n()})`,
      () => any(`length(${v()})`, `dot(${v()}, ${v()})`, `${v()}.${any("x", "y")}`),
      () => `(${truth(scope, depth - 1)} ? ${n()} : ${n()})`,
      () => `${many(scope, depth)[0]}.count`,
      () => over(scope, many(scope, depth), any("sum", "mean", "min", "max"), number, depth),
      () => {
        const from = agent(scope, depth);
        return scope.from ? `${group({ ...scope, from }, 0)[0]}.count` : "a.caught";
      },
    )();
  }

  function vector(scope, depth) {
    const [n, v] = [() => number(scope, depth - 1), () => vector(scope, depth - 1)];
    const field = () => {
      const { name, layer, seen } = agent(scope, depth);
      const own = [
        ...layer === "obstacles" ? [] : ["home"],
        ...seen ? ["offset", "direction"] : [],
      ];
      return `${name}.${any("position", "velocity", "heading", ...own)}`;
    };
    const sum = () => over(scope, many(scope, depth), any("sum", "mean"), vector, depth);
    return depth <= 0 ? any(field, field, () => "randomDirection()")() : any(
      field,
      sum,
      sum,
      () => `(${v()} ${any("+", "-")} ${v()})`,
      () => `(${v()} ${any("*", "/")} ${n()})`,
      () => any(`unit(${v()})`, `limit(${v()}, ${n()})`, `rotate(${v()}, ${n()})`),
      () => any(`vector(${n()}, ${n()})`, `between(${v()}, ${v()})`, "world.prey.centre"),
      () => solid ? `cross(${v()}, ${v()})` : "randomPosition()",
      () => `(${truth(scope, depth - 1)} ? ${v()} : ${v()})`,
    )();
  }

  function truth(scope, depth) {
    const [n, t] = [() => number(scope, depth - 1), () => truth(scope, depth - 1)];
    const leaves = [
      () => `(${n()} ${any("<", "<=", ">", ">=", "==", "!=")} ${n()})`,
      () =>
        any("chance(0.4)", '(mood == "calm")', "(w > 0.5)", `${agent(scope, depth).name}.exists`),
    ];
    if (depth <= 0) return any(...leaves)();
    return any(...leaves, () => `(${t()} ${any("&&", "||")} ${t()})`, () => `!${t()}`)();
  }

  function statement(scope, depth) {
    const hunts = scope.from.layer === "predators";
    const steer = () => `steer("${any("one", "two")}", ${vector(scope, 3)});`;
    return any(
      steer,
      steer,
      () => `me.${any("energy", "gene")} ${any("=", "+=")} ${number(scope, 2)};`,
      () => any(`me.home = ${vector(scope, 2)};`, `x = ${number(scope, 2)};`),
      () => `throttle(${number(scope, 1)});`,
      () => `if (chance(0.05)) ${any("breed", "die")}();`,
      () => hunts ? `chase(${agent(scope, 2, "prey").name});` : steer(),
      () => `if (${truth(scope, 1)}) return;`,
      () =>
        depth <= 0 ? steer() : `if (${truth(scope, 2)}) { ${statement(scope, depth - 1)} }` +
          maybe(` else { ${statement(scope, depth - 1)} }`),
    )();
  }

  const scopeOf = (layer, ...others) => {
    const me = { name: "me", layer };
    return { agents: [me, ...others], variables: [], from: me };
  };
  const victim = { name: "it", layer: "prey", seen: true };

  function kind(layer, name) {
    const scope = scopeOf(layer);
    const hunts = layer === "predators";
    const options = [
      `count: ${hunts ? any(0, 1, 5) : any(1, 7, 30, 50)}, most: ${hunts ? 8 : 60}`,
      any("speed: 6", "maxSpeed: 9", "minSpeed: 2, maxSpeed: 20 * w"),
      maybe("turn: w"),
      maybe(`inertia: ${any(0, 0.5)}`),
      maybe("noise: 0.1"),
      "state: { energy: 1, gene: trait(0.5, { max: 80, mutation: 5 }), home: vector(1, 2) }",
      below(3) ? "" : `start: (me) => { me.${any("position", "velocity")} = ${vector(scope, 1)}; }`,
      hunts ? "reach: 40, rest: 1" : `caught: "${any("respawn", "die", "replace")}"`,
      hunts && maybe(`feed: (me, it) => { me.energy += ${number(scopeOf(layer, victim), 1)}; }`),
    ].filter(Boolean).join(", ");
    const body = Array.from(
      { length: 1 + below(3) },
      () => statement({ ...scope, variables: ["x"] }, 2),
    );
    const rule = `, (me) => {\n  let x = 1;\n  ${body.join("\n  ")}\n}`;
    return `const ${name} = ${hunts ? "predator" : "prey"}({ ${options} }${below(8) ? rule : ""});`;
  }

  const world = { agents: [], variables: [] };
  return [
    `model({ dimensions: ${solid ? 3 : 2}, width: ${any(90, 300, 1000)}, height: ${
      any(70, 310)
    }, ` +
    `edges: "${any("wrap", "wrap", "walls", "soft")}", obstacles: ${any(0, 2, 9)} });`,
    `const r = param(${any(5, 20, 44)}), w = param(${any(0.2, 0.9)}), k = param(5);`,
    `const mood = choice(${any('["calm", "wild"]', '["wild", "calm"]')});`,
    ...Object.entries(kinds).flatMap(([layer, names]) => names.map((name) => kind(layer, name))),
    maybe(`attack((me, it) => ${truth(scopeOf("predators", victim), 2)});`),
    `metric("m", ${over(world, many(world, 0), any("sum", "mean", "max"), number, 3)});`,
  ].join("\n");
}
