/** A worker for the lab's pool that crashes in a run on seed 2, and answers others with the seed. */
import { serve } from "../../shared/runtime/rpc.ts";

function crash() {
  throw new Error("out of luck");
}

serve(self, {
  loaded: () => true,
  perform: ({ input: { seed } }) =>
    seed === 2
      ? new Promise(() => setTimeout(crash))
      : { ok: true, result: { hash: `h${seed}`, metrics: { polarization: seed } } },
});
