// How much room a chart's words take.

const CHARACTER_PIXELS = 7.5;
/** An image is lettered in the system's font, which may be wider than the page's. */
const SLACK = 1.04;

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/** A quick estimate, for numbers. @param {string[]} texts */
export const widestText = (texts) =>
  CHARACTER_PIXELS * texts.reduce((most, text) => Math.max(most, text.length), 1);

/**
 * @param {string} text
 * @param {string} font a weight and a size, such as "bold 13px"
 */
export function textWidth(text, font) {
  ruler ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  ruler.font = `${font} sans-serif`;
  return SLACK * ruler.measureText(text).width;
}

/**
 * As many lines as it takes. A word that is too long for one is broken.
 * @param {string} text
 * @param {number} room
 * @param {string} font
 */
export function wrapped(text, room, font = "13px") {
  /** @param {string} part */
  const fits = (part) => textWidth(part.trimEnd(), font) <= room;
  const pieces = text.split(/(?<= )/).flatMap((word) => (fits(word) ? word : [...word]));
  const lines = [""];
  for (const piece of pieces) {
    if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd()).filter(Boolean);
}
