/**
 * The client that the page uses: connect, read the decoded state, place.
 *
 * @example
 * import { connect } from "hoik-arena/client";
 * const client = await connect("http://localhost:8080", { role: "player" });
 * console.log(await client.place("predator", client.scene.prey.x[0], client.scene.prey.y[0]));
 * client.close();
 *
 * @module
 */
export type { Answer, ArenaInfo, Failure, Player, Seat } from "../shared/protocol/messages.ts";
export type { Ballot, CupLeader, CupLine, CupView, TwistCard } from "../shared/protocol/cup.ts";
export type { Roster } from "../shared/protocol/roster.ts";
export type { Scene, SceneLayer } from "../shared/protocol/scene.ts";
export { connect, type ConnectedClient, type ConnectOptions } from "./connect.ts";
export { ArenaClient } from "./net/client.ts";
export type { ClientEvents, ClientOptions, Interruption, Status } from "./net/types.ts";
