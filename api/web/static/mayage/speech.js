// Reads cards aloud, where the browser can.

import { storedValue } from "../ui/storage.js";

const preference = storedValue("readAloud");

export const canSpeak = () => "speechSynthesis" in window;
export const readsAloud = () => canSpeak() && preference.read() === true;

// After each load, Safari stays silent until the page has spoken once during a tap.
addEventListener(
  "click",
  () => readsAloud() && speechSynthesis.speak(new SpeechSynthesisUtterance("")),
  { once: true, capture: true },
);

/** @param {boolean} isOn */
export function setReadingAloud(isOn) {
  preference.write(isOn);
  if (!isOn) speechSynthesis.cancel();
}

/** @param {string[]} lines @param {string} language The cards', which may not be the page's. */
export function speak(lines, language) {
  speechSynthesis.cancel();
  // A voice on the device keeps the text there.
  const voice = speechSynthesis
    .getVoices()
    .find((each) => each.localService && each.lang.startsWith(language));
  for (const line of lines) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(line), {
      lang: language,
      rate: 0.9,
    });
    if (voice) utterance.voice = voice;
    speechSynthesis.speak(utterance);
  }
}
