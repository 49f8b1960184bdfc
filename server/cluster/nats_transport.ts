/**
 * The NATS client's own transport, with two faults mended. It checks a server that it dials by IP
 * address as if it were called "localhost". And between the steps of connecting it leaves its socket
 * without a listener for errors, so that a reset or a refused certificate ends the process.
 */
import { once } from "node:events";
import { createConnection, type Socket } from "node:net";
import { connect as connectTls, type TLSSocket } from "node:tls";
import {
  type ConnectionOptions,
  type NatsConnection,
  NatsConnectionImpl,
  type ServerInfo,
  setTransportFactory,
} from "@nats-io/transport-node";
import { nodeResolveHost, NodeTransport } from "@nats-io/transport-node/lib/node_transport.js";

export { credsAuthenticator, nkeyAuthenticator } from "@nats-io/transport-node";

export interface DialOptions extends ConnectionOptions {
  /** Hears of each failure of TLS, which the client would try again in silence. */
  readonly onTlsFault: (error: Error) => void;
}

/** Gives a socket a listener for errors that the client cannot take away. It still sees it close. */
function guarded<T extends Socket>(socket: T): T {
  const removeAll = socket.removeAllListeners.bind(socket);
  const guard = (): T => socket.on("error", () => {});
  socket.removeAllListeners = (...events: [event?: string | symbol]) => {
    removeAll(...events);
    return guard();
  };
  return guard();
}

class NatsTransport extends NodeTransport {
  #host = "";
  #wantsCertificate = false;
  #answered = false;

  override connect(...[server, options]: Parameters<NodeTransport["connect"]>): Promise<void> {
    this.#host = server.tlsName || server.hostname;
    return super.connect(server, options);
  }

  override async dial({ hostname, port }: { hostname: string; port: number }): Promise<Socket> {
    const socket = guarded(createConnection(port, hostname).setNoDelay(true));
    await once(socket, "connect");
    return socket;
  }

  override async peekInfo(): Promise<ServerInfo> {
    this.#checkOpen();
    const info = await super.peekInfo();
    this.#wantsCertificate = info.tls_verify === true;
    return info;
  }

  override setupHandlers(): void {
    this.#checkOpen();
    super.setupHandlers();
    this.socket.once("data", () => this.#answered = true);
  }

  override startTLS(): Promise<TLSSocket> {
    const { tls, onTlsFault } = this.options as DialOptions;
    const { promise, resolve, reject } = Promise.withResolvers<TLSSocket>();
    const names = { host: this.#host, servername: this.tlsName || undefined };
    const socket = guarded(connectTls({ ...tls, ...names, socket: this.socket }));
    const fail = (error: Error): void => {
      reject(error);
      onTlsFault(error);
    };
    const hungUp = (): void => reject(new Error("ECONNRESET during the TLS handshake"));
    // Under TLS 1.3 the server judges our certificate after the handshake, and then only hangs up.
    const judged = (): void => {
      if (!this.#answered) onTlsFault(new Error("alert: the client certificate is refused"));
    };
    socket.on("error", fail).on("close", hungUp).once("secureConnect", () => {
      socket.off("error", fail);
      if (this.#wantsCertificate) socket.once("close", judged);
      resolve(socket);
    });
    return promise;
  }

  /** A socket that closed between two steps would keep the client waiting until its timeout. */
  #checkOpen(): void {
    if (this.socket.destroyed) throw new Error("ECONNRESET while connecting");
  }
}

/** As the client's `connect`. */
export function dial(options: DialOptions): Promise<NatsConnection> {
  setTransportFactory({ factory: () => new NatsTransport(), dnsResolveFn: nodeResolveHost });
  return NatsConnectionImpl.connect(options);
}
