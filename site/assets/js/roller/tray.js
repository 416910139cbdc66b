// The tray's frame. It is `closed`, `low` (leaving room to read and tap the page) or `open`.

import { button } from "../controls/buttons.js";
import { startingNotice } from "../core/rules.js";
import { el } from "../site.js";

export const parts = {
  chooser: el("select", { "aria-label": "Kind of roll" }),
  status: el("div", { role: "status" }),
  next: el("div", { class: "vs-next" }),
  summary: el("p", { class: "vs-summary" }),
  fields: el("div", { class: "vs-fields" }),
  more: el("div", { class: "vs-fields" }),
  odds: el("div", { class: "vs-tray-odds" }),
  refusal: el("p", { class: "vs-refusal", role: "alert" }),
  faces: el("input", { type: "text", id: "vs-faces", placeholder: "3, 4", autocomplete: "off" }),
  history: el("ol", { class: "vs-history" }),
  extras: el("p", { class: "vs-actions" }),
  roll: el("button", { class: "vs-action vs-primary" }, "Roll"),
};

const resize = button("Set up", () => show(tray.dataset.size === "open" ? "low" : "open"), {
  "aria-expanded": "false",
});
const body = el(
  "div",
  { class: "vs-tray-body", tabindex: 0, role: "group", "aria-label": "Result and set-up" },
  parts.status,
  parts.next,
  parts.summary,
  el("div", { class: "vs-when-open" }, parts.fields),
  parts.odds,
  el(
    "div",
    { class: "vs-when-open" },
    el(
      "details",
      {},
      el("summary", {}, "More options"),
      parts.more,
      el(
        "div",
        { class: "vs-input", "data-kind": "text" },
        el("label", { for: "vs-faces" }, "Dice rolled by hand"),
        parts.faces,
      ),
      parts.extras,
    ),
    el("details", {}, el("summary", {}, "History"), parts.history),
  ),
);

export const tray = el(
  "form",
  { class: "vs-tray md-typeset", "aria-label": "Dice roller", "data-size": "closed", novalidate: true },
  el("header", {}, parts.chooser, button("×", close, { class: "vs-remove", "aria-label": "Close the dice roller" })),
  body,
  startingNotice(),
  parts.refusal,
  el("footer", {}, resize, parts.roll),
);

tray.addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
  // Material's search would take "s", "f" and "/" as its shortcuts.
  if (event.key.length === 1) event.stopPropagation();
});
// The page can then scroll clear of the tray.
new ResizeObserver(() => document.body.style.setProperty("--vs-tray-height", `${tray.offsetHeight}px`)).observe(tray);
document.body.append(tray);

/** @type {Element | null} */
let cameFrom = null;

/** @param {"low" | "open"} size */
export function show(size) {
  if (!tray.contains(document.activeElement)) cameFrom = document.activeElement;
  tray.dataset.size = size;
  resize.textContent = size === "open" ? "Hide set-up" : "Set up";
  resize.ariaExpanded = String(size === "open");
}

/** Shows the tray without changing its size if it is showing already. */
export function reveal() {
  show(tray.dataset.size === "open" ? "open" : "low");
  body.scrollTop = 0;
}

function close() {
  tray.dataset.size = "closed";
  if (cameFrom instanceof HTMLElement) cameFrom.focus({ preventScroll: true });
}
