import { connect, createServer } from "node:net";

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
