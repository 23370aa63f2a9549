import { stripVTControlCharacters } from "node:util";

/** Without the colours of text copied from a terminal. */
export const withoutColours = (text: string): string =>
  text.includes("\u001b") ? stripVTControlCharacters(text) : text;

/** Also without the NULs that pad a fixed-width export. */
export const withoutStrayCodes = (text: string): string => withoutColours(text).replaceAll("\0", "");
