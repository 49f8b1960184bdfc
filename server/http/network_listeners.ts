import type { Server } from "node:http";
import type { Socket } from "node:net";
import { HttpError } from "../http_error.ts";
import { log } from "../log.ts";

/** How often the listeners are matched to the machine's addresses, in rounds. */
const FOLLOW_ROUNDS = 5;

export interface NetworkListenerOptions {
  /** This machine's addresses on its networks, the likeliest first. */
  hosts(): string[];
  /** Starts one more listener of the gateway, on the same port and behind the same guards. */
  listen(host: string): Promise<Server>;
  readonly roundMs: number;
}

interface Listener {
  readonly server: Server;
  readonly lines: Set<Socket>;
}

/**
 * Opens a server that listens on loopback to its networks, and closes it again. Each address gets a
 * listener of its own, since a wildcard cannot share a port with the one on loopback.
 */
export class NetworkListeners {
  open = false;
  /** Whether a connection has come from another machine since it opened. */
  reached = false;
  readonly #options: NetworkListenerOptions;
  readonly #listeners = new Map<string, Listener>();
  #timer: ReturnType<typeof setInterval> | undefined;
  #changes: Promise<unknown> = Promise.resolve();

  constructor(options: NetworkListenerOptions) {
    this.#options = options;
  }

  /** The addresses that are listened on, the likeliest first. */
  hosts(): string[] {
    return this.open ? this.#options.hosts().filter((host) => this.#listeners.has(host)) : [];
  }

  /** Notes a connection. One from this machine to its own address proves nothing about a firewall. */
  note({ remoteAddress, localAddress }: Socket): void {
    if (this.reached || remoteAddress === undefined || remoteAddress === localAddress) return;
    this.reached = !this.#options.hosts().includes(remoteAddress.replace(/^::ffff:/, ""));
  }

  /** Closing ends every connection that came this way. Throws a 409 if it cannot open. */
  set(open: boolean): Promise<void> {
    return this.#inTurn(() => open ? this.#open() : this.#close());
  }

  #inTurn(change: () => Promise<void> | void): Promise<void> {
    const done = this.#changes.then(change);
    this.#changes = done.catch(() => {});
    return done;
  }

  async #open(): Promise<void> {
    if (this.open) return;
    this.reached = false;
    const [failure] = await this.#follow();
    if (this.#listeners.size === 0) {
      throw failure === undefined
        ? new HttpError(409, "no_network", "This computer is on no network. Join the Wi-Fi first.")
        : new HttpError(409, "cannot_listen", failure);
    }
    this.open = true;
    log.info({ addresses: this.hosts() }, "The host has opened the server to the network.");
    // A laptop may move to another Wi-Fi, such as a phone's hotspot.
    const follow = () => this.#inTurn(async () => void (this.open && await this.#follow()));
    this.#timer = setInterval(
      () => follow().catch((err) => log.error({ err }, "The addresses could not be listed.")),
      FOLLOW_ROUNDS * this.#options.roundMs,
    );
  }

  #close(): void {
    clearInterval(this.#timer);
    for (const host of this.#listeners.keys()) this.#drop(host);
    if (!this.open) return;
    this.open = this.reached = false;
    log.info("The server is closed to the network.");
  }

  /** Listens on the present addresses and no others. Returns a sentence for each that failed. */
  async #follow(): Promise<string[]> {
    const hosts = this.#options.hosts();
    for (const host of this.#listeners.keys()) if (!hosts.includes(host)) this.#drop(host);
    const failures: string[] = [];
    for (const host of hosts) {
      if (this.#listeners.has(host)) continue;
      await this.#add(host).catch(({ code }) =>
        failures.push(
          code === "EADDRINUSE"
            ? `Another program has this port on ${host}. Start again with another --port.`
            : `This computer does not let the server listen on ${host} (${code}).`,
        )
      );
    }
    return failures;
  }

  async #add(host: string): Promise<void> {
    const server = await this.#options.listen(host);
    const lines = new Set<Socket>();
    server.on("connection", (line) => {
      lines.add(line.once("close", () => lines.delete(line)));
      this.note(line);
    });
    this.#listeners.set(host, { server, lines });
  }

  #drop(host: string): void {
    const { server, lines } = this.#listeners.get(host)!;
    this.#listeners.delete(host);
    server.close();
    for (const line of lines) line.destroy();
  }
}
