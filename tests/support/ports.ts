/** A loopback port that is free now, for a program that cannot be given port 0. */
export function freePort() {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  listener.close();
  return listener.addr.port;
}
