// Import this before uPlot, which hands `navigator.language` to `Intl` as it loads. On a machine
// with no locale set, browsers report "C" or "en-US@posix" there. `Intl` throws at those, and the
// whole page would stay blank.
try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, "language", { value: "en" });
}
