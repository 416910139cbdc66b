/** The digest of offline.json. The build writes it above the worker's source. */
declare const EDITION: string;
