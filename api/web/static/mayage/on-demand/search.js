// Searching in what a teacher has written.

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** A test for texts that hold every word of `typed`, whatever their capitals and accents. @param {string} typed */
export function searchFor(typed) {
  const words = plain(typed).match(/\S+/g) ?? [];
  return (/** @type {string} */ text) => {
    const searched = plain(text);
    return words.every((word) => searched.includes(word));
  };
}
