// Checks that data from outside has the shape of our records. A fault is named by its path.

import { checks, findGame } from "../catalogue.js";
import { MOST_NAME_LENGTH } from "../text.js";

/** @typedef {(value: unknown, path: string) => void} Shape */

export const MOST_ITEMS = 200;

/**
 * @param {string} expected
 * @param {(value: unknown) => boolean} test
 * @returns {Shape}
 */
const is = (expected, test) => (value, path) => {
  if (!test(value)) throw new Error(`${path} should be ${expected}`);
};

const text = is("text", (value) => typeof value === "string");
const id = is("an id", (value) => typeof value === "string" && value !== "");
const integer = is("a whole number", Number.isInteger);
const flag = is("true or false", (value) => typeof value === "boolean");
const simple = is("a plain value", (v) => v === null || (v !== undefined && typeof v !== "object"));
const object = is("a record", (v) => typeof v === "object" && v !== null && !Array.isArray(v));
const name = is(
  `a name of 1 to ${MOST_NAME_LENGTH} characters`,
  (value) => typeof value === "string" && value !== "" && [...value].length <= MOST_NAME_LENGTH,
);

/**
 * @param {number} low
 * @param {number} high
 */
const between = (low, high) =>
  is(`a number from ${low} to ${high}`, (v) => typeof v === "number" && v >= low && v <= high);

/** @param {unknown[]} values */
const oneOf = (...values) =>
  is(`one of ${values.map(String).join(", ")}`, (v) => values.includes(v));

/** @param {Shape} shape @returns {Shape} */
const orNull = (shape) => (value, path) => value === null || shape(value, path);

/** @param {Shape} shape @returns {Shape} */
const optional = (shape) => (value, path) => value === undefined || shape(value, path);

/** @param {Shape} shape @returns {Shape} */
const listOf =
  (shape, most = Number.POSITIVE_INFINITY) =>
  (value, path) => {
    is("a list", Array.isArray)(value, path);
    const list = /** @type {unknown[]} */ (value);
    if (list.length > most) throw new Error(`${path} should have at most ${most} items`);
    for (const [index, item] of list.entries()) shape(item, `${path}[${index}]`);
  };

/** @param {Shape} shape @returns {Shape} */
const mapOf = (shape) => (value, path) => {
  object(value, path);
  for (const [key, item] of Object.entries(Object(value))) shape(item, `${path}.${key}`);
};

/** @param {Record<string, Shape>} fields @returns {Shape} */
const record = (fields) => (value, path) => {
  object(value, path);
  for (const key in fields) fields[key](Object(value)[key], `${path}.${key}`);
};

const item = record({ id, kind: text, name, value: integer, group: text });
const picks = mapOf(listOf(item));
const changes = listOf(record({ item: text, by: integer, text }));
const die = { sides: between(1, 1_000_000), low: integer };
const figure = { p: between(0, 1), text };
const verdict = { name: text, degree: integer, label: text, detail: text, tone: text };

/** @type {Shape} */
export const character = (value, path) => {
  record({ id, game: text, name, items: listOf(item, MOST_ITEMS) })(value, path);
  const { game, items } = /** @type {Character} */ (value);
  const sections = findGame(game)?.sheet?.sections ?? [];
  is("a game with characters", () => sections.length > 0)(game, `${path}.game`);
  is("of different ids", () => new Set(items.map((i) => i.id)).size === items.length)(
    0,
    `${path}.items`,
  );
  for (const [index, { kind, value: level, group }] of items.entries()) {
    const place = `${path}.items[${index}]`;
    oneOf(...sections.map((section) => section.kind))(kind, `${place}.kind`);
    const { low = 0, high = 0, groups = [] } = sections.find((s) => s.kind === kind) ?? {};
    between(low, high)(level, `${place}.value`);
    if (groups.length) oneOf(...groups)(group, `${place}.group`);
  }
};

/** @type {Shape} */
const group = (value, path) => {
  const numbers = listOf(integer);
  record({ ...die, label: text, faces: numbers, marks: listOf(text), places: numbers })(
    value,
    path,
  );
  const { faces, marks, places, low, sides } = /** @type {Group} */ (value);
  listOf(between(low, low + sides - 1))(faces, `${path}.faces`);
  const matched = marks.length === faces.length && places.length === faces.length;
  is("as long as its marks and places", () => matched)(faces, `${path}.faces`);
};

const entryFields = {
  id,
  revision: integer,
  time: between(0, 8.64e15),
  check: text,
  game: text,
  title: text,
  character: orNull(record({ id, name: text })),
  label: text,
  obstacle: text,
  source: oneOf("rolled", "physical"),
  settings: mapOf(simple),
  rulings: mapOf(simple),
  picks,
  summary: text,
  throws: listOf(listOf(integer)),
  groups: listOf(group),
  verdict: orNull(record({ ...verdict, passed: orNull(flag) })),
  reason: text,
  notes: listOf(text),
  changes,
  payments: listOf(text),
  waived: flag,
  hidden: flag,
  attempt: orNull(text),
  trial: orNull(record({ p: between(0, 1), passed: flag })),
  total: orNull(integer),
  struck: oneOf(null, "undone", "replaced", "abandoned"),
};

/** @param {string} game @param {string} setting @returns {Shape} */
function ruling(game, setting) {
  const owner = [...checks.values()].find((c) => c.game === game && c.settings[setting]?.options);
  const options = owner?.settings[setting].options;
  return options ? oneOf(...options.map(({ value }) => value)) : simple;
}

/** @type {Shape} */
const fact = (value, path) => {
  record({ id })(value, path);
  const [kind, game, setting] = /** @type {Fact} */ (value).id.split(":");
  const shapes = new Map([
    ["secret", record({ value: orNull(integer), entries: listOf(id) })],
    ["pins", listOf(text)],
    ["last", text],
    ["gauge", integer],
    ["ruling", ruling(game, setting)],
  ]);
  record({ value: shapes.get(kind) ?? simple })(value, path);
};

/** @type {Record<StoreName, Shape>} */
export const stores = {
  characters: listOf(character),
  saved: listOf(
    record({
      id,
      name,
      check: text,
      settings: mapOf(simple),
      who: orNull(id),
      rival: orNull(id),
      picks,
    }),
  ),
  log: listOf(record(entryFields)),
  open: listOf(
    record({
      ...entryFields,
      need: record({ ...die, count: between(1, 1_000_000) }),
      odds: optional(
        orNull(
          record({
            chance: record({ ...figure, exact: text }),
            outcomes: listOf(record({ ...verdict, ...figure })),
          }),
        ),
      ),
      typed: optional(listOf(integer)),
      amends: optional(record({ id, changes })),
    }),
  ),
  facts: listOf(fact),
};
