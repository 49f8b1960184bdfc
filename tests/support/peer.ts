import { connect } from "node:net";
import { Packr } from "msgpackr/index-no-eval";
import { WebSocket } from "ws";
import { ReferenceDecoder } from "./reference_decoder.ts";
import { until } from "./until.ts";

const packr = new Packr({ useRecords: false });

/** Keeps what a server sent to one client, read as docs/reference/protocol.md says. */
export class Listener {
  /** Control messages that `next` has not taken. */
  inbox = [];
  frames = [];
  /** The most frames that came in one message. */
  mostBundled = 0;
  /** Payload bytes. */
  bytes = 0;
  arena = null;
  #decoder = null;

  /** @param kept How many of the latest frames to keep. */
  constructor(kept = 2000) {
    this.kept = kept;
  }

  get frame() {
    return this.frames.at(-1);
  }

  receive(payload) {
    this.bytes += payload.length;
    const message = packr.unpack(payload);
    if (Array.isArray(message)) {
      const frames = this.#decoder.decode(message);
      this.mostBundled = Math.max(this.mostBundled, frames.length);
      this.frames.push(...frames);
      this.frames.splice(0, this.frames.length - this.kept);
      return frames;
    }
    if (message.type === "welcome" || message.type === "sync") {
      this.#decoder = new ReferenceDecoder(this.arena = message.arena);
    }
    this.inbox.push(message);
    return [];
  }

  all(type) {
    return this.inbox.filter((message) => message.type === type);
  }

  /** Takes the first message of one of these types, when there is one. */
  next(...types) {
    return until(() => {
      const at = this.inbox.findIndex(({ type }) => types.includes(type));
      return at >= 0 && this.inbox.splice(at, 1)[0];
    });
  }
}

/** A client on a real socket that uses nothing of the product. */
export class Peer extends Listener {
  /** The close code and its reason, once there is one. */
  code = null;
  reason = "";
  #seq = 0;

  /** Connects, and says nothing. Other options go to `ws`. */
  static async open({ port }, { arena = "main", kept, ...options } = {}) {
    const peer = new Peer(kept);
    const url = `ws://127.0.0.1:${port}/api/arenas/${arena}/ws`;
    const socket = peer.socket = new WebSocket(url, options);
    socket.on("message", (payload) => peer.receive(payload));
    socket.on("close", (code, reason) => Object.assign(peer, { code, reason: String(reason) }));
    await new Promise((resolve, reject) => socket.on("open", resolve).on("error", reject));
    return peer;
  }

  /** Connects, says hello, and waits for the welcome. */
  static async join(server, hello = {}, options = {}) {
    const peer = await Peer.open(server, options);
    peer.send({ type: "hello", version: 1, role: "spectator", ...hello });
    peer.welcome = await peer.next("welcome");
    return peer;
  }

  static play(server, hello = {}, options = {}) {
    return Peer.join(server, { role: "player", ...hello }, options);
  }

  send(message) {
    this.socket.send(
      message instanceof Uint8Array ? message : Uint8Array.from(packr.pack(message)),
    );
  }

  /** Sends a request under the next `seq`, unless it has one, and waits for the answer. */
  request(message) {
    this.send({ seq: ++this.#seq, ...message });
    return this.next("accepted", "rejected");
  }

  place(kind, x, y) {
    return this.request({ type: "place", kind, x, y });
  }

  closed() {
    return until(() => this.code);
  }

  /** Waits until the stream has moved on by some ticks. */
  async watch(ticks) {
    const { tick } = await until(() => this.frame);
    await until(() => this.frame.tick >= tick + ticks);
  }
}

/** A bare TCP connection to a server, which keeps what it is sent as text. */
export async function dial({ port }, text = "") {
  const socket = connect(port, "127.0.0.1");
  const line = { socket, text: "", ended: false };
  socket.on("data", (bytes) => line.text += bytes.toString("latin1"));
  socket.on("error", () => {}).on("close", () => line.ended = true);
  await new Promise((resolve) => socket.once("connect", resolve));
  if (text !== "") await new Promise((resolve) => socket.write(text, resolve));
  return line;
}

/** The text of a request to open a WebSocket. */
export function upgradeRequest(headers = {}, path = "/api/arenas/main/ws") {
  const all = {
    Host: "arena.test",
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    ...headers,
  };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`;
}

/** Sends a request as it is written, and returns the answer's status and its `reason`, if any. */
export async function exchange(server, request) {
  const line = await dial(server, request);
  await until(() => line.ended || /^HTTP\S+ 101|\}$/.test(line.text));
  line.socket.destroy();
  return [Number(line.text.split(" ")[1]), /"reason":"(\w+)"/.exec(line.text)?.[1]];
}
