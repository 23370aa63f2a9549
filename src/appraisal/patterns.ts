const alternatives = (list: string): string => list.trim().split(/\s+/).join("|").replaceAll("_", "[\\s-]");

/** Matches one whole word out of a list of patterns set apart by white space. */
export const anyOf = (list: string): RegExp => new RegExp(`^(?:${alternatives(list)})$`, "i");

/** Finds any of a list of phrases in running text. Inside a phrase, "_" stands for a space or a hyphen. */
export const phrases = (list: string): RegExp => new RegExp(`\\b(?:${alternatives(list)})(?![a-z])`, "i");
