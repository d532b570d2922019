// Saves the charts on screen as one PNG.

import { download } from "./files.js";

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "font-size", "font-weight"];
const MARGIN = 24;
const LINE = 28;
const MOST_PIXELS = 16_000_000; // Safari draws no larger canvas.

/** An SVG on its own has no style sheet, so each shape takes its paint along. */
async function standalone(/** @type {SVGSVGElement} */ chart) {
  const clone = /** @type {SVGSVGElement} */ (chart.cloneNode(true));
  const shapes = chart.querySelectorAll("*");
  clone.querySelectorAll("*").forEach((shape, index) => {
    const style = getComputedStyle(shapes[index]);
    const paint = [...PAINT, "text-anchor", "opacity"].map(
      (n) => `${n}:${style.getPropertyValue(n)}`,
    );
    shape.setAttribute("style", `${paint.join(";")};font-family:sans-serif`);
  });
  clone.querySelector(".highlight")?.remove();
  const image = new Image();
  const markup = new XMLSerializer().serializeToString(clone);
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  return { image, caption: chart.parentElement?.getAttribute("aria-label") ?? "" };
}

/**
 * @param {string} name
 * @param {string} title
 */
export async function downloadCharts(name, title) {
  const found = /** @type {NodeListOf<SVGSVGElement>} */ (document.querySelectorAll("svg.chart"));
  const charts = await Promise.all([...found].map(standalone));
  const inner = Math.max(480, ...charts.map(({ image }) => image.width));
  const width = inner + 2 * MARGIN;
  const height = charts.reduce(
    (sum, { image }) => sum + image.height + 2 * LINE,
    2 * MARGIN + LINE,
  );
  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)));
  const size = { width: width * scale, height: height * scale };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { backgroundColor, color } = getComputedStyle(document.body);
  pen.scale(scale, scale);
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = color;
  pen.font = "bold 18px sans-serif";
  let top = MARGIN + LINE / 2;
  pen.fillText(title, MARGIN, top, inner);
  pen.font = "15px sans-serif";
  for (const { image, caption } of charts) {
    pen.fillText(caption, MARGIN, top + 1.3 * LINE, inner);
    pen.drawImage(image, MARGIN, top + 2 * LINE);
    top += image.height + 2 * LINE;
  }
  canvas.toBlob((png) => png && download(name, "png", png));
}
