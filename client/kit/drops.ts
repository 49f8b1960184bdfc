/** Opens a file that is dropped anywhere on the page. Meanwhile `root` has the class `dropping`. */
export function acceptDrops(
  root: HTMLElement,
  open: (file: File) => void,
  signal?: AbortSignal,
): void {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.add("dropping");
  }, { signal });
  addEventListener("dragleave", ({ relatedTarget }) => {
    if (relatedTarget === null) root.classList.remove("dropping");
  }, { signal });
  addEventListener("drop", (event) => {
    root.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (file === undefined) return;
    event.preventDefault();
    open(file);
  }, { signal });
}
