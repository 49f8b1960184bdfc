import assert from "node:assert/strict";
import { host } from "../../support/local_host.ts";
import { smallStadium } from "../../support/stadium.ts";

const place = (client) => client.all("queued").at(-1)?.place;
const resumeOf = (client) => client.all("queued")[0].resume;
const seatOf = (client) => client.seat ?? client.all("joined")[0]?.player;

/** An arena of one seat, its player, and three who wait. */
async function queued() {
  const tiny = { prey: 5, width: 600, height: 600 };
  const stage = host({ request: smallStadium({ players: 1, mode: "sandbox" }, tiny) });
  const clients = [];
  for (let n = 0; n < 4; n++) clients.push(await stage.connect());
  return {
    ...stage,
    clients,
    again: (client) => stage.connect({ resume: resumeOf(client) }),
    async command(command) {
      const done = stage.arena.running.command(command);
      await stage.pass(20);
      await stage.answered(done);
    },
    async seconds(count) {
      while (count-- > 0) await stage.pass(1000);
    },
  };
}

Deno.test("a place in the queue outlasts its connection by a minute", async () => {
  const { clients: [, first, second, third], again, seconds } = await queued();
  first.session.end();
  second.session.end();
  await seconds(58);
  const back = await again(second);
  assert.deepEqual([place(back), place(third)], [2, 3]);
  await seconds(4);
  assert.deepEqual([place(back), place(third), place(await again(first))], [1, 2, 3]);
});

Deno.test("a free seat passes over one who is away, and they stay first", async () => {
  const { clients: [, first, second, third], again, seconds, command } = await queued();
  first.session.end();
  await command({ type: "configure", settings: { players: 2 } });
  await seconds(3);
  assert.ok(seatOf(second));
  assert.deepEqual([place(await again(first)), place(third)], [1, 2]);
});

Deno.test("nobody loses a seat to a queue in which all are away", async () => {
  const { clients, seconds, arena, connect } = await queued();
  await connect({ role: "spectator" });
  for (const client of clients) client.session.end();
  await seconds(25);
  assert.ok(arena.running.mirror.roster.players.has(clients[0].seat.id));
});

Deno.test("the queue keeps its order through a reset, whoever is back first", async () => {
  const { clients: [seated, ...waiting], again, connect, answered, arena, pass } = await queued();
  const reset = arena.reset(await answered(arena.running.ask({ type: "origin" })));
  await pass(0);
  await answered(reset);
  const [newcomer, back] = [await connect(), []];
  for (const client of waiting.toReversed()) back.push(await again(client));
  assert.deepEqual([newcomer, ...back].map(place), [4, 3, 2, 1]);
  assert.equal((await connect({ resume: seated.seat.resume })).seat.id, seated.seat.id);
});

Deno.test("one person's connections share one place, and get one seat", async () => {
  const { clients: [, first, second, third], again, seconds, command } = await queued();
  const [tab, closed] = [await again(first), await again(first)];
  closed.session.end();
  await seconds(62);
  assert.deepEqual([first, tab, second, third].map(place), [1, 1, 2, 3]);
  await command({ type: "configure", settings: { players: 3 } });
  await seconds(4);
  assert.deepEqual([first.closed[1], tab.closed], ["replaced", null]);
  assert.equal(seatOf(tab).resume, resumeOf(first));
  assert.deepEqual([seatOf(second).id, place(third)], [3, 1]);
});

Deno.test("in the queue a kick costs the place, and a ban ends the wait", async () => {
  for (const ban of [false, true]) {
    const { clients: [seated, , , third], connect, seconds, command } = await queued();
    const { id: player, resume } = seated.seat;
    seated.session.end();
    await seconds(24);
    const [former, last] = [await connect({ resume }), await connect()];
    assert.deepEqual([third, former, last].map(place), [2, 3, 4]);
    await command({ type: "expel", player, ban });
    await seconds(3);
    assert.equal(place(last), 3);
    if (ban) assert.equal(former.all("error")[0].reason, "banned");
    else assert.equal(place(former), 4);
  }
});

Deno.test("closing the door ends the wait of newcomers, and not of those who have played", async () => {
  const { clients: [seated, , ...newcomers], connect, seconds, command } = await queued();
  seated.session.end();
  await seconds(24);
  const former = await connect({ resume: seated.seat.resume });
  await command({ type: "configure", settings: { doorClosed: true } });
  await seconds(3);
  for (const client of newcomers) assert.equal(client.all("error")[0].reason, "door_closed");
  assert.deepEqual([place(former), former.all("error")], [1, []]);
});
