/** The birds of birds.flock in flocc: a torus, its k-d tree, and rules that return the new state. */
import { Agent, Environment, KDTree, VERSION } from "../node_modules/flocc/dist/flocc.es.js";

const { rules, birds, steps, checkSteps } = await new Response(Deno.stdin.readable).json();
const { width, height, sight, tooClose, cohesion, separation, alignment } = rules;

function fly(steps) {
  const sky = new Environment({ width, height, torus: true });
  const tick = (bird) => {
    const { x, y, vx, vy } = bird.getData();
    const near = tree.agentsWithinDistance(bird, sight);
    let pullX = 0, pullY = 0;
    for (const neighbour of near) {
      const other = neighbour.getData();
      const dx = other.x - x - width * Math.round((other.x - x) / width);
      const dy = other.y - y - height * Math.round((other.y - y) / height);
      const weight = dx * dx + dy * dy < tooClose * tooClose ? cohesion - separation : cohesion;
      pullX += weight * dx + alignment * other.vx;
      pullY += weight * dy + alignment * other.vy;
    }
    const wishX = vx + pullX / Math.max(1, near.length);
    const wishY = vy + pullY / Math.max(1, near.length);
    const length = Math.sqrt(wishX * wishX + wishY * wishY);
    return { x: x + wishX / length, y: y + wishY / length, vx: wishX / length, vy: wishY / length };
  };
  for (const [x, y, vx, vy] of birds) sky.addAgent(new Agent({ x, y, vx, vy, tick }));
  const tree = new KDTree(sky.getAgents(), 2);
  sky.use(tree);
  for (let step = 0; step < steps; step++) sky.tick({ randomizeOrder: false });
  return sky;
}

const places = fly(checkSteps).getAgents().map((bird) => [bird.get("x"), bird.get("y")]);
fly(steps);
const start = performance.now();
fly(steps);
console.log(JSON.stringify({ milliseconds: performance.now() - start, places, version: VERSION }));
