// With TTT_HURRY, each timer of under 6 seconds runs a hundred times as fast, so they keep their order.

if (process.env.TTT_HURRY) {
  const real = setTimeout;
  const hurried = (callback, delay, ...rest) => real(callback, delay < 6000 ? delay / 100 : delay, ...rest);
  globalThis.setTimeout = Object.defineProperties(hurried, Object.getOwnPropertyDescriptors(real));
}
