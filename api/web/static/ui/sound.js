// Short sounds, which the browser synthesises, and the button that mutes them.

import { t } from "../words/index.js";
import { storedValue } from "./storage.js";
import { button } from "./widgets.js";

const VOLUME = 0.2;
const ATTACK_SECONDS = 0.005;
const LONGEST_WAIT_SECONDS = 1;

/** Notes in hertz, one after the other. @type {Record<Sound, {wave: OscillatorType, secondsEach: number, notes: number[]}>} */
const SOUNDS = {
  turn: { wave: "sine", secondsEach: 0.2, notes: [587, 880] },
  find: { wave: "triangle", secondsEach: 0.1, notes: [784, 988, 1175, 1568, 1976] },
  die: { wave: "square", secondsEach: 0.05, notes: [190, 240, 170, 220, 150, 200] },
  right: { wave: "triangle", secondsEach: 0.14, notes: [523, 659, 784, 1047] },
  wrong: { wave: "sine", secondsEach: 0.25, notes: [392, 330] },
};

const muted = storedValue("muted");
/** @type {AudioContext | undefined} */
let audio;
let busyUntil = 0;

/** A browser starts its audio only during a tap, and a tablet stops it again when it sleeps. */
function startAudio() {
  if (muted.read() || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {}); // there may be no speaker
}
addEventListener("click", startAudio, true);
addEventListener("keydown", startAudio, true);

/** Plays it after any sound that has not ended, or drops it if that would be too late. @param {Sound} sound */
export function play(sound) {
  if (muted.read() || audio?.state !== "running") return;
  if (busyUntil - audio.currentTime > LONGEST_WAIT_SECONDS) return;
  const { wave, secondsEach, notes } = SOUNDS[sound];
  busyUntil = Math.max(busyUntil, audio.currentTime);
  for (const frequency of notes) {
    const start = busyUntil;
    busyUntil += secondsEach;
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(VOLUME, start + ATTACK_SECONDS);
    envelope.gain.exponentialRampToValueAtTime(VOLUME / 50, busyUntil);
    const oscillator = new OscillatorNode(audio, { type: wave, frequency });
    oscillator.connect(envelope).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(busyUntil);
  }
}

export function muteButton() {
  const isMuted = Boolean(muted.read());
  function toggle() {
    muted.write(isMuted ? null : true);
    startAudio();
  }
  return button(t(isMuted ? "unmute" : "mute"), toggle, {
    icon: isMuted ? "note-off" : "note",
    key: "mute",
  });
}
