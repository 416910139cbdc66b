// What the browser keeps. Keys carry the site's path, since other sites may share its host.

import { siteRoot } from "../site.js";

const PREFIX = `vaultsync:${siteRoot.pathname}:`;

/**
 * @param {string} name
 * @returns {any} undefined if nothing readable is stored
 */
export function read(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {unknown} value undefined removes it
 * @returns {boolean} false if storage is full or turned off
 */
export function write(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} start */
export function namesFrom(start) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
