import { clamp } from "../../../shared/engine/math.ts";
import type { Player } from "../../../shared/protocol/messages.ts";
import { hatchTicks } from "../../../shared/rules/placement.ts";
import { colourOf, COLOURS, css, playerMark } from "../theme/palette.ts";
import { circle, drawText, setFont, textWidth } from "./canvas_text.ts";
import { type Flashes, progress } from "./flashes.ts";
import { drawReach } from "./keeper_reach.ts";
import type { Marker } from "./own_marker.ts";
import { isEgg } from "./pieces.ts";
import { eachPlayersPrey } from "./players_prey.ts";
import { boost, isOverfull, pieceRadius, type RenderState } from "./render_state.ts";
import { drawSideMark } from "./side_marks.ts";
import { drawTeamMark } from "./team_marks.ts";

/** Past this many predators or on a small screen, a player's name is written once, then only the mark. */
const FEW_PREDATORS = 16;
/** Past this many names in one picture, only the viewer's own is written. */
const MAX_NAMES = 40;
/** The same applies with more players than this or while steering, if the viewport's shorter side is below this. */
const CROWD = { players: 8, side: 460 };

const initials = new WeakMap<Player, string>();

function initialOf(player: Player): string {
  let initial = initials.get(player);
  if (initial === undefined) {
    // Joiners and marks belong to the character before them.
    initial = player.name.match(/^.(\u200d.|[\p{M}\p{EMod}\p{RI}])*/u)?.[0] ?? "";
    initials.set(player, initial);
  }
  return initial;
}

/**
 * Writes who owns what, how long each egg has left, misses, and the viewer's new points.
 * @param marker The viewer's creature, which has a ring and needs no name.
 */
export function drawLabels(
  ctx: CanvasRenderingContext2D,
  state: RenderState,
  flashes: Flashes,
  marker: Marker | null = null,
): void {
  const { camera, roster, style, theme, me, now, playback: { pose } } = state;
  const side = Math.min(camera.viewport.width, camera.viewport.height);
  const letters = Math.round(Math.min(20, Math.max(11, side / 48)));
  // A scoped arena has sent only the players in view, and a crowd is where names matter most.
  const crowded = (roster.players.size > CROWD.players || marker !== null) && side < CROWD.side &&
    !roster.arena.scoped;
  const most = side < CROWD.side ? CROWD.players : MAX_NAMES;
  const once = pose.predators.count > FEW_PREDATORS || side < CROWD.side;
  const marked = (kind: Marker["kind"], row: number) => marker?.kind === kind && marker.row === row;
  const overfull = isOverfull(state);
  const named = new Set<number>();
  const written: { x: number; y: number; half: number }[] = [];
  /** Writes a player's mark, and their name too where there is room for it. */
  const name = (player: Player, x: number, y: number, cramped = crowded) => {
    if (overfull && player.id !== me) return;
    const { side } = player;
    if (!style.names && side === undefined) return;
    const line = y - 0.7 * letters;
    // A side's emblem is no letter, so it takes room of its own.
    const [mark, emblem] = side === undefined
      ? [playerMark(player.colour), 0]
      : ["", 1.4 * letters];
    const write = (text: string, x: number, half = emblem / 2) => {
      if (side !== undefined) drawSideMark(ctx, side, x - half + emblem / 2, line, emblem);
      if (text !== "") drawText(ctx, text, x + emblem / 2, line, colourOf(player));
    };
    const brief = !style.names || (once && named.has(player.id)) ||
      ((cramped || named.size >= most) && player.id !== me);
    if (brief) return write(mark, x);
    const text = `${mark} ${player.name}${player.bot ? " (bot)" : ""}`;
    const half = (emblem + textWidth(ctx, text)) / 2 + 2;
    const inView = clamp(x, half, camera.viewport.width - half);
    const covers = written.some((other) =>
      Math.abs(other.y - y) < letters && Math.abs(other.x - inView) < other.half + half
    );
    if (covers && player.id !== me) return write(mark, x);
    named.add(player.id);
    written.push({ x: inView, y, half });
    write(text, inView, half - 2);
  };

  const { game, limits } = roster.arena;
  const obstacleRadius = pieceRadius(state, "obstacle");
  /** Returns how far from the centre the piece and its mark now reach. */
  const markTeam = (player: Player | undefined, x: number, y: number, radius: number) => {
    if (player?.team === undefined || !camera.shows(x, y, radius)) return radius;
    drawTeamMark(ctx, player.team, x, y, radius);
    return radius + 4;
  };
  for (const piece of game?.match ? roster.pieces.values() : []) {
    if (piece.kind !== "obstacle") continue;
    const at = camera.toScreen(piece);
    drawReach(ctx, state, at, piece.owner);
    markTeam(roster.players.get(piece.owner), at.x, at.y, obstacleRadius * camera.gain + 2);
  }

  if (obstacleRadius >= 5) {
    setFont(ctx, Math.round(Math.min(26, 1.1 * obstacleRadius)));
    ctx.fillStyle = css(theme.ink);
    for (const piece of roster.pieces.values()) {
      const player = roster.players.get(piece.owner);
      if (piece.kind !== "obstacle" || player === undefined) continue;
      const { x, y } = camera.toScreen(piece);
      if (!camera.shows(x, y, obstacleRadius)) continue;
      if (player.side !== undefined) drawSideMark(ctx, player.side, x, y, 1.3 * obstacleRadius);
      else if (style.names) {
        ctx.fillText(initialOf(player), x, y + 0.06 * obstacleRadius, 1.4 * obstacleRadius);
      }
    }
  }

  setFont(ctx, letters);
  const eggRadius = pieceRadius(state, "predator");
  for (const piece of roster.pieces.values()) {
    const player = roster.players.get(piece.owner);
    if (player === undefined || overfull || !isEgg(piece, state)) continue;
    const { x, y } = camera.toScreen(piece);
    const around = 1.6 * eggRadius * camera.gain + 5;
    if (!camera.shows(x, y, around)) continue;
    const left = (piece.activeAt - pose.tick) / hatchTicks(limits, game);
    circle(ctx, x, y, around, colourOf(player), 2.5, Math.min(1, Math.max(0, left)));
    name(player, x, y - markTeam(player, x, y, around + 2));
  }

  const { predators } = pose;
  const { slow, misses } = predators.rawChannels;
  const extra = boost(state, "predator");
  for (let row = 0; row < predators.count; row++) {
    const player = roster.players.get(predators.owner[row]);
    const counted = !roster.arena.scoped || predators.owner[row] === state.me;
    const missed = misses && counted ? misses[row] : 0;
    if (player === undefined && missed === 0) continue;
    camera.placeBody(predators, row);
    const { px: x, py: y } = camera;
    if (!camera.shows(x, y, 40)) continue;
    const radius = (predators.size[row] * camera.scale + extra) * camera.gain;
    const clear = radius * (slow?.[row] ? 1.6 : 2) + 3;
    ctx.globalAlpha = predators.alpha[row];
    if (player !== undefined && !marked("predator", row)) {
      name(player, x, y - markTeam(player, x, y, clear));
    }
    if (missed === 0) continue;
    const text = `${missed} ${missed === 1 ? "miss" : "misses"}`;
    drawText(ctx, text, x, y + clear + 0.7 * letters, COLOURS.white);
  }

  ctx.globalAlpha = 1;
  eachPlayersPrey(state, (player, row, radius) => {
    if (marked("prey", row)) return;
    // On a phone, names would hide the flock that they are in.
    name(player, camera.px, camera.py - 2.2 * radius - 6, side < CROWD.side);
  });

  for (const flash of flashes.all) {
    const age = progress(flash, now);
    if (flash.points === 0 || age >= 1) continue;
    const { x, y } = camera.toScreen(flash);
    ctx.globalAlpha = 1 - age * age;
    drawText(ctx, `+${flash.points}`, x, y - (style.calm ? 0 : 30 * age), COLOURS.white);
  }
  ctx.globalAlpha = 1;
}
