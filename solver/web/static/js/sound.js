// Sound effects, synthesised from a few notes each.

import { byId } from "./dom.js";
import { saveSetting, setting } from "./storage.js";

const HERTZ = {
  X: [587],
  O: [440],
  board: [587, 880],
  illegal: [165, 147],
  win: [523, 659, 784, 1047],
  loss: [392, 330, 262, 196],
  draw: [440, 440],
};
const NOTE_SECONDS = 0.11;

let muted = setting("muted") === true;
let audio;

export function sound(name) {
  // Browsers allow no sound before the first click or key.
  if (muted || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  HERTZ[name].forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 2.5 * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(0.14, start + 0.01);
    envelope.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  });
}

byId("mute").setAttribute("aria-pressed", muted);
byId("mute").addEventListener("click", () => {
  muted = !muted;
  saveSetting("muted", muted);
  byId("mute").setAttribute("aria-pressed", muted);
  sound("X");
});
