const INITIALS = /^(?:\p{Lu}[. ‐-]*){1,4}$|^(?:Jr|Sr|[23][nr]d)\.?$/u;
const ENDS_IN_INITIALS = /\s(?:\p{Lu}[.‐-]*){1,4}$/u;
// EndNote's tables run names together: "Adeli K.Lewis G. F."
const RUN_TOGETHER = /(?<=\p{Lu}\.)(?=\p{L}[\p{L}'’])/u;

/** The names in one cell, whether ";", "and", a comma or nothing at all parts them. */
export function splitAuthors(cell: string): string[] {
  // Scopus adds each author's number, and PubMed ends its list with a full stop.
  return split(cell.replace(/ \(\d{6,}\)/g, "").replace(/(?<= \p{Lu}{2,4})\.$/u, "")).map((name) => name.trim());
}

function split(cell: string): string[] {
  // A semicolon that ends "&amp;" parts nothing.
  const listed = cell.split(/(?<!&#?\w{1,8});|[|\n]/);
  if (listed.length > 1) return listed;
  const joined = cell.split(/,? (?:and|&) /);
  // "Food and Drug Administration" is one name.
  const ofPeople = joined.some((name) => name.includes(",") || ENDS_IN_INITIALS.test(name));
  if (joined.length > 1 && ofPeople) return joined.flatMap(splitAtCommas);
  return cell.split(RUN_TOGETHER).flatMap(splitAtCommas);
}

/** A comma parts "Smith JA, Doe B", but not "Smith, JA" or "van der Berg, Jan". */
function splitAtCommas(text: string): string[] {
  const pieces = text.split(",").map((piece) => piece.trim());
  const isInverted = pieces.length === 2 && !ENDS_IN_INITIALS.test(pieces[0] ?? "") && !isFullName(pieces);
  if (isInverted) return [text];
  const names: string[] = [];
  for (const piece of pieces) names.push(INITIALS.test(piece) && names.length > 0 ? `${names.pop()}, ${piece}` : piece);
  return names;
}

const isFullName = (pieces: readonly string[]): boolean =>
  pieces.every((piece) => /^\p{Lu}\S* (?:\S+ )?\p{Lu}\p{Ll}/u.test(piece));
