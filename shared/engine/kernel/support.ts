/** A module with one function, which returns `i8x16.splat(0)`. */
// deno-fmt-ignore
const PROBE = Uint8Array.of(
  0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0, // The header.
  1, 5, 1, 0x60, 0, 1, 0x7b, // A type: no parameters, and one vector back.
  3, 2, 1, 0, // A function of that type.
  10, 8, 1, 6, 0, 0x41, 0, 0xfd, 0x0f, 0x0b, // Its code.
);

/** What to tell someone whose browser cannot run the kernels. */
export const NO_SIMD = "This browser has no WebAssembly SIMD, which some models need in the lab. " +
  "Use Chrome or Edge 91, Firefox 89, Safari 16.4 or later, with WebAssembly turned on. " +
  "Playing and watching work without it.";

/** Whether kernels can run here. A browser in a locked-down mode has no WebAssembly at all. */
export function hasSimd(): boolean {
  return typeof WebAssembly === "object" && WebAssembly.validate(PROBE);
}

/** Throws in plain words if they cannot, where compiling one would name an opcode. */
export function requireSimd(): void {
  if (!hasSimd()) throw new Error(NO_SIMD);
}
