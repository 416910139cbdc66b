// <vs-offline>: says whether the site is saved on this device, and offers to save a large one.

import { el } from "../site.js";
import { progress, save, saveWholeSite, saving, startSaving } from "./saving.js";

const MEGABYTE = 1e6;

class OfflineStatus extends HTMLElement {
  #draw = () => this.replaceChildren(...describe());

  connectedCallback() {
    saving.addEventListener("change", this.#draw);
    this.#draw();
  }

  disconnectedCallback() {
    saving.removeEventListener("change", this.#draw);
  }
}

/** @returns {(Node | string)[]} */
function describe() {
  if (!progress) return [];
  const { total, missing, failure } = progress;
  if (failure === "QuotaExceededError") return ["This device has no room to save the site.", button("Try again", save)];
  if (failure) return ["Not all of the site is saved.", button("Try again", save)];
  if (progress.saving) {
    const bar = el("progress", { max: total, value: total - missing, "aria-label": "Saving for offline" });
    return [`Saving for offline, ${megabytes(missing)} to go`, bar];
  }
  return missing ? [button(`Save for offline (${megabytes(missing)})`, saveWholeSite)] : ["Saved for offline"];
}

/** @param {number} bytes */
function megabytes(bytes) {
  return `${Math.ceil(bytes / MEGABYTE)} MB`;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
function button(label, onclick) {
  return el("button", { type: "button", onclick }, label);
}

customElements.define("vs-offline", OfflineStatus);
startSaving();
