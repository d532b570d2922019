// The games, as the build wrote them down, with the Dice screen and the campaign's house rules.

import { games as declared } from "#built";

export const LINE = "dice";
/** The prefix of a house rule's id. */
export const HOUSE = "rule.";
const HOUSE_HUE = 125;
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

/** @type {(game: Pick<Game, "id" | "title">, checks: Check[]) => Game} */
const houseGame = (game, checks) => ({
  ...lineGame,
  ...game,
  ...{ shortTitle: game.title, checks, icon: "feather", hue: HOUSE_HUE },
});

/**
 * Replaces the listed house rules with those of the open campaign.
 * @param {View | null} view
 */
export function listHouseRules(view) {
  for (const { id } of games.splice(declared.length + 1).flatMap((game) => game.checks))
    checks.delete(id);
  const listed = new Map(view?.houseGames.map((game) => [game.id, houseGame(game, [])]));
  for (const check of view?.rules.flatMap((rule) => rule.check ?? []) ?? []) {
    checks.set(check.id, check);
    listed.get(check.game)?.checks.push(check);
  }
  games.push(...listed.values());
}

/** House rules that a link has brought to the lab, and that no campaign has. @type {Map<string, Check>} */
export const linkedRules = new Map();

/** @param {string} id */
export const findGame = (id) => games.find((game) => game.id === id);

/** @param {Check} check */
export const gameOf = (check) =>
  findGame(check.game) ?? houseGame({ id: check.id, title: check.title }, [check]);

/** @param {string} id */
export const checkOf = (id) => checks.get(id) ?? linkedRules.get(id) ?? lineCheck;

/** Such as "Defiant · Opposed". @param {Check} check */
export function fullTitle(check) {
  const game = gameOf(check);
  return game.checks.length > 1 || game.named ? `${game.title} · ${check.title}` : game.title;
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
export function groupsOf(character, { kind, groups, aside }) {
  const items = character.items.filter((item) => item.kind === kind);
  if (aside) return [{ group: "", items }];
  const names = new Set([...(groups.length ? groups : [""]), ...items.map(({ group }) => group)]);
  return [...names].map((group) => ({ group, items: items.filter((i) => i.group === group) }));
}

/**
 * @param {Character} character
 * @param {SheetItem} item
 */
export const sectionOf = (character, item) =>
  findGame(character.game)?.sheet?.sections.find(({ kind }) => kind === item.kind);
