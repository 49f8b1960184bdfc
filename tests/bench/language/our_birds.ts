/** Times birds.flock from new worlds, as the peers do theirs. One flight is too short to time. */
import { fly } from "./sky.ts";

const { steps, flights } = await new Response(Deno.stdin.readable).json();
for (let flight = 0; flight < flights; flight++) fly(steps);
const start = performance.now();
for (let flight = 0; flight < flights; flight++) fly(steps);
console.log(JSON.stringify({ milliseconds: (performance.now() - start) / flights }));
