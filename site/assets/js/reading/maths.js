// Draws formulas with KaTeX. Until it has loaded, they read as their source.

import { once } from "../site.js";
import { loadVendored } from "./vendor.js";

const loadKatex = once(async () => {
  await Promise.all([loadVendored("katex/katex.min.js"), loadVendored("katex/katex.min.css")]);
  return /** @type {any} */ (window).katex;
});

/** @param {HTMLElement} formula */
export async function enhance(formula) {
  const katex = await loadKatex();
  if (formula.firstElementChild) return;
  const displayMode = formula.classList.contains("vs-math-block");
  const errorColor = "var(--vs-red)";
  katex.render(formula.textContent, formula, { displayMode, errorColor, throwOnError: false, strict: false });
  if (formula.scrollWidth > formula.clientWidth) formula.tabIndex = 0;
}
