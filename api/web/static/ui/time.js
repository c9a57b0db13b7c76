/** Waits, and ends early if the signal is aborted. @param {number} milliseconds @param {AbortSignal} [signal] */
export function sleep(milliseconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", resolve);
  });
}

/** Runs `work` now and at intervals, until the signal is aborted. @param {number} milliseconds @param {AbortSignal} signal @param {() => unknown} work */
export async function repeat(milliseconds, signal, work) {
  while (!signal.aborted) {
    await work();
    await sleep(milliseconds);
  }
}

/** Exponential backoff with jitter, so that a whole class does not reconnect at once. @param {number} failures */
export function backoff(failures) {
  return Math.min(4000, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** `AbortSignal.timeout`, which Safari has only from version 16. @param {number} milliseconds */
export function timeoutSignal(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}
