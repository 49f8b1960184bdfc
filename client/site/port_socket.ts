/** A client's connection to an arena in a worker, over a message port. */
import type { Session } from "../../shared/runtime/session.ts";
import { type Channel, messagesIn } from "../../shared/runtime/transport.ts";
import type { SocketLike } from "../net/reconnecting_socket.ts";

/** Frames, or the end of the connection. */
type ToClient = Uint8Array | { readonly code: number; readonly reason: string };
/** A message, how many bytes have been read, or null for the end of the connection. */
type ToArena = Uint8Array | number | null;

const [CONNECTING, OPEN, CLOSED] = [0, 1, 3];

/** The client's end, which stands in for a WebSocket. */
export class PortSocket implements SocketLike {
  binaryType = "arraybuffer";
  readyState = CONNECTING;
  onopen: SocketLike["onopen"] = null;
  onmessage: SocketLike["onmessage"] = null;
  onclose: SocketLike["onclose"] = null;
  onerror: SocketLike["onerror"] = null;
  readonly #port: MessagePort;

  constructor(port: MessagePort) {
    this.#port = port;
    port.onmessage = ({ data }: MessageEvent<ToClient>) => {
      if (!(data instanceof Uint8Array)) {
        this.close();
        return this.onclose?.(data);
      }
      this.#post(data.length);
      for (const message of messagesIn(data)) this.onmessage?.({ data: message.slice().buffer });
    };
    queueMicrotask(() => {
      if (this.readyState !== CONNECTING) return;
      this.readyState = OPEN;
      this.onopen?.();
    });
  }

  send(bytes: Uint8Array): void {
    // A view would be cloned with its whole buffer.
    this.#post(new Uint8Array(bytes));
  }

  close(): void {
    this.#post(null);
    this.readyState = CLOSED;
    this.#port.close();
  }

  #post(message: ToArena): void {
    if (this.readyState !== CLOSED) this.#port.postMessage(message);
  }
}

/** The arena's end. It counts what is unread, so that a slow page skips frames as on a network. */
export function acceptPort(port: MessagePort, connect: (channel: Channel) => Session): void {
  let open = true;
  const post = (message: ToClient) => open && port.postMessage(message);
  const channel = {
    backlog: 0,
    write(frames: Uint8Array) {
      channel.backlog += frames.length;
      post(frames);
    },
    close(code: number, reason: string) {
      post({ code, reason });
      open = false;
    },
  };
  const session = connect(channel);
  port.onmessage = ({ data }: MessageEvent<ToArena>) => {
    if (typeof data === "number") channel.backlog -= data;
    else if (data === null) {
      open = false;
      port.close();
      session.end();
    } else if (open) session.receive(data);
  };
}
