import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** A loopback TCP proxy to a server, which can lose what passes and cut connections. */
export async function faultyProxy(server) {
  const sockets = new Set();
  const listener = createServer((near) => {
    const far = connect(proxy.target.port, "127.0.0.1");
    for (const [from, to, way] of [[near, far, "up"], [far, near, "down"]]) {
      sockets.add(from);
      from.on("data", (bytes) => proxy.losing === way || to.write(bytes)).on("error", () => {});
      from.on("close", () => sockets.delete(from) && to.end());
    }
    proxy.near.push(near);
  });
  await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
  const proxy = {
    url: `http://127.0.0.1:${listener.address().port}`,
    target: server,
    /** `up` loses what clients send, and `down` what the server sends. */
    losing: null,
    near: [],
    /** Cuts the clients off. The server's ends stay open, as when a phone changes network. */
    cut() {
      for (const near of proxy.near.splice(0)) {
        sockets.delete(near);
        near.destroy();
      }
      proxy.losing = null;
    },
    [Symbol.dispose]() {
      listener.close();
      for (const socket of sockets) socket.destroy();
    },
  };
  return proxy;
}

/** A loopback TCP proxy on which a round trip takes `delay` ± `jitter` milliseconds. */
export async function delayingProxy(server, { delay = 150, jitter = 50 } = {}) {
  const sockets = new Set();
  const listener = createServer((near) => {
    const far = connect(server.port, "127.0.0.1");
    for (const [from, to] of [[near, far], [far, near]]) {
      sockets.add(from.setNoDelay());
      let passed = Promise.resolve();
      const later = (deliver) => {
        const ms = delay / 2 + jitter * (Math.random() - 0.5);
        const due = sleep(ms, null, { ref: false });
        passed = passed.then(() => due).then(deliver);
      };
      from.on("data", (bytes) => later(() => to.write(bytes))).on("error", () => {});
      from.on("close", () => sockets.delete(from) && later(() => to.end()));
    }
  });
  await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${listener.address().port}/`,
    [Symbol.dispose]() {
      listener.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
