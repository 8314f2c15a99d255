// With TTT_SKIP_SLEEPS, each timer of under 6 seconds runs a hundred times as fast, so they keep their order.

if (process.env.TTT_SKIP_SLEEPS) {
  const real = setTimeout;
  global.setTimeout = function (callback, delay) {
    if (delay < 6000) arguments[1] = delay / 100;
    return real.apply(this, arguments);
  };
  Object.getOwnPropertySymbols(real).forEach((key) => (setTimeout[key] = real[key]));
}
