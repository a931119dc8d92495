/** Resolves after `ms`, or as soon as any of the signals is aborted. */
export function pause(ms, ...signals) {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signals.forEach((signal) => signal.removeEventListener("abort", done));
      resolve();
    };
    const timer = setTimeout(done, ms);
    signals.forEach((signal) => signal.addEventListener("abort", done));
    if (signals.some((signal) => signal.aborted)) done();
  });
}
