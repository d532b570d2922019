// The game master's side: the code to join by, and the seats.

import { html, nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { encode } from "uqr";
import { copy } from "../../platform/files.js";
import { closeDialog, openDialog, redraw } from "../../state.js";
import { latestView } from "../../store/view.js";
import { leave } from "../../sync/session.js";
import { button, iconButton, link, select } from "../../widgets/controls.js";
import { problemNote } from "../../widgets/waiting.js";
import { send } from "../commands.js";
import { lastCheck } from "../navigation.js";
import { lamp } from "./parts.js";

/** @typedef {import("../../sync/host.js").Host} Host */

/** @param {string} address */
function code(address) {
  const { size, data } = encode(address, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`<svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label="QR code of the table’s link">${svg`<path d=${squares.join("")}/>`}</svg>`;
}

/** @type {(title: string, text: Markup, label: string, act: () => unknown) => void} */
function confirm(title, text, label, act) {
  const go = () => {
    closeDialog();
    act();
  };
  openDialog(title, () => html`<p>${text}</p>${button(label, go, { kind: "primary" })}`);
}

/**
 * @param {Host} host
 * @param {SeatView} seat
 */
function seatRow(host, { id: seat, name, watching, characters }) {
  const character = characters.at(-1);
  const here = host.isConnected(seat);
  const free = (latestView()?.roles ?? []).filter(
    ({ id, taken }) => !taken || characters.some((own) => own.id === id),
  );
  /** @type {[string, string][]} */
  const options = free.map((role) => [role.id, role.name]);
  options.unshift(["", "No character"]);
  /** @param {string} who */
  const cast = (who) => send({ type: "cast", seat, who: who || null }).then(redraw);
  const words = html`<bdi>${name}</bdi> sees nothing more of the table. Their character and their rolls stay.`;
  const remove = () => confirm("Remove this seat?", words, "Remove", () => host.remove(seat));
  return html`<li class="seat" data-testid="seat">
    <div><b><bdi>${name}</bdi></b><small>${lamp(here, here ? "Connected" : "Cut off")}</small></div>
    ${watching ? html`<span class="aside">Table view</span>` : select(`${name} plays`, options, character?.id ?? "", cast)}
    ${iconButton("x", `Remove ${name}`, remove)}
  </li>`;
}

/** @param {Host} host */
export function hostScreen(host) {
  const { link: address = "", relay } = host.place;
  const { seats, line } = host;
  const local = /^(localhost|127\.|\[::1\])/.test(new URL(address).hostname);
  const words = "Every device leaves it, and its link stops working. The campaign stays here.";
  const close = () => confirm("Close the table?", words, "Close it", leave);
  return html`${line.up === false ? problemNote(`The broker at ${new URL(relay).host} does not answer. This page keeps trying.`) : nothing}
    <div class="cards">
      <section class="card stack invite"><h2>Scan to join</h2>
        ${guard([address], () => code(address))}
        ${button("Copy the link", () => copy(address, "Link"), { icon: "link" })}
        ${local ? html`<p class="aside">This link works on this computer only. To let phones in, close the table and run <code>oddsbones serve --table --host 0.0.0.0</code></p>` : nothing}
      </section>
      <section class="card stack"><h2>Seats</h2>
        <p class="row" data-testid="connection">${lamp(Boolean(line.up), line.up ? "The table is open" : "Not connected")}</p>
        ${
          seats.length
            ? html`<ul class="seat-list">${repeat(
                seats,
                ({ id }) => id,
                (seat) => seatRow(host, seat),
              )}</ul>`
            : html`<p>Whoever scans the code shows up here, for you to admit.</p>`
        }
        <p class="aside">Keep Oddsbones open on this device: it throws the dice and keeps the campaign for everyone.</p>
        <div class="chips even">${link("Play", lastCheck(), { icon: "dices", kind: "primary" })}${button("Close the table", close)}</div>
      </section>
    </div>`;
}
