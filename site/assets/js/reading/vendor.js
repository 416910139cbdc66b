// Loads the libraries that the build puts in the site.

import { el, siteRoot } from "../site.js";

/**
 * @param {string} path a script or style sheet, within the vendor folder
 * @returns {Promise<unknown>}
 */
export function loadVendored(path) {
  const url = new URL(`assets/vaultsync/vendor/${path}`, siteRoot).href;
  const element = path.endsWith(".css") ? el("link", { rel: "stylesheet", href: url }) : el("script", { src: url });
  return new Promise((resolve, reject) => {
    element.onload = resolve;
    element.onerror = () => reject(new Error(`${path} could not be fetched.`));
    document.head.append(element);
  });
}
