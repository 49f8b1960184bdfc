import type { Request, Router, RouterContext } from "@oakserver/oak";
import * as v from "valibot";
import { InputError, quote } from "../../../shared/engine/errors.ts";
import { readNumber } from "../../../shared/engine/params.ts";
import type { PlayerList } from "../../../shared/protocol/api.ts";
import { MAX_PAGE, type PeopleQuery } from "../../../shared/protocol/people.ts";
import { WITHHELD, type Withheld } from "../../../shared/rules/name_review.ts";
import { cleanName } from "../../../shared/rules/names.ts";
import type { RunningArena } from "../../../shared/runtime/running_arena.ts";
import { matchName } from "../../../shared/text/names.ts";
import { findArena } from "../../directory.ts";
import { HttpError } from "../../http_error.ts";
import { readJson } from "../bodies.ts";
import { editing, order, type RouteServices } from "./services.ts";

const USUAL_PAGE = 50;
const WHOLE = { kind: "integer", min: 0, max: Number.MAX_SAFE_INTEGER } as const;
const QUERY_FIELDS = ["search", "withheld", "player", "piece", "after", "limit"];

const ID = v.pipe(
  v.number("a player's id"),
  v.safeInteger("a player's id"),
  v.minValue(1, "a player's id"),
);
const RENAME = v.object({ name: v.string("text") });
const REVIEW = v.partial(RENAME);
const PURGE = v.object({ from: ID });
const APPROVALS = v.object({
  names: v.pipe(
    v.array(v.object({ player: ID, name: v.string("text") }, "an object"), "a list"),
    v.maxLength(MAX_PAGE, `a list of at most ${MAX_PAGE}`),
  ),
});
/** Room for that many names, each with every character escaped. */
const APPROVALS_BYTES = MAX_PAGE * 512;

type Context = Pick<RouterContext<string>, "params" | "request" | "response">;

function readPlayer(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new HttpError(404, "no_such_player", `There is no player ${quote(text)}.`);
}

/** Null if the request asks for no page. */
function readQuery({ url: { searchParams: given } }: Request): PeopleQuery | null {
  if (!QUERY_FIELDS.some((name) => given.has(name))) return null;
  const whole = (name: string, max: number = WHOLE.max) =>
    given.has(name) ? readNumber(name, given.get(name), { ...WHOLE, max }) : undefined;
  return {
    search: cleanName(given.get("search") ?? ""),
    withheld: given.get("withheld")?.split(",")
      .map((reason) => matchName("reason", reason, WITHHELD) as Withheld),
    player: given.get("player")?.split(",", MAX_PAGE).map((id) => readNumber("player", id, WHOLE)),
    piece: whole("piece"),
    after: whole("after"),
    limit: whole("limit", MAX_PAGE) ?? USUAL_PAGE,
  };
}

/** The routes by which the host and the moderators see to players. */
export function addPlayerRoutes(router: Router, { arenas, access }: RouteServices): void {
  const asHost = ({ request, params }: Context) => {
    access.requireHost(request);
    return findArena(arenas, params.id!);
  };
  const asModerator = ({ request, params }: Context) => {
    access.requireModerator(request, arenas.get(params.id!)?.labels);
    return findArena(arenas, params.id!);
  };
  /** A route that acts, and answers with the list as it then is. */
  const listing = (
    admit: (context: Context) => RunningArena,
    act: (context: Context, arena: () => RunningArena) => Promise<unknown> | void,
  ) =>
  async (context: Context) => {
    const { request, response, params } = context;
    admit(context);
    const query = readQuery(request);
    // They are admitted anew, since a link may have been revoked while the body was on its way.
    await act(context, () => admit(context));
    const arena = findArena(arenas, params.id!);
    const [page, bans] = await Promise.all([
      arena.ask({ type: "people", query: query ?? {} }),
      access.isHost(request) ? arena.ask({ type: "bans" }) : undefined,
    ]);
    response.body = { ...query ? page : { players: page.players }, bans } satisfies PlayerList;
  };
  const PLAYER = "/api/arenas/:id/players/:player";

  router.get("/api/arenas/:id/players", listing(asModerator, () => {}));
  for (const [verb, review] of [["approve", "approved"], ["refuse", "refused"]] as const) {
    router.post(
      `${PLAYER}/${verb}`,
      listing(asModerator, async ({ params, request }, arena) => {
        const player = readPlayer(params.player!);
        const { name } = await readJson(request, REVIEW, { optional: true });
        await order(arena(), { type: "review", player, name, review });
      }),
    );
  }
  router.post(
    "/api/arenas/:id/approve",
    listing(asModerator, async ({ request }, arena) => {
      const { names } = await readJson(request, APPROVALS, { maxBytes: APPROVALS_BYTES });
      const live = arena();
      await Promise.all(
        names.map(({ player, name }) =>
          order(live, { type: "review", player, name, review: "approved" }).catch((error) => {
            const stale = error instanceof InputError && error.reason !== "storage";
            if (!stale) throw error;
          })
        ),
      );
    }),
  );
  for (const [method, muted] of [["post", true], ["delete", false]] as const) {
    router[method](
      `${PLAYER}/mute`,
      listing(asModerator, async ({ params }, arena) => {
        const player = readPlayer(params.player!);
        await order(arena(), { type: "mute", player, muted });
        if (muted) await arenas.lessonIn(params.id!).takeDown(player);
      }),
    );
  }
  for (const verb of ["kick", "ban"] as const) {
    router.post(
      `${PLAYER}/${verb}`,
      listing(asModerator, async ({ params }, arena) => {
        const [player, live] = [readPlayer(params.player!), arena()];
        await order(live, { type: "expel", player, ban: verb === "ban" });
        live.seats.get(player)?.dismiss(verb === "ban" ? "banned" : "kicked");
        await arenas.lessonIn(params.id!).takeDown(player);
      }),
    );
  }

  router.patch(
    PLAYER,
    listing(asHost, async ({ params, request }, arena) => {
      const player = readPlayer(params.player!);
      const name = cleanName((await readJson(request, RENAME)).name);
      await order(arena(), { type: "rename", player, name, byHost: true });
    }),
  );
  router.post(
    "/api/arenas/:id/purge",
    listing(asHost, async ({ request }, arena) => {
      const { from } = await readJson(request, PURGE);
      await editing({ arenas }, arena().id, {}, async () => {
        const live = arena();
        await order(live, { type: "purge", from });
        for (const [player, seat] of [...live.seats]) if (player >= from) seat.dismiss("kicked");
      });
    }),
  );
  router.delete(
    "/api/arenas/:id/bans/:player",
    listing(
      asHost,
      ({ params }, arena) => order(arena(), { type: "pardon", player: readPlayer(params.player!) }),
    ),
  );
}
