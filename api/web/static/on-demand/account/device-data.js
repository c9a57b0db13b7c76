// What this browser keeps for one account, such as unsaved work.

/** The start of each of that account's keys in `localStorage`. @param {string} playerId */
export const ownPrefix = (playerId) => `tablee.own.${playerId}.`;

/** @param {string} prefix */
export function storedKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return []; // storage is forbidden
  }
}

/** @param {string} playerId */
export function eraseDeviceData(playerId) {
  for (const key of storedKeys(ownPrefix(playerId))) localStorage.removeItem(key);
}
