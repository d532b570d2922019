// Lays the tray out in the room that the screen leaves it. fitting.css says what each word of
// `data-fit` does; this tries them in turn, and keeps the first in which everything fits.

import { diceFit, heightWith, SMALLEST_DIE, sizeDice } from "../../widgets/dice/sizing.js";

/**
 * The space-saving steps to try, in order, and the smallest die in pixels that each step accepts.
 * @type {[string, number][]}
 */
const STEPS = [
  ["", 80],
  ["", 48],
  ["tight", 44],
  ["tight folded", 44],
  ["tight folded", 32],
  ["tight folded keyless", 32],
  ["tight folded keyless fewer", 28],
  ["tight folded keyless fewer brief", SMALLEST_DIE],
];
/** A pool only shrinks, so that the set-up stays still while it is changed. @type {[string, number][]} */
const POOL_STEPS = [
  ["", SMALLEST_DIE],
  ["tight", SMALLEST_DIE],
];
/** A tray that can grow does so until its dice are this large. */
const EASY_DIE = 52;
const MARGIN = 12;
/** In rem, the tray's width from which it can have two columns, and from which it prefers them. */
const [TWO_COLUMNS, WIDE] = [24, 34];

/** What was last laid out, and last brought into view. */
const last = { tray: /** @type {Element | null} */ (null), layout: "", roll: "", fault: "" };

/** Where the verdict and the offers may go, best first. @param {HTMLElement} tray */
function arrangements(tray) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = tray.clientWidth / rem;
  if (width < TWO_COLUMNS) return ["under"];
  if (!tray.querySelector(".offer")) return ["under", "across"];
  if (width >= WIDE) return ["beside", "across", "aside", "under"];
  return ["under", "aside", "across"];
}

/** @type {(tray: HTMLElement, stage: HTMLElement) => void} */
function arrange(tray, stage) {
  const prop = /** @type {HTMLElement} */ (stage.nextElementSibling);
  const { roll } = tray.dataset;
  const busy = roll || tray.querySelector(".offers");
  const layouts = busy ? arrangements(tray) : ["under"];
  /** @param {string} fit */
  const wordsFit = (fit) => {
    if (tray.dataset.fit !== fit) tray.dataset.fit = fit;
    measureRoom(tray);
    // The last row ends at the rim. Scroll sizes would count dice that are in the air.
    const rim = tray.clientHeight - Number.parseFloat(getComputedStyle(tray).paddingBottom);
    return [.../** @type {HTMLCollectionOf<HTMLElement>} */ (tray.children)].every(
      (part) => part.offsetTop + part.offsetHeight <= rim + 1,
    );
  };
  if (roll && tray.dataset.fit?.includes("tight")) wordsFit("under ");
  prop.style.height = roll ? `${Math.ceil(heightWith(stage, EASY_DIE))}px` : "";
  const steps = busy ? STEPS : POOL_STEPS;
  for (const [savings, size] of steps) {
    if (layouts.some((layout) => wordsFit(`${layout} ${savings}`) && diceFit(stage, size))) return;
  }
  const [savings] = steps[steps.length - 1];
  if (!layouts.some((layout) => wordsFit(`${layout} ${savings}`)))
    wordsFit(`under ${savings} long`);
}

/** The tray and the Roll bar must be in view together. @param {HTMLElement} tray */
function measureRoom(tray) {
  const main = /** @type {HTMLElement} */ (tray.closest("main"));
  const thumb = /** @type {HTMLElement} */ (tray.nextElementSibling);
  const folded = tray.dataset.fit?.includes("keyless") && thumb.querySelector(".next-roll");
  thumb.classList.toggle("with-keys", !folded && Boolean(thumb.querySelector(".keys")));
  const lip = thumb.offsetHeight;
  main.style.setProperty("--room", `${main.clientHeight - lip - MARGIN}px`);
  main.style.setProperty("--lip", `${lip}px`);
}

/** A new step of a roll, or a new mistake in the set-up, comes out from under the Roll bar. @type {(tray: HTMLElement, main: HTMLElement) => void} */
function reveal(tray, main) {
  const mistake = [...main.querySelectorAll(".setup :is(.fault, .mistake)")].at(-1);
  const roll =
    tray.dataset.roll &&
    `${tray.dataset.roll} ${main.clientWidth} ${main.style.getPropertyValue("--lip")}`;
  const fault = mistake?.textContent ?? "";
  if (roll && roll !== last.roll) tray.scrollIntoView({ block: "nearest" });
  else if (fault !== last.fault) mistake?.scrollIntoView({ block: "nearest" });
  Object.assign(last, { roll, fault });
}

/** Runs in the frame after each drawing. @param {HTMLElement} stage */
export function fitTray(stage) {
  const tray = /** @type {HTMLElement} */ (stage.closest(".tray"));
  const main = /** @type {HTMLElement} */ (tray.closest("main"));
  if (tray !== last.tray) Object.assign(last, { tray, layout: "", roll: "", fault: "" });
  measureRoom(tray);
  const words = () =>
    [...tray.querySelectorAll(":scope > :not(.recent)")].map((part) => part.textContent);
  const layout = () =>
    [
      ...[tray.dataset.roll, ...words(), stage.querySelectorAll(".spot").length],
      ...[tray.offsetWidth, tray.offsetHeight, stage.offsetHeight],
      ...[
        main.style.cssText,
        main.className,
        Boolean(main.querySelector(".next-roll")),
        document.fonts.status,
      ],
    ].join();
  if (layout() !== last.layout) {
    arrange(tray, stage);
    sizeDice(stage);
    last.layout = layout();
  }
  reveal(tray, main);
}
