// Keeps the screen on, where the browser allows it: never on plain HTTP, nor in Safari before 16.4.

/* eslint-disable browsers/support -- Nothing happens without `navigator.wakeLock`. */

let isWanted = false;
/** @type {WakeLockSentinel | null} */
let lock = null;
let pending = Promise.resolve();

/** @param {boolean} wanted */
export function keepScreenOn(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  update();
}

/** One change at a time, so that a lock that is granted late is still released. */
function update() {
  if (!("wakeLock" in navigator)) return;
  pending = pending.then(takeOrRelease).catch(() => {}); // refused on a low battery, for one
}

async function takeOrRelease() {
  const isHeld = lock !== null && !lock.released;
  if (isHeld && !isWanted) await lock?.release();
  if (!isHeld && isWanted && !document.hidden) lock = await navigator.wakeLock.request("screen");
}

// The browser releases the lock of a hidden page, and Safari may grant one only after a tap.
document.addEventListener("visibilitychange", update);
addEventListener("click", update);
