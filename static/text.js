// Reading what people type, and printing numbers.

/** Equal for names that differ only in case, width or spacing. @param {string} name */
export const folded = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** Null if it is no whole number. @param {string} typed */
export function readInteger(typed) {
  const plain = typed.normalize("NFKC").trim().replace(/^[−–]/, "-");
  return /^[+-]?\d+$/.test(plain) ? Number(plain) || 0 : null;
}

/**
 * @param {number | string} number text, if it is too large to be exact otherwise
 * @param {boolean} [signed]
 */
export const numeral = (number, signed) =>
  (signed && Number(number) > 0 ? "+" : "") + String(number).replace("-", "−");

/**
 * @param {number} count
 * @param {string} one
 */
export const plural = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @param {Die} die */
export const dieName = ({ sides, low, look }) =>
  low !== 1 || look === "fate" ? "dF" : `d${sides === 100 ? "%" : sides}`;

/**
 * @param {number} low
 * @param {number} high
 */
export const range = (low, high) => Array.from({ length: high - low + 1 }, (_, i) => low + i);

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
