// The six polyhedra, and how to turn one. x is right, y is up, and z points at the viewer.

import { range } from "../../text.js";

/** @typedef {number[]} Vector */
/** @typedef {Vector[]} Turn a rotation, as the rows of its matrix */
/** @typedef {{ centre: Vector, right: Vector, up: Vector, normal: Vector, corners: Vector[] }} Facet */
/** @typedef {{ corners: Vector[], facets: Facet[], bevel: number, print: number, lean: number }} Solid */
/** @typedef {Omit<Solid, "facets"> & { normals: Vector[], radius: number }} Shape */

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector) => Vector} */
const minus = (a, b) => a.map((part, axis) => part - b[axis]);
/** @type {(a: Vector, by: number) => Vector} */
const times = (a, by) => a.map((part) => part * by);
/** @type {(a: Vector, b: Vector) => Vector} */
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
/** @param {Vector} a */
export const unit = (a) => times(a, 1 / Math.hypot(...a));
/** @param {Vector[]} points */
const middle = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** @type {(turn: Turn, point: Vector) => Vector} */
export const turned = (turn, point) => [
  dot(turn[0], point),
  dot(turn[1], point),
  dot(turn[2], point),
];

/** The last turn is made first. @param {Turn[]} turns */
export const combined = (...turns) =>
  turns.reduce((a, b) =>
    a.map((row) =>
      [0, 1, 2].map((at) =>
        dot(
          row,
          b.map((r) => r[at]),
        ),
      ),
    ),
  );

/** @type {(axis: Vector, angle: number) => Turn} */
export function about([x, y, z], angle) {
  const [s, c] = [Math.sin(angle), Math.cos(angle)];
  const t = 1 - c;
  return [
    [t * x * x + c, t * x * y - s * z, t * x * z + s * y],
    [t * x * y + s * z, t * y * y + c, t * y * z - s * x],
    [t * x * z - s * y, t * y * z + s * x, t * z * z + c],
  ];
}

const PHI = (1 + Math.sqrt(5)) / 2;
/** @type {(part: number) => number[]} */
const signed = (part) => (part ? [part, -part] : [0]);
/** @param {Vector} point */
const mirrored = ([a, b, c]) =>
  signed(a).flatMap((x) => signed(b).flatMap((y) => signed(c).map((z) => [x, y, z])));
/** @param {Vector} point */
const cycled = ([a, b, c]) =>
  [
    [a, b, c],
    [b, c, a],
    [c, a, b],
  ].flatMap(mirrored);

const CUBE = mirrored([1, 1, 1]);
const TETRAHEDRON = CUBE.filter(([x, y, z]) => x * y * z > 0);
const OCTAHEDRON = cycled([1, 0, 0]);
const ICOSAHEDRON = cycled([0, 1, PHI]);
const DODECAHEDRON = [...CUBE, ...cycled([0, PHI, 1 / PHI])];
/** The zigzag of a d10's waist, at which its kites are flat. */
const ZIGZAG = Math.tan(Math.PI / 10) ** 2;
const WAIST = range(0, 9).map((step) => [
  Math.cos((step * Math.PI) / 5),
  Math.sin((step * Math.PI) / 5),
  step % 2 ? ZIGZAG : -ZIGZAG,
]);
const KITES = WAIST.map((corner, step) => {
  const pole = [0, 0, -Math.sign(corner[2])];
  const normal = cross(minus(corner, pole), minus(WAIST[(step + 1) % 10], pole));
  return times(normal, Math.sign(dot(normal, pole)));
});

/**
 * `radius` and `bevel` are in widths of the die's place, `print` is the size of a face's lettering
 * and `lean` the angle from which a die at rest is seen.
 * @type {Record<number, Shape>}
 */
const SHAPES = {
  4: {
    corners: TETRAHEDRON,
    normals: TETRAHEDRON.map((c) => times(c, -1)),
    radius: 0.53,
    bevel: 0.05,
    print: 0.44,
    lean: 0.56,
  },
  6: { corners: CUBE, normals: OCTAHEDRON, radius: 0.47, bevel: 0.085, print: 0.64, lean: 0.3 },
  8: { corners: OCTAHEDRON, normals: CUBE, radius: 0.52, bevel: 0.04, print: 0.42, lean: 0.16 },
  10: {
    corners: [...WAIST, ...mirrored([0, 0, 1])],
    normals: KITES,
    radius: 0.47,
    bevel: 0.04,
    print: 0.37,
    lean: 0.1,
  },
  12: {
    corners: DODECAHEDRON,
    normals: ICOSAHEDRON,
    radius: 0.45,
    bevel: 0.05,
    print: 0.42,
    lean: 0.12,
  },
  20: {
    corners: ICOSAHEDRON,
    normals: DODECAHEDRON,
    radius: 0.48,
    bevel: 0.045,
    print: 0.35,
    lean: 0.08,
  },
};

/**
 * A face reads upright with its sharpest corner on top, or a square one with a side there.
 * @param {Vector[]} all the solid's corners
 * @param {Vector} normal
 * @returns {Facet}
 */
function facetOf(all, normal) {
  const height = Math.max(...all.map((corner) => dot(corner, normal)));
  const corners = all.filter((corner) => dot(corner, normal) > height - 1e-6);
  const centre = middle(corners);
  const spokes = corners.map((corner) => minus(corner, centre));
  const longest = spokes.reduce((a, b) => (dot(b, b) > dot(a, a) + 1e-6 ? b : a));
  const up = turned(about(normal, all.length === 8 ? Math.PI / 4 : 0), unit(longest));
  const right = cross(up, normal);
  const flat = spokes.map((spoke) => [dot(spoke, right), -dot(spoke, up)]);
  flat.sort(([x, y], [u, v]) => Math.atan2(y, x) - Math.atan2(v, u));
  return { centre, right, up, normal, corners: flat };
}

/** Opposite faces add up to the same, as on real dice. @param {Vector[]} normals */
function numbered(normals) {
  const half = normals.filter((normal) => dot(normal, [0.1, 0.3, 1]) > 0);
  return normals.length === 4 ? normals : [...half, ...half.map((n) => times(n, -1)).reverse()];
}

/** @type {(shape: Shape) => Solid} */
function carved({ normals, radius, ...shape }) {
  const reach = Math.max(...shape.corners.map((corner) => Math.hypot(...corner)));
  const corners = shape.corners.map((corner) => times(corner, radius / reach));
  const facets = numbered(normals.map(unit)).map((normal) => facetOf(corners, normal));
  return { ...shape, corners, facets };
}

/** @type {Map<number, Solid>} */
const solids = new Map();

/** The smallest solid with enough faces. As with real ones, a d2 or d3 is a cube. @param {number} sides */
export function solidFor(sides) {
  const count = sides < 4 ? 6 : ([4, 6, 8, 10, 12].find((faces) => faces >= sides) ?? 20);
  const solid = solids.get(count) ?? carved(SHAPES[count]);
  solids.set(count, solid);
  return solid;
}
