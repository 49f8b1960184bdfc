import { once } from "node:events";
import { createServer } from "node:http";
import process from "node:process";

/** Tells the bench where a peer listens and where its CPU time is, and ends with the bench. */
export async function announce(port) {
  const metrics = createServer((_request, response) => {
    const { user, system } = process.cpuUsage();
    response.end(`process_cpu_seconds_total ${(user + system) / 1e6}\n`);
  });
  await once(metrics.listen(0, "127.0.0.1"), "listening");
  console.log(
    JSON.stringify({
      port,
      url: `http://127.0.0.1:${metrics.address().port}/`,
    }),
  );
  process.stdin.on("end", () => process.exit(0)).resume();
}
