// <dice-stage> paints the solid dice inside it, and moves them: into the pool, out of it, and
// through a throw. The page lays each die out where it ends up, with the face that was drawn, so
// no motion decides anything.

import { materialOf } from "./faces.js";
import { LETTERING, OVERHANG, paintDie, restingTurn } from "./painting.js";
import { sizeDice } from "./sizing.js";
import { about, combined, unit } from "./solids.js";

/**
 * What a canvas shows. A `restless` die tumbles until it is told its face.
 * @typedef {{ kind: Die, face: number | null, marks?: string, source?: number, restless?: boolean }} Shown
 */
/** @typedef {HTMLCanvasElement & { shows: Shown, painted?: string }} DieCanvas */
/** @typedef {{ x: number, y: number, size: number }} Position */
/** @typedef {{ motion: Animation, time: number, axis: number[], angle: number }} Flight */

const FLIGHT_MS = 470;
const SORT_MS = 300;
/** In a larger throw each die moves in every frame, and they take turns to be painted anew. */
const MOST_TURNED_IN_A_FRAME = 10;
const FINEST = 2.5;
const SHIFT = { duration: 220, easing: "ease-out" };
const MOST_REMEMBERED = 2000;

/** The dice that have fallen on this page, so that none falls twice. @type {Set<string>} */
const fallen = new Set();
/** Where the next throw heads, across and down the screen. @type {number[] | null} */
let heading = null;

/** @type {(x: number, y: number) => void} */
export const aimThrow = (x, y) => {
  heading = unit([x, y, 0]);
};

/** @type {(low: number, high: number) => number} */
const between = (low, high) => low + (high - low) * Math.random();
/** The same for a die each time that it is painted. @param {string} key */
const twistOf = (key) =>
  Math.sin([...key].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7));
/** @type {(spot: HTMLElement) => DieCanvas[]} */
const canvasesOf = (spot) => /** @type {DieCanvas[]} */ ([...spot.querySelectorAll("canvas")]);

/** The share of a flight that is still to come. @param {Flight} flight */
const leftOf = ({ motion, time }) => Math.max(0, 1 - Number(motion.currentTime ?? time) / time);

class DiceStage extends HTMLElement {
  /** @type {Map<HTMLElement, Position>} */
  positions = new Map();
  /** @type {Map<HTMLElement, Flight>} */
  flights = new Map();
  watcher = new ResizeObserver(() => this.schedule());
  /** Settles the stage's size, and that of its dice. @type {(stage: HTMLElement) => void} */
  fit = sizeDice;
  hue = 0;
  due = false;
  moving = false;
  frame = 0;
  frames = 0;

  connectedCallback() {
    this.watcher.observe(this);
    document.fonts.load(LETTERING).then(
      () => this.repaint(),
      () => {},
    );
  }

  disconnectedCallback() {
    this.watcher.disconnect();
  }

  /** Set at each drawing. @param {{ fit?: (stage: HTMLElement) => void }} scene */
  set drawn({ fit = sizeDice }) {
    this.fit = fit;
    this.schedule(true);
  }

  /**
   * The work waits for the frame, and so never holds the odds up.
   * @param {boolean} [moving] whether dice glide to their new places
   */
  schedule(moving = false) {
    this.moving ||= moving;
    if (!this.due) requestAnimationFrame(() => this.arrange());
    this.due = true;
  }

  repaint() {
    for (const canvas of canvasesOf(this)) Object.assign(canvas, { width: 0, painted: "" });
    this.schedule();
  }

  arrange() {
    const { moving } = this;
    Object.assign(this, { due: false, moving: false });
    if (!this.isConnected) return;
    this.fit(this);
    const before = this.positions;
    const all = /** @type {HTMLElement[]} */ ([...this.querySelectorAll("[data-die]")]);
    const spots = all.filter((spot) => spot.offsetHeight);
    this.hue = Number(document.documentElement.style.getPropertyValue("--hue"));
    this.positions = new Map(
      spots.map((s) => [s, { x: s.offsetLeft, y: s.offsetTop, size: s.offsetHeight }]),
    );
    // All are sized before any is painted: a canvas that letters itself makes the page lay itself out.
    for (const [spot, { size }] of this.positions) {
      const width = Math.round(size * OVERHANG * Math.min(devicePixelRatio, FINEST));
      for (const canvas of canvasesOf(spot).filter((each) => each.width !== width)) {
        Object.assign(canvas, { width, height: width, painted: "" });
      }
    }
    const thrown = spots.filter(({ dataset }) => dataset.falls && !fallen.has(dataset.die ?? ""));
    this.throw(thrown);
    if (moving && !thrown.length) this.shift(before);
    cancelAnimationFrame(this.frame);
    this.paint();
  }

  /** The pool closes up round the dice that come and go. @param {Map<HTMLElement, Position>} before */
  shift(before) {
    for (const [spot, { x, y, size }] of this.positions) {
      const was = before.get(spot);
      if (!was && !spot.dataset.falls) {
        spot.animate({ opacity: [0, 1], scale: [1.5, 1], translate: ["0 -30%", "0 0"] }, SHIFT);
      } else if (was && !this.flights.has(spot) && (was.x !== x || was.y !== y)) {
        const from = `${was.x - x}px ${was.y - y}px`;
        spot.animate({ translate: [from, "0 0"], scale: [was.size / size, 1] }, SHIFT);
      }
    }
    const stays = [...before.keys()].some((spot) => spot.isConnected);
    for (const [spot, position] of before)
      if (stays && !spot.isConnected) this.seeOff(spot, position);
  }

  /** @type {(spot: HTMLElement, position: Position) => void} */
  seeOff(spot, { x, y, size }) {
    const leaving = document.createElement("span");
    leaving.className = "leaving";
    leaving.style.cssText = `left: ${x}px; top: ${y}px; --die: ${size}px`;
    leaving.append(...spot.children);
    this.append(leaving);
    leaving.animate({ opacity: 0, scale: 0.4 }, SHIFT).onfinish = () => leaving.remove();
  }

  /** Each die lands where it would lie unsorted, and then slides to its place. @param {HTMLElement[]} spots */
  throw(spots) {
    if (!spots.length) return;
    if (fallen.size > MOST_REMEMBERED) fallen.clear();
    const [across, down] = heading ?? unit([between(-0.7, 0.7), -1, 0]);
    heading = null;
    const reach =
      Math.abs(across) * this.offsetWidth * 0.5 + Math.abs(down) * this.offsetHeight * 0.8;
    const inOrder = spots.toSorted((a, b) => Number(a.dataset.falls) - Number(b.dataset.falls));
    for (const [at, spot] of inOrder.entries()) {
      fallen.add(spot.dataset.die ?? "");
      const [home, landing] = [spot, spots[at]].map(
        (s) => /** @type {Position} */ (this.positions.get(s)),
      );
      const [x, y] = [
        landing.x - home.x + home.size * between(-0.1, 0.1),
        landing.y - home.y + home.size * between(-0.25, 0.25),
      ];
      const time = FLIGHT_MS * between(0.8, 1);
      const [far, duration] = [reach * between(0.75, 1.15), FLIGHT_MS + 60 + SORT_MS];
      /** @type {(left: number, scale: number, when: number, easing?: string) => Keyframe} */
      const step = (left, scale, when, easing = "linear") => ({
        translate: `${x * (1 - left / 2) - across * far * left}px ${y - down * far * left}px`,
        ...{ scale, offset: when / duration, easing },
      });
      const bounces = [
        step(1, 1.4, 0),
        step(0.4, 1, time * 0.3),
        step(0.2, 1.14, time * 0.48),
        step(0.06, 1, time * 0.68, "ease-out"),
      ];
      const sorting = [
        step(0, 1, time),
        step(0, 1, duration - SORT_MS, "ease-in-out"),
        { translate: "0 0", scale: 1 },
      ];
      const motion = spot.animate([...bounces, ...sorting], duration);
      const axis = unit([
        down + between(-0.4, 0.4),
        across + between(-0.4, 0.4),
        between(-0.4, 0.4),
      ]);
      this.flights.set(spot, { motion, time, axis, angle: between(7, 11) });
      spot.dataset.flying = "";
    }
  }

  /** Paints whatever has changed, and goes on each frame while any die is turning. */
  paint() {
    const now = performance.now();
    // Marks make the browser rebuild its layers, so all are shown at once, when nothing is moving.
    if (![...this.flights.values()].some(leftOf)) {
      for (const spot of this.flights.keys()) delete spot.dataset.flying;
      this.flights.clear();
    }
    let turning = this.flights.size > 0;
    this.parentElement?.toggleAttribute("data-rolling", turning);
    const stride = Math.ceil(this.flights.size / MOST_TURNED_IN_A_FRAME);
    let turn = this.frames++;
    for (const spot of this.positions.keys()) {
      if (this.flights.has(spot) && turn++ % stride) continue;
      for (const canvas of canvasesOf(spot)) {
        this.paintOne(canvas, spot, now);
        turning ||= Boolean(canvas.shows.restless);
      }
    }
    if (turning && this.isConnected) this.frame = requestAnimationFrame(() => this.paint());
  }

  /** @type {(canvas: DieCanvas, spot: HTMLElement, now: number) => void} */
  paintOne(canvas, spot, now) {
    const { kind, face, marks, source, restless } = canvas.shows;
    const flight = this.flights.get(spot);
    const picture = flight || restless ? "" : JSON.stringify([canvas.shows, this.hue]);
    if (picture && picture === canvas.painted) return;
    canvas.painted = picture;
    const twist = twistOf(spot.dataset.die ?? "");
    let turn = restingTurn(kind, face, twist);
    if (restless) turn = combined(about(unit([1, twist, 0.3]), now / 110), turn);
    if (flight) turn = combined(about(flight.axis, flight.angle * leftOf(flight) ** 1.8), turn);
    const material = materialOf(kind, flight ? "" : marks, source);
    paintDie(canvas, { kind, face, material, hue: this.hue, moving: !picture }, turn);
  }
}

customElements.define("dice-stage", DiceStage);
