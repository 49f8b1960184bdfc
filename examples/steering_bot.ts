// Flies a predator at the flock. Start an arena, then: deno run -A examples/steering_bot.ts [URL]
import { connect } from "../client/mod.ts"; // In your own project: "hoik-arena/client".

const address = Deno.args[0] ?? "http://localhost:8080";
const client = await connect(address, { role: "player", name: "Steering bot" });
const { width, height } = client.roster.arena.space;
// In a sandbox it places its own predator. In Chase this is refused, and the game gives it one.
await client.place("predator", width / 2, height / 2);
let score = 0;

client.on("frame", ({ tick, prey, predators }) => {
  if (tick % 3 !== 0 || prey.count === 0) return; // Twenty times a second is plenty.
  const { pieces, players } = client.roster;
  const owned = (id: number) => pieces.get(id)?.owner === client.seat?.id;
  const me = predators.id.subarray(0, predators.count).findIndex(owned);
  if (me < 0) return;

  // Head for where the nearest prey will be, and dash when it is close.
  const gap = (row: number) =>
    Math.hypot(prey.x[row] - predators.x[me], prey.y[row] - predators.y[me]);
  let nearest = 0;
  for (let row = 1; row < prey.count; row++) if (gap(row) < gap(nearest)) nearest = row;
  const dx = prey.x[nearest] + 10 * prey.vx[nearest] - predators.x[me];
  const dy = prey.y[nearest] + 10 * prey.vy[nearest] - predators.y[me];
  client.steer("predator", predators.id[me], dx, dy, 0, gap(nearest) < width / 12);

  const now = players.get(client.seat!.id)!.score;
  if (now > score) console.log(`Caught ${score = now}.`);
});
