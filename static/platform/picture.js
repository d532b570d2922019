// Saves a drawing as a PNG.

import { html, render } from "lit-html";
import { download } from "./files.js";

const PAINT = [
  ...["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin", "opacity"],
  ...["font-size", "font-weight", "text-anchor"],
];
const MOST_PIXELS = 16_000_000; // Safari draws no larger canvas.

/**
 * An SVG on its own has no style sheet, so each shape takes its paint along.
 * @param {Markup} picture
 * @param {number} width
 * @param {number} height
 */
function standalone(picture, width, height) {
  const stage = Object.assign(document.createElement("div"), { hidden: true });
  render(html`<svg class="chart" width=${width} height=${height}>${picture}</svg>`, stage);
  document.body.append(stage);
  const shapes = [...stage.querySelectorAll("svg *")];
  const paints = shapes.map((shape) => {
    const style = getComputedStyle(shape);
    return PAINT.map((name) => `${name}:${style.getPropertyValue(name)}`).join(";");
  });
  stage.remove();
  for (const [index, shape] of shapes.entries()) {
    shape.setAttribute("style", `${paints[index]};font-family:sans-serif`);
  }
  return new XMLSerializer().serializeToString(stage.children[0]);
}

/**
 * @param {string} name
 * @param {{ picture: Markup, width: number, height: number }} drawing
 */
export async function downloadPicture(name, { picture, width, height }) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(standalone(picture, width, height))}`;
  await image.decode();
  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)));
  const size = { width: width * scale, height: height * scale };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(scale, scale);
  pen.drawImage(image, 0, 0);
  canvas.toBlob((png) => png && download(name, "png", png));
}
