// Drops hoiks in the flock's way. Start an arena, then: deno run -A examples/bot.ts [URL]
import { connect } from "../client/mod.ts"; // In your own project: "hoik-arena/client".

const address = Deno.args[0] ?? "http://localhost:8080";
const client = await connect(address, { role: "player", name: "Ambush bot" });
let nextTurn = 0;

client.on("frame", async ({ tick, prey }) => {
  if (Date.now() < nextTurn || prey.count === 0) return;
  // A hoik takes a second to hatch, so aim where some prey will be by then.
  const row = Math.floor(Math.random() * prey.count);
  const wait = client.roster.arena.limits.hatch;
  const x = prey.x[row] + prey.vx[row] * wait;
  const y = prey.y[row] + prey.vy[row] * wait;
  if (!client.preview("predator", x, y)?.ok) return;

  nextTurn = Date.now() + 5000;
  const answer = await client.place("predator", x, y);
  console.log(
    answer.type === "accepted" ? `Placed hoik ${answer.id} at tick ${tick}.` : answer.message,
  );
});
