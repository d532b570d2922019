// Ways out of the page: downloads, spreadsheets and the clipboard.

import { tell } from "../state.js";

/**
 * @param {string} name
 * @param {string} extension
 * @param {Blob} content
 */
export function download(name, extension, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = `oddsbones-${name}-${new Date().toLocaleDateString("sv")}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A spreadsheet runs text that looks like a formula, and turns 1/2 or 007 into a date or a number.
 * A leading apostrophe keeps either as text.
 * @param {string | number} value
 */
function csvField(value) {
  if (typeof value === "number") return String(value);
  const risky = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]|^[\s\d.,:/%eE-]*\d[\s\d.,:/%eE-]*$/.test(value);
  return `"${(risky ? `'${value}` : value).replaceAll('"', '""')}"`;
}

/**
 * @param {string} name
 * @param {(string | number | Date)[][]} rows
 */
export function downloadCsv(name, rows) {
  const field = (/** @type {string | number | Date} */ value) =>
    value instanceof Date ? value.toLocaleString("sv") : csvField(value);
  const lines = rows.map((row) => `${row.map(field).join(",")}\r\n`);
  // Excel reads UTF-8 only after a byte order mark.
  download(name, "csv", new Blob(["\uFEFF", ...lines], { type: "text/csv" }));
}

/**
 * @param {string} text
 * @param {string} what
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    tell(`${what} copied.`);
  } catch {
    // There is no clipboard outside HTTPS.
    prompt(`${what}, to copy:`, text);
  }
}
