// A campaign that another device runs. Its commands, views and log go by a link, which sync/ sets.

const PREFIX = "at table ";

export const remote = {
  /**
   * @type {{ lookAt(seat: Seat): void,
   *   entries(firstBatch: number, onUnreadable: (cause: string) => void):
   *     AsyncGenerator<[position: number, entry: Entry]> } | null}
   */
  link: null,
};

/** @param {string} seat */
export const remoteId = (seat) => PREFIX + seat;

/** @param {string} campaign */
export const isRemote = (campaign) => campaign.startsWith(PREFIX);
