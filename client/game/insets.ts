/**
 * Keeps `--above` and `--below` on the arena's element at the heights that its bars cover, so that
 * the camera fits the world between them. Returns a function that stops it.
 */
export function trackInsets(main: HTMLElement): () => void {
  const middle = main.querySelector(".middle")!;
  const observer = new ResizeObserver(() => {
    const [outer, inner] = [main.getBoundingClientRect(), middle.getBoundingClientRect()];
    // In the next frame, since the renderer watches its own size and this would change it again.
    requestAnimationFrame(() => {
      main.style.setProperty("--above", `${inner.top - outer.top + 2}px`);
      main.style.setProperty("--below", `${outer.bottom - inner.bottom + 2}px`);
    });
  });
  observer.observe(middle);
  return () => observer.disconnect();
}
