// What surrounds every screen: navigation, banners, the notice and the dialog.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { startEngine } from "../../engine/engine.js";
import { closeDialog, complain, dismiss, redraw, state, tell } from "../../state.js";
import { saveAgain } from "../../store/play.js";
import { latestView } from "../../store/view.js";
import { plural } from "../../text.js";
import { button, icon, iconButton, link } from "../../widgets/controls.js";
import { lastCheck } from "../navigation.js";
import { exportOrComplain } from "../settings/backup.js";
import { tableBar } from "../together/loader.js";
import { menu } from "./menu.js";

async function trySavingAgain() {
  if (await saveAgain()) tell("Everything is saved.");
  else complain("Still nothing can be saved.");
}

function forgetSetAside() {
  state.setAside = [];
  redraw();
}

function banners() {
  const { engine, storageProblem, update, setAside, route } = state;
  const subject = /^lab\/(sweep|solve)/.test(route.path) ? lastCheck() : route.path;
  /** @type {(text: string, buttons: Markup) => Markup} */
  const alarm = (text, buttons) =>
    html`<div class="banner alarm" role="alert">${icon("triangle-alert")}<p>${text}</p>${buttons}</div>`;
  return [
    engine.status === "loading" &&
      html`<progress class="loading" aria-label="Loading the rules" value=${engine.progress}></progress>`,
    engine.status === "failed" &&
      alarm(`The rules engine stopped. ${engine.problem}`, button("Restart", startEngine)),
    storageProblem &&
      alarm(`${storageProblem} You can go on rolling, but nothing new is saved.`, [
        button("Export everything", exportOrComplain),
        button("Try again", trySavingAgain),
      ]),
    setAside.length &&
      alarm(
        `${plural(setAside.length, "stored record")} could not be read (${setAside[0]}). Whatever is set aside stays in every export, and the rest is as it was.`,
        button("Got it", forgetSetAside),
      ),
    latestView()?.rules.some(({ id, behind }) => behind && id === subject) &&
      html`<div class="banner">${icon("feather")}<p>This rule’s draft has a mistake, so its last working text is used.</p>${link("Edit", `rules/${subject}`)}</div>`,
    update &&
      !latestView()?.unfinished.includes(state.route.path) &&
      html`<div class="banner">${icon("sparkles")}<p>A new version is ready.</p>${button("Update now", update)}</div>`,
  ].map((banner) => banner || nothing);
}

function task() {
  if (!state.longTask) return nothing;
  const { title, done } = state.longTask;
  return html`<div class="banner task"><p>${title}</p><progress aria-label=${title} value=${done}></progress></div>`;
}

function notice() {
  if (!state.notice) return nothing;
  const { text, problem, action } = state.notice;
  const act = () => {
    dismiss();
    action?.run();
  };
  return html`<div class="notice ${problem ? "alarm" : ""}" role=${problem ? "alert" : nothing}>
    <p>${text}</p>${action && button(action.label, act)}${iconButton("x", "Dismiss", dismiss)}
  </div>`;
}

/** @param {Element | undefined} element */
function syncDialog(element) {
  if (!(element instanceof HTMLDialogElement) || element.open === Boolean(state.dialog)) return;
  if (state.dialog) element.showModal();
  else element.close();
}

function dialog() {
  /** A tap on the backdrop lands on the dialog itself. @param {Event} event */
  const onClick = (event) => event.target === event.currentTarget && closeDialog();
  // Its content is drawn after this reference is set, and focus can only go there afterwards.
  const sync = ref((element) => queueMicrotask(() => syncDialog(element)));
  return html`<dialog ${sync} aria-labelledby="dialog-title" @cancel=${closeDialog} @click=${onClick}>
    ${
      state.dialog
        ? html`<div class="card"><h2 id="dialog-title">${state.dialog.title}</h2>${state.dialog.body()}
          ${iconButton("x", "Close", closeDialog, { kind: "quiet corner" })}</div>`
        : nothing
    }
  </dialog>`;
}

/** @param {Page} page */
export const shell = (page) =>
  html`${page.bare ? nothing : menu()}
    ${tableBar(page)}
    <main class=${state.notice ? "under-notice" : ""}>${banners()}${page.body}</main>
    <aside class="notices" aria-label="Notices" aria-live="polite">${notice()}</aside>
    ${task()}
    ${dialog()}`;
