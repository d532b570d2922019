// Which games a campaign plays. Those are the ones in its menu.

import { games } from "../../catalogue.js";
import { shownPlayed } from "../../store/view.js";

/** The games in a new campaign's menu. */
export const homeGames = games.slice(0, 3);

/** @param {Game} game */
export const isPlayed = (game) => shownPlayed(game.id) ?? homeGames.includes(game);
