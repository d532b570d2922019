// Which games a campaign plays. Those are the ones in its menu.

import { games } from "../../catalogue.js";
import { state } from "../../state.js";
import { campaigns } from "../../store/campaigns.js";
import { isRemote } from "../../store/remote.js";
import { latestView, shownPlayed } from "../../store/view.js";

/** The games in a new campaign's menu. */
export const homeGames = games.slice(0, 3);

/** A player gets the table's games, and none while a new device waits to join. @param {Game} game */
function isPlayedUnasked(game) {
  const { open, heads } = campaigns;
  if (!isRemote(open))
    return homeGames.includes(game) && (heads.has(open) || state.route.path !== "together");
  const { parties = [], played = {} } = latestView() ?? {};
  const known = parties.length || Object.values(played).includes(true);
  return known ? parties.includes(game.id) : homeGames.includes(game);
}

/** @param {Game} game */
export const isPlayed = (game) => shownPlayed(game.id) ?? isPlayedUnasked(game);
