// The knock of a move, made on the spot.

import { shared } from "./storage.js";

/** Each sound's pitch in hertz, and its length in seconds. */
const SOUNDS = { move: [330, 0.07], capture: [190, 0.13], end: [520, 0.45] };

/** @type {AudioContext | undefined} */
let context;

export function isAudible() {
  return shared.recall("sound") !== false;
}

export function toggleSound() {
  shared.keep("sound", !isAudible());
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // A browser stays silent until its user has done something.
  if (!isAudible() || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  const [pitch, length] = SOUNDS[name];
  const end = context.currentTime + length;
  const tone = new OscillatorNode(context, { type: "triangle", frequency: pitch });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.3, context.currentTime).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(context.destination);
  tone.start();
  tone.stop(end);
}
