// Registers the service worker, asks it to save the site, and tells the page how far it has come.

import { giveWay } from "../core/rules.js";
import { markOutdated } from "../reading/navigation.js";
import { el, siteRoot } from "../site.js";

// The page and the roller get the connection to themselves first.
const HEAD_START_MS = 1000;

/** @typedef {{total: number, missing: number, saving: boolean, failure?: string}} Progress */

/** Fires `change` whenever `progress` does. */
export const saving = new EventTarget();
/** @type {Progress | undefined} */
export let progress;
let running = false;
let wholeSite = false;

export async function startSaving() {
  // There are no service workers over plain HTTP, as on a home network.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  if (document.querySelector("meta[name=vaultsync-preview]")) {
    const earlier = await workers.getRegistration(siteRoot);
    if (earlier?.scope === siteRoot.href) await earlier.unregister();
    return;
  }
  const script = new URL("sw.js", siteRoot).href;
  let controlled = workers.controller?.scriptURL === script;
  workers.addEventListener("controllerchange", () => {
    if (controlled) offerReload();
    controlled = true;
    save();
  });
  await new Promise((resolve) => setTimeout(resolve, controlled ? 0 : HEAD_START_MS));
  await giveWay();
  // With no signal this fails, and the worker that is already there carries on.
  const registration = await workers.register(script, { updateViaCache: "none" }).catch(() => undefined);
  if (registration) watchForUpdates(registration);
}

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdates(registration) {
  const noteUpdate = () => registration.active && registration.installing && markOutdated();
  const check = () => document.hidden || Promise.allSettled([registration.update()]);
  registration.addEventListener("updatefound", noteUpdate);
  document.addEventListener("vs:page", check);
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  addEventListener("online", save);
  noteUpdate();
  save();
}

export function saveWholeSite() {
  wholeSite = true;
  // Asks the browser not to clear the copy when space runs short.
  navigator.storage.persist();
  save();
}

export async function save() {
  const worker = () => navigator.serviceWorker.getRegistration(siteRoot);
  if (running) return;
  running = true;
  for (let registration = await worker(); registration?.active && registration.scope === siteRoot.href;) {
    await giveWay();
    progress = await saveForOneTurn(registration.active);
    saving.dispatchEvent(new Event("change"));
    registration = progress.saving ? await worker() : undefined;
  }
  running = false;
}

/**
 * @param {ServiceWorker} worker
 * @returns {Promise<Progress>}
 */
function saveForOneTurn(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ page: location.href, wholeSite }, [port2]);
  return new Promise((resolve) => (port1.onmessage = (event) => resolve(event.data)));
}

function offerReload() {
  markOutdated();
  document.querySelector(".vs-notice")?.remove();
  /** @type {HTMLElement} */
  const notice = el(
    "div",
    { class: "vs-notice", role: "alert" },
    "The site has been updated.",
    el("button", { type: "button", onclick: () => location.reload() }, "Reload"),
    el("button", { type: "button", onclick: () => notice.remove() }, "Later"),
  );
  document.body.append(notice);
}
