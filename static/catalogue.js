// The games, as the build wrote them down, and the Dice screen dressed as one more.

import { games as declared } from "#built";

export const LINE = "dice";
/** The accent of screens that belong to no game. */
export const TOOL_HUE = 255;

/** @type {Check} */
const lineCheck = {
  id: LINE,
  game: LINE,
  title: "Dice",
  settings: {
    text: { name: "text", label: "Dice", default: "", start: null, required: false, ruling: "" },
  },
  panels: [],
  draws: [],
  chart: "bars",
  difficulty: "",
  secret: null,
  secondTry: "",
};

/** @type {Game} */
const lineGame = {
  id: LINE,
  title: "Dice",
  shortTitle: "Dice",
  credit: "",
  icon: "dices",
  hue: TOOL_HUE,
  checks: [lineCheck],
  reference: [],
  sheet: null,
};

export const games = [...declared, lineGame];
export const checks = new Map(games.flatMap((game) => game.checks).map((c) => [c.id, c]));

/** @param {string} id */
export const findGame = (id) => games.find((game) => game.id === id);

/** @param {Check} check */
export const gameOf = (check) => findGame(check.game) ?? lineGame;

/** @param {string} id */
export const checkOf = (id) => checks.get(id) ?? lineCheck;

/** Such as "Defiant · Opposed". @param {Check} check */
export function fullTitle(check) {
  const game = gameOf(check);
  return game.checks.length > 1 ? `${game.title} · ${check.title}` : game.title;
}

/** @param {Check} check */
export const rulingsOf = (check) => Object.values(check.settings).filter(({ ruling }) => ruling);

/** @param {Game} game */
export const rulingsOfGame = (game) => [
  ...new Map(game.checks.flatMap(rulingsOf).map((setting) => [setting.name, setting])).values(),
];

/**
 * A section's items, by the groups that it declares and any others that they are in.
 * @param {Character} character
 * @param {Section} section
 */
export function groupsOf(character, { kind, groups }) {
  const items = character.items.filter((item) => item.kind === kind);
  const names = new Set([...(groups.length ? groups : [""]), ...items.map(({ group }) => group)]);
  return [...names].map((group) => ({ group, items: items.filter((i) => i.group === group) }));
}

/**
 * @param {Character} character
 * @param {SheetItem} item
 */
export const sectionOf = (character, item) =>
  findGame(character.game)?.sheet?.sections.find(({ kind }) => kind === item.kind);
