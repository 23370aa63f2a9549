import type { Evidence } from "./evidence.js";

export const WEB_SOURCE = "web";

/** A search engine's snippet. Anyone can write one, so it is a lead for the reader and never a study. */
export const isWebPage = ({ citation }: Partial<Pick<Evidence, "citation">>): boolean =>
  citation?.source === WEB_SOURCE;
