/** Starts child processes one after another, and counts them in word 0, until word 1 is set. */
self.onmessage = ({ data: words }) => {
  while (Atomics.load(words, 1) === 0) {
    new Deno.Command(Deno.execPath(), { args: ["--version"] }).outputSync();
    Atomics.add(words, 0, 1);
  }
  self.postMessage("done");
  self.close();
};
