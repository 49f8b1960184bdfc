/** The page's pilot and playback, against the real runtime, over a slow link on a manual clock. */
import { Pilot } from "../../client/play/steering/pilot.ts";
import { bodiesOf, nearestImage } from "../../client/render/playback/forecast.ts";
import { Playback } from "../../client/render/playback/playback.ts";
import { Random } from "../../shared/engine/random.ts";
import { Vector } from "../../shared/engine/vector.ts";
import { FrameDecoder } from "../../shared/protocol/frame_decoder.ts";
import { pack, unpack } from "../../shared/protocol/pack.ts";
import { Roster } from "../../shared/protocol/roster.ts";
import { messagesIn } from "../../shared/runtime/transport.ts";
import { host } from "./local_host.ts";

const PICTURE_MS = 1000 / 60;
const PING_MS = 2000;

/**
 * Seats a player with a creature of a kind. Each way takes half of `delay`, give or take half of
 * `jitter`, and keeps its order as TCP does. So a round trip takes `delay` ± `jitter` milliseconds.
 */
export async function delayedPilot({ request, kind, delay = 150, jitter = 50 }) {
  const stage = host({ request });
  const { clock } = stage;
  const random = new Random(request.seed);
  const way = () => {
    let last = 0;
    return (deliver) => {
      const due = clock.now() + delay / 2 + jitter * (random.next() - 0.5);
      last = Math.max(last + 1e-6, due);
      clock.after(last - clock.now(), deliver);
    };
  };
  const [up, down] = [way(), way()];
  const send = (message) => up(() => session.receive(pack(message)));
  const link = {
    roster: null,
    seat: null,
    steer(kind, id, dx, dy, dz = 0, dash = false) {
      rig.sent++;
      send({ type: "steer", kind, id, dx, dy, dz, dash });
    },
  };
  const playback = new Playback();
  const pilot = new Pilot(link, playback);
  let decoder;

  function receive(message) {
    if (message.type === "welcome") {
      Object.assign(link, { roster: new Roster(message), seat: message.player });
      decoder = new FrameDecoder(message.arena);
    } else if (message.type === "update") link.roster.apply(message);
    else if (message.type === "pong") pilot.clock.ping(clock.now() - message.time);
    else if (message.type === "accepted") rig.creature = { kind, id: message.id };
    else if (0 in message) decoder.decode(message, hear);
  }

  function hear(scene) {
    playback.push(scene, link.roster, clock.now());
    pilot.hear(scene.tick, clock.now());
    const state = stateIn(playback.frames.at(-1));
    if (state) rig.truth.push({ ...state, tick: scene.time });
  }

  function stateIn(frame) {
    const bodies = bodiesOf(frame, kind);
    const row = rig.creature ? bodies.rowOf(rig.creature.id) : -1;
    return row < 0 ? null : {
      position: new Vector().set(bodies.x[row], bodies.y[row], bodies.z[row]),
      velocity: new Vector().set(bodies.vx[row], bodies.vy[row], bodies.vz[row]),
      jumped: bodies.jumped[row] === 1 || bodies.alpha[row] < 1,
    };
  }

  const session = stage.arena.connect({
    backlog: 0,
    write: (frames) => down(() => messagesIn(frames).forEach((bytes) => receive(unpack(bytes)))),
    close() {},
  });
  let pingAt = 0;
  const rig = {
    ...{ stage, link, pilot, playback, send, creature: null, sent: 0 },
    /** The creature in each frame that has arrived. */
    truth: [],
    /** The shortest way from one point to another. */
    between: (from, to) => nearestImage(new Vector().copy(to).add(from, -1), playback.periods),
    /** Lets the time of one picture pass, and returns the creature as it is drawn. */
    async draw(wish = null) {
      await stage.pass(PICTURE_MS);
      if (link.seat !== null && clock.now() >= pingAt) {
        pingAt = clock.now() + PING_MS;
        send({ type: "ping", time: clock.now() });
      }
      playback.advance(clock.now());
      pilot.fly(rig.creature, wish, clock.now());
      const state = stateIn(playback.pose);
      return state && { ...state, tick: pilot.shownTick };
    },
    async drawFor(pictures, wish = null) {
      const drawn = [];
      while (pictures-- > 0) drawn.push(await rig.draw(wish));
      return drawn;
    },
    /** Places a predator in the middle or adopts a prey, and waits until it is drawn. */
    async getCreature() {
      const { width, height } = link.roster.arena.space;
      for (rig.creature = null; rig.creature === null; await rig.drawFor(40)) {
        const [x, y] = [width, height].map((side) => side * (0.3 + 0.4 * random.next()));
        const wanted = kind === "prey" ? { type: "adopt" } : { type: "place", kind, x, y };
        send({ ...wanted, seq: ++seq });
      }
      await rig.drawFor(60);
    },
  };
  let seq = 0;
  send({ type: "hello", version: 1, role: "player" });
  await rig.drawFor(40);
  await rig.getCreature();
  return rig;
}

/**
 * Flies for some seconds as a person might: every 0.3 to 0.9 s a new direction, towards a prey or
 * at random by turns, with a dash at every fifth. Lengths are in milliseconds of the creature's flight.
 *
 * @returns For each picture, how far the creature was drawn from where the arena then had it at that
 *   tick (`errors`), and from where the arena had it a playback's delay earlier, which is what a
 *   page without prediction draws (`unpredicted`). `moves` is how far it went from one picture to the
 *   next, in ticks of flight. The second around a teleport or a capture is left out.
 */
export async function measureCorrections({ seconds, ...options }) {
  const rig = await delayedPilot(options);
  const { link, pilot, playback, truth, between } = rig;
  const { handling, stepsPerSecond } = link.roster.arena;
  const pace = (handling[options.kind].speed * stepsPerSecond) / 60;
  const random = new Random(options.request.seed + 1);
  const pictures = [];
  for (let turn = 0; pictures.length < 60 * seconds; turn++) {
    let now = await rig.draw(pictures.at(-1)?.wish);
    const fresh = now === null || turn === 0;
    if (now === null) await rig.getCreature();
    now ??= await rig.draw();
    if (now === null) continue;
    const { count, x, y, z } = playback.pose.prey;
    const row = Math.floor(count * random.next());
    const wish = between(now.position, new Vector().set(x[row], y[row], z[row]));
    if (turn % 2 === 1 || !wish.normalise()) wish.setAngle(2 * Math.PI * random.next());
    if (turn % 5 === 4) pilot.dash();
    for (let left = 18 + 36 * random.next(); left > 0; left--) {
      const drawn = await rig.draw(wish);
      if (drawn) pictures.push({ ...drawn, wish, fresh, played: playback.pose.tick });
    }
  }
  await rig.drawFor(40, pictures.at(-1).wish);

  const truthAt = (tick) => {
    const next = truth.findIndex((state) => state.tick >= tick);
    const [a, b] = [truth[next - 1], truth[next]];
    if (!a || !b) return null;
    return between(a.position, b.position).scale((tick - a.tick) / (b.tick - a.tick))
      .add(a.position);
  };
  const jumps = truth.filter(({ jumped }) => jumped).map(({ tick }) => tick);
  const result = { errors: [], unpredicted: [], moves: [] };
  pictures.forEach(({ tick, played, position, fresh }, index) => {
    if (jumps.some((jump) => Math.abs(jump - tick) < 30)) return;
    const last = pictures[index - 1];
    if (last && tick - last.tick < 1.5) {
      result.moves.push(between(last.position, position).length / pace);
    }
    const [due, old] = [truthAt(tick), truthAt(played)];
    // While a creature is first taken up, it is still on its way from playback to the prediction.
    if (fresh || !due || !old) return;
    result.errors.push((PICTURE_MS * between(position, due).length) / pace);
    result.unpredicted.push((PICTURE_MS * between(old, due).length) / pace);
  });
  return result;
}
