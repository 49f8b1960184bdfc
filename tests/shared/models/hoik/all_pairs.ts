/**
 * The hoik model written out as its description reads: objects, and every pair tested. It shares
 * nothing with the engine but the random generator, and serves as an oracle and as a baseline.
 */
import { Random } from "../../../../shared/engine/random.ts";

export function allPairsWorld(p, seed) {
  const random = new Random(seed);
  const uniform = (low, high) => random.between(low, high);
  const agent = (x, y) => ({
    x,
    y,
    vx: uniform(-1, 1),
    vy: uniform(-1, 1),
    size: p.minSize,
  });
  const anywhere = () => agent(uniform(0, p.width), uniform(0, p.height));
  const world = {
    prey: Array.from({ length: p.prey }, anywhere),
    hoiks: Array.from({ length: p.predators }, anywhere),
    obstacles: Array.from({ length: p.obstacles }, () => ({
      x: uniform(p.margin, p.width - p.margin),
      y: uniform(p.margin, p.height - p.margin),
      vx: 0,
      vy: 0,
      size: p.obstacleRadius,
    })),
    captures: 0,
    step,
  };

  function avoid(a, threats, range, weight, teleports) {
    let count = 0;
    for (const threat of threats) {
      const dx = threat.x - a.x, dy = threat.y - a.y;
      const d = Math.sqrt(dx * dx + dy * dy);
      if (d > 0 && d < range) {
        a.vx -= weight * dx / d;
        a.vy -= weight * dy / d;
      }
      if (teleports && d < threat.size) {
        a.x = uniform(0, p.width);
        a.y = uniform(0, p.height);
        count++;
      }
    }
    return count;
  }

  function move(a, speed) {
    const length = Math.sqrt(a.vx * a.vx + a.vy * a.vy);
    if (length > 0) {
      a.vx = speed * a.vx / length;
      a.vy = speed * a.vy / length;
    }
    a.x += a.vx;
    a.y += a.vy;
    if (a.x < p.margin) a.vx += p.edgeTurn;
    if (a.x > p.width - p.margin) a.vx -= p.edgeTurn;
    if (a.y < p.margin) a.vy += p.edgeTurn;
    if (a.y > p.height - p.margin) a.vy -= p.edgeTurn;
  }

  function stepPrey(a) {
    const seeing = p.preyVision * p.preyVision,
      crowding = p.separationRange * p.separationRange;
    let n = 0, x = 0, y = 0, vx = 0, vy = 0, sx = 0, sy = 0;
    for (const b of world.prey) {
      if (b === a) continue;
      const dx = b.x - a.x, dy = b.y - a.y;
      const square = dx * dx + dy * dy;
      if (square < seeing) {
        n++;
        x += b.x;
        y += b.y;
        vx += b.vx;
        vy += b.vy;
      }
      if (square < crowding) {
        sx -= dx;
        sy -= dy;
      }
    }
    const cx = n > 0 ? (x / n - a.x) / 100 : 0,
      cy = n > 0 ? (y / n - a.y) / 100 : 0;
    const ax = n > 1 ? (vx / (n - 1) - a.vx) / 8 : 0,
      ay = n > 1 ? (vy / (n - 1) - a.vy) / 8 : 0;
    a.vx += p.cohesion * cx + p.separation * sx + p.alignment * ax;
    a.vy += p.cohesion * cy + p.separation * sy + p.alignment * ay;
    world.captures += avoid(
      a,
      world.hoiks,
      p.preyVision,
      p.avoidance,
      p.predation === "respawn",
    );
    avoid(a, world.obstacles, p.preyVision, p.avoidance, true);
    move(a, p.preySpeed);
  }

  function stepHoik(h) {
    const distance = (b) => Math.sqrt((b.x - h.x) * (b.x - h.x) + (b.y - h.y) * (b.y - h.y));
    for (let i = 0; i < world.prey.length; i++) {
      if (!(distance(world.prey[i]) < h.size + p.reachBonus)) continue;
      if (p.predation === "atomic") {
        if (world.prey.length <= p.minPrey) break;
        world.prey.splice(i--, 1);
        world.captures++;
      }
      h.size = Math.min(p.maxSize, h.size + p.growth);
    }
    h.size = Math.max(p.minSize, h.size - p.shrinkRate);
    let least = p.predatorVision,
      px = 0,
      py = 0,
      sx = 0,
      sy = 0,
      vx = 0,
      vy = 0;
    for (const b of world.prey) {
      const d = distance(b);
      vx += b.vx;
      vy += b.vy;
      if (d >= least) continue;
      least = d;
      px = d > 0 ? (b.x - h.x) / d : 0;
      py = d > 0 ? (b.y - h.y) / d : 0;
    }
    for (const b of world.hoiks) {
      if (b === h || distance(b) >= p.predatorSeparationRange) continue;
      sx -= b.x - h.x;
      sy -= b.y - h.y;
    }
    const n = world.prey.length;
    const ax = n > 1 ? (vx / (n - 1) - h.vx) / 8 : 0,
      ay = n > 1 ? (vy / (n - 1) - h.vy) / 8 : 0;
    h.vx += p.pursuit * px + p.predatorSeparation * sx +
      p.predatorAlignment * ax;
    h.vy += p.pursuit * py + p.predatorSeparation * sy +
      p.predatorAlignment * ay;
    avoid(h, world.obstacles, p.predatorVision, p.predatorAvoidance, true);
    move(h, h.size > p.slowSize ? p.slowSpeed : p.fastSpeed);
  }

  function step() {
    for (const a of world.prey) stepPrey(a);
    for (const h of world.hoiks) stepHoik(h);
    const child = (parent) => agent(parent.x + uniform(-1, 1), parent.y + uniform(-1, 1));
    const { hoiks, prey } = world;
    for (const h of [...hoiks]) {
      if (
        hoiks.length < p.maxPredators && h.size > p.slowSize &&
        random.next() < p.birthChance
      ) {
        hoiks.push(child(h));
      }
      if (hoiks.length <= p.minPredators) continue;
      if (
        (h.size < p.starveSize && random.next() < p.starveChance) ||
        random.next() < p.deathChance
      ) {
        hoiks.splice(hoiks.indexOf(h), 1);
      }
    }
    if (p.predation !== "atomic") return;
    const chance = p.preyBirthChance * (1 - prey.length / p.preyCapacity);
    for (const a of [...prey]) {
      if (prey.length < p.preyCapacity && random.next() < chance) {
        prey.push(child(a));
      }
    }
  }

  return world;
}
