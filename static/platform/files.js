// Ways out of the page: downloads, spreadsheets and the clipboard.

import { tell } from "../state.js";
import { isHomeScreenApp } from "./home-screen.js";

/** @param {File} file */
function saveThroughLink(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {File} file */
async function share(file, askedAgain = false) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const { name } = Object(error);
    // The sheet was closed, or a second tap found it open.
    if (name === "AbortError" || name === "InvalidStateError") return;
    // It opens only just after a tap, and a large file may have taken too long to make.
    if (name === "NotAllowedError" && !askedAgain) {
      tell("Your file is ready.", { label: "Save or share", run: () => share(file, true) });
    } else saveThroughLink(file);
  }
}

/**
 * A download link is unreliable in a Home Screen app, which gets the share sheet instead.
 * @param {string} name
 * @param {string} extension
 * @param {Blob} content
 */
export function download(name, extension, content) {
  const today = new Date().toLocaleDateString("sv");
  const file = new File([content], `oddsbones-${name}-${today}.${extension}`, {
    type: content.type,
  });
  if (isHomeScreenApp() && navigator.canShare?.({ files: [file] })) share(file);
  else saveThroughLink(file);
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
