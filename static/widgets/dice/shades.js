// A material's colour in any light. A canvas reads OKLCH slowly, so it is given sRGB.

import { clamp, range } from "../../text.js";

const SHADES = 48;
const BRIGHTEST = 1.5;
/** From Oklab to the cones' responses, and from those to linear sRGB, by Björn Ottosson. */
const TO_CONES = [
  [0.3963, 0.2158],
  [-0.1056, -0.0639],
  [-0.0895, -1.2915],
];
const TO_RGB = [
  [4.0767, -3.3077, 0.231],
  [-1.2684, 2.6098, -0.3413],
  [-0.0042, -0.7034, 1.7076],
];

/** @type {(lightness: number, chroma: number, hue: number) => string} */
function rgb(lightness, chroma, hue) {
  const [a, b] = [Math.cos, Math.sin].map((part) => chroma * part((hue * Math.PI) / 180));
  const [l, m, s] = TO_CONES.map(([x, y]) => (lightness + x * a + y * b) ** 3);
  const linear = TO_RGB.map(([x, y, z]) => clamp(x * l + y * m + z * s, 0, 1));
  return `rgb(${linear.map((part) => Math.round(255 * part ** (1 / 2.2)))})`;
}

/** @type {Map<string, string[]>} */
const palettes = new Map();

/**
 * A light of 1 gives the material's own colour.
 * @param {import("./faces.js").Material} material
 * @param {number} hue the screen's
 */
export function shadesOf([lightness, chroma, own], hue) {
  const key = `${lightness} ${chroma} ${own ?? hue}`;
  /** @param {number} shade */
  const mix = (shade) =>
    rgb(lightness * (0.66 + (0.34 * BRIGHTEST * shade) / SHADES), chroma, own ?? hue);
  const palette = palettes.get(key) ?? range(0, SHADES).map(mix);
  palettes.set(key, palette);
  return (/** @type {number} */ light) => palette[Math.round((light / BRIGHTEST) * SHADES)];
}
