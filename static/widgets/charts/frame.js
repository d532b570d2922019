// Gives a chart its width, a cursor for finger and keyboard, and a line that reads the cursor out.

import { html, nothing, render } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { clamp } from "../../text.js";

/** A finger that moves further than this is reading values, not picking one. */
const TAP_PIXELS = 8;

class ChartFrame extends HTMLElement {
  /** @type {Chart | undefined} */
  #chart;
  /** @type {Drawing | undefined} */
  #drawing;
  /** @type {number | null} */
  #cursor = null;
  #width = 0;
  #pressed = { x: 0, y: 0 };
  #onPlot = false;
  #sizes = new ResizeObserver(([{ contentRect }]) => {
    if (Math.floor(contentRect.width) === this.#width) return;
    this.#width = Math.floor(contentRect.width);
    this.#drawing = undefined;
    // Drawing changes this element's height, which must not happen inside its own observer.
    requestAnimationFrame(() => this.#render());
  });

  connectedCallback() {
    this.#sizes.observe(this);
    queueMicrotask(() => {
      this.#width = Math.floor(this.getBoundingClientRect().width);
      this.#render();
    });
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
  }

  /** @param {Chart} chart */
  set chart(chart) {
    if (chart.data.some((part, index) => part !== this.#chart?.data[index]))
      this.#drawing = undefined;
    if (chart.count !== this.#chart?.count) this.#cursor = null;
    this.#chart = chart;
    this.#render();
  }

  /** @param {number} index */
  #moveTo(index) {
    this.#cursor = clamp(index, 0, (this.#chart?.count ?? 1) - 1);
    this.#render();
  }

  /** @param {PointerEvent} event */
  #point = ({ type, clientX: x, clientY: y }) => {
    const { left, top } = this.getBoundingClientRect();
    const index = this.#drawing?.locate(x - left, y - top) ?? -1;
    this.#onPlot = index >= 0;
    if (this.#onPlot) this.#moveTo(index);
    if (type === "pointerdown") this.#pressed = { x, y };
  };

  /** @param {MouseEvent} event */
  #click = ({ clientX, clientY }) => {
    const moved = Math.hypot(clientX - this.#pressed.x, clientY - this.#pressed.y);
    if (this.#onPlot && moved < TAP_PIXELS) this.#pick();
  };

  #pick() {
    if (this.#cursor !== null) this.#chart?.pick?.(this.#cursor);
  }

  /** @param {KeyboardEvent} event */
  #key = (event) => {
    const { stride = 0, count = 0 } = this.#chart ?? {};
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: stride,
      ArrowDown: -stride,
      Home: -count,
      End: count,
    };
    const step = steps[/** @type {keyof typeof steps} */ (event.key)];
    if (event.key === "Enter") this.#pick();
    if (!step) return;
    event.preventDefault();
    this.#moveTo((this.#cursor ?? -Math.sign(step)) + step);
  };

  #render() {
    const chart = this.#chart;
    if (!chart || !this.#width) return;
    this.#drawing ??= chart.draw(this.#width);
    const drawing = this.#drawing;
    const cursor = this.#cursor;
    const view = html`<div class="plot" role="group" tabindex="0" aria-label=${chart.label}
        @keydown=${this.#key} @pointerdown=${this.#point} @pointermove=${this.#point} @click=${this.#click}>
        <svg class="chart" aria-hidden="true" width=${this.#width} height=${drawing.height}>
          ${guard([drawing], () => drawing.picture)}
          <g class="highlight">${cursor === null ? nothing : drawing.highlight(cursor)}</g>
        </svg>
      </div>
      <p class="readout" aria-live="polite">${cursor === null ? (chart.hint ?? "Touch the chart to read it.") : html`<b>${chart.read(cursor)}</b>`}</p>`;
    render(view, this);
  }
}

customElements.define("chart-frame", ChartFrame);

/** @param {Chart} chart */
export const framed = (chart) => html`<chart-frame .chart=${chart}></chart-frame>`;
