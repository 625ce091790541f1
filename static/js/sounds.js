// The table's sounds. Each is made here, from tones and noise, and none plays with the sound switched off.

import { comforts } from "./comforts.js";

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only once the page has been touched.
for (const type of ["pointerup", "keydown"]) {
  document.addEventListener(type, () => {
    if (!comforts.sound) return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {}); // an iPhone suspends it with the screen
  });
}

/**
 * Play a source that dies away.
 * @param {AudioContext} context
 * @param {AudioScheduledSourceNode} source
 * @param {{ after: number, lasts: number, gain: number, through?: AudioNode }} how in seconds
 */
function strike(context, source, { after, lasts, gain, through }) {
  const [volume, at] = [new GainNode(context), context.currentTime + after];
  volume.gain.setValueAtTime(gain, at);
  volume.gain.exponentialRampToValueAtTime(0.001, at + lasts);
  (through ? source.connect(through) : source).connect(volume).connect(context.destination);
  source.start(at);
  source.stop(at + lasts);
}

/** A suspended context would save its sounds up, and play them all at once. */
const ready = () => (comforts.sound && audio?.state !== "suspended" ? audio : undefined);

/**
 * @param {number[]} pitches
 * @param {{ after: number, gap: number, lasts: number, gain: number }} how
 */
function ring(pitches, how) {
  const context = ready();
  if (!context) return;
  for (const [n, frequency] of pitches.entries())
    strike(context, new OscillatorNode(context, { frequency }), { ...how, after: how.after + n * how.gap });
}

/** The table waits for you. */
export const chime = () => ring([659, 988], { after: 0, gap: 0.14, lasts: 0.7, gain: 0.15 });

/**
 * A point lands.
 * @param {number} after seconds from now
 */
export const clink = (after) => ring([1568, 2093], { after, gap: 0.06, lasts: 0.3, gain: 0.05 });

/**
 * Dice land on wood. Each bounces, sooner and softer every time.
 * @param {number} dice
 */
export function rattle(dice) {
  const context = ready();
  if (!context) return;
  const buffer = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  for (let die = 0; die < Math.min(dice, 5); die += 1) {
    const frequency = 1400 + Math.random() * 1600;
    let after = Math.random() * 0.1;
    for (const force of [1, 0.65, 0.4, 0.25, 0.15]) {
      const through = new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 4 });
      const knock = new AudioBufferSourceNode(context, { buffer });
      strike(context, knock, { after, lasts: 0.06, gain: 0.8 * force, through });
      after += force * (0.11 + Math.random() * 0.06);
    }
  }
}
