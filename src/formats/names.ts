const GROUP_WORD =
  /\b(?:group|groups|investigators|collaborat\w+|consortium|committee|society|association|network|team|trial|trialists|study|project|program(?:me)?|organi[sz]ation|institutes?|university|college|cent(?:er|re)s?|council|task force|foundation|initiative|department|ministry|agency|academy|panel|alliance|administration|inc|ltd)\b/i;
const SUFFIX = /,? (?:Jr|Sr|II|III|IV|2nd|3rd|4th)\.?(?=,|$)/;
const SHORT_FORM = /^([^,]+) (\p{Lu}{1,4})$/u;
const DOTTED_FORM = /^([^,.]+) ((?:\p{Lu}\.[ -]?)+)$/u;
const PARTICLE = /^(?:van|von|de[lnrs]?|della|d[aiou]s?|l[ae]|te[nr]|al|el|bin|ibn|st\.)$/i;

/** "Smith JA", from a family name and given names or initials. */
export function personName(family: string, given = ""): string {
  const words = given.normalize().split(/[\s.‐-]+/);
  const shouted = /\p{Lu}{4}/u.test(given) && /\p{Lu}{2}/u.test(family) && given === given.toUpperCase();
  const initials = words.map((word) => {
    if (!shouted && /^\p{Lu}{1,4}$/u.test(word)) return word;
    return /^\p{Ll}/u.test(word) && PARTICLE.test(word) ? "" : (/\p{L}/u.exec(word)?.[0].toUpperCase() ?? "");
  });
  return `${family.trim()} ${initials.join("")}`.trim();
}

/** "Smith JA" for "Smith, John A." or "Smith J.A.". A group, or a name that is not split, stays as it is. */
export function readName(written: string): string {
  const name = written.replace(/\s+/g, " ").trim();
  // EndNote ends a group's name with a comma, and doubles those inside it.
  if (/^[^,]*,$|,,/.test(name)) return name.replace(/,$/, "").replaceAll(",,", ",");
  if (GROUP_WORD.test(name) && name.split(" ").length > 2) return name;
  const plain = name.replace(/,$/, "").replace(SUFFIX, "");
  const [family = "", given, ...more] = DOTTED_FORM.exec(plain)?.slice(1) ?? plain.split(",");
  if (given === undefined) return SHORT_FORM.test(plain) ? plain : name;
  // Several people in one field.
  if (more.length > 0 || given.trim().split(" ").length > 5) return name;
  return personName(family, given);
}

/** As `readName`, where a name without a comma has its given names first: "Jan van der Berg". */
export function readGivenFirstName(written: string): string {
  const words = written.trim().split(/\s+/);
  const name = words.join(" ");
  if (words.length < 2 || name.includes(",") || GROUP_WORD.test(name)) return readName(name);
  if ((SHORT_FORM.test(name) && /\p{Ll}/u.test(name)) || DOTTED_FORM.test(name)) return readName(name);
  const parts = name.replace(SUFFIX, "").split(" ");
  const particle = parts.findIndex((word, index) => index > 0 && PARTICLE.test(word));
  const start = particle > 0 ? particle : parts.length - 1;
  return personName(parts.slice(start).join(" "), parts.slice(0, start).join(" "));
}

/** The parts of "Smith JA", or undefined for a group or a name in another form. */
export function splitName(name: string): { family: string; given: string } | undefined {
  const [, family, initials] = SHORT_FORM.exec(name) ?? [];
  if (!family || !initials || GROUP_WORD.test(family)) return undefined;
  return { family, given: [...initials].map((letter) => `${letter}.`).join(" ") };
}

/** The names as written, if their short forms leave out given names. */
export function fullNames(written: readonly string[], short: readonly string[]): string | undefined {
  const letters = (names: readonly string[]): number => names.join("").replace(/\P{L}/gu, "").length;
  return letters(written) > letters(short) ? written.join("; ") : undefined;
}
