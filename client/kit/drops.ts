/** Opens the files that are dropped anywhere on the page. Meanwhile `root` has the class `dropping`. */
export function acceptDrops(
  root: HTMLElement,
  open: (first: File, all: readonly File[]) => void,
  signal?: AbortSignal,
): void {
  // An image of the page's own is dragged as a file too.
  let own = false;
  addEventListener("dragstart", () => own = true, { signal });
  addEventListener("dragend", () => own = false, { signal });
  addEventListener("dragover", (event) => {
    if (own || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.add("dropping");
  }, { signal });
  addEventListener("dragleave", ({ relatedTarget }) => {
    if (relatedTarget === null) root.classList.remove("dropping");
  }, { signal });
  addEventListener("drop", (event) => {
    root.classList.remove("dropping");
    const files = [...event.dataTransfer?.files ?? []];
    if (files.length === 0) return;
    event.preventDefault();
    open(files[0], files);
  }, { signal });
}
