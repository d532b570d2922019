// What a roll sounds and feels like.

const CLACKS = [0, 0.07, 0.16, 0.21, 0.3];

/** @type {AudioContext | undefined} */
let audio;

/** Call it in a tap: Safari starts no audio later. */
export function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

/** @param {AudioContext} context */
function rattle(context) {
  for (const [index, delay] of CLACKS.entries()) {
    const start = context.currentTime + delay;
    const knock = new OscillatorNode(context, { type: "triangle" });
    const loudness = new GainNode(context);
    knock.frequency.setValueAtTime(900 + 700 * Math.random(), start);
    knock.frequency.exponentialRampToValueAtTime(180, start + 0.04);
    loudness.gain.setValueAtTime(0.5 / (index + 1), start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + 0.05);
    knock.connect(loudness).connect(context.destination);
    knock.start(start);
    knock.stop(start + 0.06);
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
