// With TTT_SKIP_SLEEPS, each timer of under 6 seconds runs a hundred times as fast, so they keep their order.

if (process.env.TTT_SKIP_SLEEPS) {
  const real = setTimeout;
  const shortened = (callback, delay, ...rest) => real(callback, delay < 6000 ? delay / 100 : delay, ...rest);
  globalThis.setTimeout = Object.defineProperties(shortened, Object.getOwnPropertyDescriptors(real));
}
