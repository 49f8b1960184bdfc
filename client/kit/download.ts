/** Long enough for a browser to ask where the file should go. */
const KEEP_MS = 60_000;

/** Hands a file to the browser to save. */
export function download(name: string, blob: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
