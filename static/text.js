// Reading what people type, and printing numbers.

export const MOST_NAME_LENGTH = 80;

/** Equal for names that differ only in case, width or spacing. @param {string} name */
export const folded = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** A tidy name, or an error that says why not. @param {string} typed */
export function readName(typed) {
  const name = typed.trim().replace(/\s+/g, " ");
  if (!name) throw new Error("A name cannot be empty.");
  const { length } = [...name];
  if (length > MOST_NAME_LENGTH) {
    throw new Error(`A name has at most ${MOST_NAME_LENGTH} characters, and this has ${length}.`);
  }
  return name;
}

/** Null if it is no whole number. @param {string} typed */
export function readInteger(typed) {
  const plain = typed.normalize("NFKC").trim().replace(/^[−–]/, "-");
  return /^[+-]?\d+$/.test(plain) ? Number(plain) || 0 : null;
}

/**
 * @param {number} number
 * @param {boolean} [signed]
 */
export const numeral = (number, signed) =>
  (signed && number > 0 ? "+" : "") + String(number).replace("-", "−");

/**
 * @param {number} count
 * @param {string} one
 */
export const plural = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @param {DieKind} die */
export const dieName = ({ sides, low }) => (low === 1 ? `d${sides === 100 ? "%" : sides}` : "dF");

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
