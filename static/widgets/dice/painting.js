// Paints one solid die on its canvas, turned any way.

import { inkOn, printOn } from "./faces.js";
import { shadesOf } from "./shades.js";
import { about, combined, dot, solidFor, turned, unit } from "./solids.js";

/** @typedef {import("./solids.js").Turn} Turn */
/** @typedef {import("./solids.js").Solid} Solid */
/** @typedef {import("./faces.js").Material} Material */

/** A canvas is this much wider than its die's place, to hold the corners as they turn. */
export const OVERHANG = 1.25;
export const LETTERING = "800 50px Atkinson";
const X = [1, 0, 0];
const Z = [0, 0, 1];
const LAMP = unit([-0.35, 0.5, 1]);

/** @type {Map<string | Solid, Path2D>} */
const paths = new Map();

/** @type {(key: string | Solid, make: () => Path2D) => Path2D} */
function kept(key, make) {
  if (!paths.has(key)) paths.set(key, make());
  return /** @type {Path2D} */ (paths.get(key));
}

/** All of a solid's faces have one outline, with its corners rounded. @param {Solid} solid */
function outlineOf({ facets: [{ corners }], bevel }) {
  const path = new Path2D();
  const [first, last] = [corners[0], corners[corners.length - 1]];
  path.moveTo((first[0] + last[0]) / 2, (first[1] + last[1]) / 2);
  for (const [at, [x, y]] of corners.entries()) {
    const [nextX, nextY] = corners[(at + 1) % corners.length];
    path.arcTo(x, y, nextX, nextY, bevel * (corners.length === 3 ? 0.3 : 0.7));
  }
  return path;
}

/** The points on the rim of these, in order. @param {number[][]} points */
function rimOf(points) {
  /** @param {number[][]} sorted */
  const half = (sorted) => {
    /** @type {number[][]} */
    const rim = [];
    for (const [x, y] of sorted) {
      while (rim.length > 1) {
        const [[ax, ay], [bx, by]] = rim.slice(-2);
        if ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) break;
        rim.pop();
      }
      rim.push([x, y]);
    }
    return rim.slice(1);
  };
  points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(points), ...half(points.reverse())];
}

/**
 * How a die lies with this face up. With none, it stands on a corner, so as to show no result.
 * @param {Die} kind
 * @param {number | null} face
 * @param {number} twist from −1 to 1, so that no two lie alike
 */
export function restingTurn({ sides, low }, face, twist) {
  const { facets, lean } = solidFor(sides);
  const position =
    face === null ? Math.min(sides, facets.length) - 1 : (face - low) % facets.length;
  const { right, up, normal, centre, corners } = facets[position];
  const upright = [right, up, normal];
  if (face !== null)
    return combined(about(unit([-1, -0.5, 0]), lean), about(Z, twist * 0.16), upright);
  const [x, y] = corners[corners.length - 1];
  const tipped = about(X, -Math.atan2(Math.hypot(x, y), dot(centre, normal)) * (0.92 + twist / 10));
  return combined(
    about(Z, twist * 0.2),
    tipped,
    about(Z, Math.atan2(-x, y) + twist * 0.12),
    upright,
  );
}

/**
 * The bevels are the body showing between the faces. Shaded like a ball, it lights them rightly.
 * @param {CanvasRenderingContext2D} pen
 * @param {Solid} solid
 * @param {Turn} turn
 * @param {(light: number) => string} colour
 */
function paintBody(pen, { corners, bevel }, turn, colour) {
  const glow = pen.createRadialGradient(-0.16, 0.22, 0.03, -0.06, 0.08, 0.62);
  glow.addColorStop(0, colour(1.3));
  glow.addColorStop(0.5, colour(0.92));
  glow.addColorStop(1, colour(0.1));
  pen.beginPath();
  for (const [x, y] of rimOf(corners.map((corner) => turned(turn, corner)))) pen.lineTo(x, y);
  pen.closePath();
  Object.assign(pen, {
    fillStyle: glow,
    strokeStyle: glow,
    lineWidth: 2 * bevel,
    lineJoin: "round",
  });
  pen.stroke();
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./faces.js").Print} print
 */
function paintPrint(pen, { text, path = "", x, y, size }) {
  const scale = text ? size / 50 : size;
  pen.transform(scale, 0, 0, scale, x, y);
  if (text) pen.fillText(text, 0, 17);
  else
    pen.fill(
      kept(path, () => new Path2D(path)),
      "evenodd",
    );
  pen.transform(1 / scale, 0, 0, 1 / scale, -x / scale, -y / scale);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{ kind: Die, face: number | null, material: Material, hue: number, moving: boolean }} die
 * @param {Turn} turn
 */
export function paintDie(canvas, { kind, face, material, hue, moving }, turn) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const solid = solidFor(kind.sides);
  const [half, scale, count] = [canvas.width / 2, canvas.width / OVERHANG, solid.facets.length];
  const shade = shadesOf(material, hue);
  const outline = kept(solid, () => outlineOf(solid));
  // A die of more than twenty sides shows the run of faces that its result is in.
  const first = count * Math.floor(((face ?? kind.sides + kind.low - 1) - kind.low) / count);
  pen.setTransform(scale, 0, 0, -scale, half, half);
  pen.globalAlpha = 1;
  pen.clearRect(-1, -1, 2, 2);
  paintBody(pen, solid, turn, shade);
  // Setting a font makes the browser work out styles, and a canvas keeps it until it is resized.
  if (pen.textAlign !== "center")
    Object.assign(pen, { font: `${LETTERING}, sans-serif`, textAlign: "center" });
  for (const [at, facet] of solid.facets.entries()) {
    const normal = turned(turn, facet.normal);
    if (normal[2] < 0.02) continue;
    const [right, up, centre] = [facet.right, facet.up, facet.centre].map((v) => turned(turn, v));
    const [x, y] = [0, 1].map((axis) => scale * (centre[axis] + solid.bevel * normal[axis]));
    pen.setTransform(
      scale * right[0],
      -scale * right[1],
      -scale * up[0],
      scale * up[1],
      half + x,
      half - y,
    );
    pen.globalAlpha = 1;
    pen.fillStyle = shade(Math.max(0, dot(normal, LAMP)) * 0.8 + normal[2] ** 4 * 0.3);
    pen.fill(outline);
    if (normal[2] < (moving ? 0.6 : 0.2)) continue;
    // Only the face that is up reads at full strength.
    pen.globalAlpha =
      face === null
        ? 0.45 + 0.6 * normal[2]
        : Math.min(1, 0.25 + (normal[2] / Math.cos(solid.lean)) ** 12);
    pen.fillStyle = inkOn(material);
    pen.scale(solid.print / 64, solid.print / 64);
    for (const print of printOn(kind, kind.low + ((first + at) % kind.sides)))
      paintPrint(pen, print);
  }
}
