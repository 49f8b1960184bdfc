import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { InputError } from "../../shared/engine/errors.ts";
import type { Renderer } from "../render/renderer.ts";
import type { ReplayPlayer } from "./player.ts";

/** A clip is recorded as it plays and is held in memory: five minutes are about 230 MB. */
const MAX_CLIP_SECONDS = 300;
const BITS_PER_SECOND = 6_000_000;
/** The most pixels along a clip's longer side. */
const LONGEST_SIDE = 1920;
/** How long the browser gets to show a first picture of the finished file. */
const CHECK_MS = 15_000;
/** The first plays almost anywhere. VP8 comes before VP9 since it encodes much faster. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm", "video/mp4"];

/** The kinds of video that this browser says it can make, best first. */
export function clipTypes(): string[] {
  if (!("MediaRecorder" in globalThis && "captureStream" in HTMLCanvasElement.prototype)) return [];
  return TYPES.filter((type) => MediaRecorder.isTypeSupported(type));
}

interface ClipRequest {
  readonly renderer: Renderer;
  readonly replay: ReplayPlayer;
  readonly from: number;
  readonly to: number;
  readonly signal: AbortSignal;
  /** Called with the share recorded so far. */
  onProgress(share: number): void;
}

/**
 * Plays a span at the replay's speed and records the canvas. It resolves to a file that this
 * browser has opened and played again, and leaves the replay where it was.
 */
export async function recordClip(request: ClipRequest): Promise<Blob> {
  const { replay, from, to, signal } = request;
  if ((to - from) / TICKS_PER_SECOND / replay.speed.value > MAX_CLIP_SECONDS) {
    throw new InputError(
      `A clip lasts at most ${
        MAX_CLIP_SECONDS / 60
      } minutes. Choose a shorter span, or a higher speed.`,
      "too_large",
    );
  }
  const position = replay.position.value;
  try {
    // A browser may claim a format and then fail at it, as when an encoder is missing.
    for (const type of clipTypes()) {
      const clip = await record(request, type).catch(() => null);
      signal.throwIfAborted();
      if (clip !== null && await plays(clip)) return clip;
    }
  } finally {
    replay.playing.value = false;
    replay.seek(position);
  }
  throw new Error("This browser did not make a video that plays. Try a longer span.");
}

function record(
  { renderer, replay, from, to, signal, onProgress }: ClipRequest,
  type: string,
): Promise<Blob> {
  const ctx = document.createElement("canvas").getContext("2d", { alpha: false })!;
  const { width, height } = renderer.surface.ctx.canvas;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  // H.264 needs even sides.
  ctx.canvas.width = 2 * Math.ceil((scale * width) / 2);
  ctx.canvas.height = 2 * Math.ceil((scale * height) / 2);
  const stream = ctx.canvas.captureStream();
  const recorder = new MediaRecorder(stream, {
    mimeType: type,
    videoBitsPerSecond: BITS_PER_SECOND,
  });
  const parts: Blob[] = [];
  const listening = new AbortController();
  const stop = () => {
    stopFilming();
    if (recorder.state !== "inactive") recorder.stop();
  };

  let started = false;
  replay.playing.value = false;
  replay.seek(from);
  const stopFilming = renderer.on("drawn", () => {
    if (!started) recorder.start();
    started = true;
    renderer.surface.copyTo(ctx);
    onProgress((replay.position.value - from) / (to - from));
    if (replay.position.value >= to) stop();
  });
  // The encoder may take a while to start, and must not miss the beginning.
  recorder.onstart = () => replay.playing.value = true;
  recorder.ondataavailable = ({ data }) => parts.push(data);
  // A hidden tab draws nothing, which would be a long still in the clip.
  document.addEventListener("visibilitychange", () => {
    if (recorder.state !== "inactive") recorder[document.hidden ? "pause" : "resume"]();
  }, { signal: listening.signal });
  return new Promise<Blob>((resolve, reject) => {
    recorder.onstop = () => resolve(new Blob(parts, { type: type.split(";")[0] }));
    recorder.onerror = reject;
    signal.addEventListener("abort", reject, { signal: listening.signal });
  }).finally(() => {
    stop();
    listening.abort();
    for (const track of stream.getTracks()) track.stop();
  });
}

/** Gives a video element a file, and returns what takes it away and frees it. */
export function loadClip(video: HTMLVideoElement, clip: Blob): () => void {
  const url = video.src = URL.createObjectURL(clip);
  return () => {
    // Even paused or out of the page, it would go on asking for parts of the file.
    video.removeAttribute("src");
    video.load();
    URL.revokeObjectURL(url);
  };
}

/** Whether the browser can decode a picture from a video file. */
async function plays(clip: Blob): Promise<boolean> {
  const video = document.createElement("video");
  let timer: ReturnType<typeof setTimeout> | undefined;
  video.muted = video.playsInline = true;
  const unload = loadClip(video, clip);
  const shown = await new Promise<boolean>((resolve) => {
    video.onloadeddata = () => resolve(video.videoWidth > 0);
    video.onerror = () => resolve(false);
    // A phone that saves power may decode nothing unasked. It has still read the file's head.
    timer = setTimeout(() => resolve(video.videoWidth > 0), CHECK_MS);
    video.play().catch(() => {});
  });
  clearTimeout(timer);
  unload();
  return shown;
}
