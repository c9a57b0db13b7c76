// A JSON value in the browser's storage, or in memory if that storage is full or forbidden.

/** @param {string} name @param {"localStorage" | "sessionStorage"} [place] */
export function storedValue(name, place = "localStorage") {
  const key = `tablee.${name}`;
  /** @type {any} */
  let unsaved = null;
  return {
    key,
    read() {
      try {
        return unsaved ?? JSON.parse(window[place].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value Null forgets it. */
    write(value) {
      try {
        if (value === null) window[place].removeItem(key);
        else window[place].setItem(key, JSON.stringify(value));
        unsaved = null;
      } catch {
        unsaved = value;
      }
    },
  };
}

/** Safari, and so every browser on an iPad, erases a site's storage after seven days without a visit. A home-screen app keeps its own. */
export const isStorageShortLived = () =>
  navigator.vendor.startsWith("Apple") && !Reflect.get(navigator, "standalone");
