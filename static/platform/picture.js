// Saves a drawing as a PNG, or as an SVG for print.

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
 * @param {(colour: string) => string} [ink]
 */
function standalone(picture, width, height, ink = (colour) => colour) {
  const stage = Object.assign(document.createElement("div"), { hidden: true });
  render(
    html`<svg class="chart" width=${width} height=${height} viewBox="0 0 ${width} ${height}">${picture}</svg>`,
    stage,
  );
  document.body.append(stage);
  const shapes = [...stage.querySelectorAll("svg *")];
  const paints = shapes.map((shape) => {
    const style = getComputedStyle(shape);
    return PAINT.map((name) => {
      const value = style.getPropertyValue(name);
      return `${name}:${["fill", "stroke"].includes(name) && value !== "none" ? ink(value) : value}`;
    }).join(";");
  });
  stage.remove();
  for (const [index, shape] of shapes.entries()) {
    shape.removeAttribute("fill");
    shape.setAttribute("style", `${paints[index]};font-family:sans-serif`);
  }
  return new XMLSerializer().serializeToString(stage.children[0]);
}

/** Gives the grey that is as light as a colour, spelt so that any drawing program reads it. */
function greys() {
  const canvas = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  return (/** @type {string} */ colour) => {
    for (const coat of ["white", colour]) {
      pen.fillStyle = coat;
      pen.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
    const level = Math.round(
      Math.sqrt(0.2126 * red ** 2 + 0.7152 * green ** 2 + 0.0722 * blue ** 2),
    );
    return `#${level.toString(16).padStart(2, "0").repeat(3)}`;
  };
}

/**
 * In greys on light paper, whatever the page's theme.
 * @param {string} name
 * @param {{ picture: Markup, width: number, height: number }} drawing
 */
export function downloadSvg(name, { picture, width, height }) {
  const { classList } = document.documentElement;
  const dark = classList.contains("dark");
  classList.remove("dark");
  classList.add("in-greys");
  const text = standalone(picture, width, height, greys()).replace(/<!--.*?-->/g, "");
  classList.remove("in-greys");
  classList.toggle("dark", dark);
  download(name, "svg", new Blob([text], { type: "image/svg+xml" }));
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
