import fc from "fast-check";

export const SEEDED = { seed: 9, numRuns: 200 };

const SYNTAX = [
  ..."{}[]()<>\"'\\,;:=@%&#|\t\n\r\0\uFEFF\uD800",
  "null",
  "__proto__",
  "constructor",
  "</",
  "&#0;",
  "1e999",
];

/** The text with a few stretches dropped, repeated, or replaced by signs that mean something to a parser. */
export function mangled(text: string) {
  const edit = fc.tuple(fc.nat(), fc.nat(12), fc.oneof(fc.constantFrom("", "twice"), fc.constantFrom(...SYNTAX)));
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) =>
    edits.reduce((sofar, [place, length, put]) => {
      const start = place % (sofar.length + 1);
      const stretch = sofar.slice(start, start + length);
      return sofar.slice(0, start) + (put === "twice" ? stretch + stretch : put) + sofar.slice(start + length);
    }, text),
  );
}

/** Text made of these pieces, with now and then any character at all. */
export function jumbleOf(pieces: string[], joint = "") {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 9 },
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  return fc.array(piece, { maxLength: 20, size: "max" }).map((parts) => parts.join(joint));
}
