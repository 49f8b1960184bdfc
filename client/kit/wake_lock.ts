import { useEffect } from "preact/hooks";

/** Keeps the screen on while a component is shown and `wanted` holds. */
export function useWakeLock(wanted = true): void {
  useEffect(() => wanted ? keepAwake() : undefined, [wanted]);
}

/** Returns a function that lets the screen sleep again. */
function keepAwake(): () => void {
  let lock: WakeLockSentinel | undefined;
  let video: HTMLVideoElement | undefined;
  let asking = false;
  let stopped = false;

  async function acquire(): Promise<void> {
    if (document.hidden || stopped || asking || lock?.released === false) return;
    asking = true;
    // Only HTTPS and localhost have the API, and a battery saver may refuse.
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
    if (stopped) return lock?.release();
    if (lock !== undefined) return lock.addEventListener("release", acquire);
    video ??= addBlankVideo();
    video.play().catch(() => {});
  }

  // A hidden tab loses its lock, and some browsers grant one only after a press.
  const events = ["visibilitychange", "pointerup"];
  for (const type of events) document.addEventListener(type, acquire);
  acquire();
  return () => {
    stopped = true;
    for (const type of events) document.removeEventListener(type, acquire);
    lock?.release();
    video?.remove();
  };
}

/** Chromium and Firefox keep the screen on for a live video in view, however small and silent. */
function addBlankVideo(): HTMLVideoElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const ctx = canvas.getContext("2d")!;
  const video = Object.assign(document.createElement("video"), {
    className: "wake-video",
    muted: true,
    playsInline: true,
    srcObject: canvas.captureStream(),
  });
  video.setAttribute("aria-hidden", "true");
  // A stream has no picture until its canvas is drawn on. The listener also keeps the canvas alive.
  video.addEventListener("play", () => ctx.fillRect(0, 0, 2, 2));
  document.body.append(video);
  return video;
}
