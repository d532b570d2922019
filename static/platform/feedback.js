// What a roll sounds and feels like.

/** In seconds, in step with the bounces on screen. */
const CLACKS = [0.1, 0.14, 0.17, 0.27, 0.32, 0.39, 0.44];
const KNOCK_SECONDS = 0.06;

/** @type {AudioContext | undefined} */
let audio;

/** Call it in a tap: Safari starts no audio later. */
export function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

/**
 * Each knock is a burst of band-pass filtered noise, which sounds like resin on wood.
 * @param {AudioContext} context
 */
function rattle(context) {
  const buffer = context.createBuffer(1, context.sampleRate * KNOCK_SECONDS, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (const at of samples.keys()) {
    samples[at] = (2 * Math.random() - 1) * (1 - at / samples.length) ** 6;
  }
  for (const [index, delay] of CLACKS.entries()) {
    const knock = new AudioBufferSourceNode(context, { buffer });
    const frequency = 1400 + 1800 * Math.random();
    const band = new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 5 });
    const loudness = new GainNode(context, { gain: 3 / (1 + index / 2) });
    knock.connect(band).connect(loudness).connect(context.destination);
    knock.start(context.currentTime + delay);
  }
}

/**
 * @param {boolean} sound
 * @param {boolean} vibration
 */
export function diceFell(sound, vibration) {
  if (audio && sound) rattle(audio);
  if (vibration) navigator.vibrate?.([18, 40, 12]);
}
