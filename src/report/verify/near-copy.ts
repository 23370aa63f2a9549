import { type Change, changesBetween } from "./asides.js";

const LEAST_SHARE_KEPT = 0.7;

/** The changes between the first and the last shared word, if they leave most of that stretch as it was. */
function changesInCopy(sentence: string, claim: string): Change[] | undefined {
  const changes = changesBetween(sentence, claim);
  const kept = changes.reduce((sum, change) => sum + change.kept, 0);
  const lost = changes.slice(1, -1).reduce((sum, { removed }) => sum + removed.length, 0);
  return kept > 0 && kept >= LEAST_SHARE_KEPT * (kept + lost) ? changes : undefined;
}

const shapeOf = (piece: string): string => piece.replace(/\d+(?:[.,·]\d+)*/g, "#");
const digitsOf = (piece: string): string =>
  piece
    .replace(/·/g, ".")
    .replace(/,(?=\d{3})|(?<=\.\d*)0+\b|\b0(?=\.)/g, "")
    .replace(/\.(?!\d)/, "");

/** A figure or a name, such as T7, in the place of another that the claim has not moved elsewhere. */
function findChangedDigit(changes: Change[]): string | undefined {
  const moved = new Set(changes.flatMap(({ added }) => added.map(digitsOf)));
  for (const { removed, added } of changes) {
    for (const written of added.filter((piece) => /\d/.test(piece))) {
      if (removed.some((piece) => digitsOf(piece) === digitsOf(written))) continue;
      const original = removed.find((piece) => shapeOf(piece) === shapeOf(written) && !moved.has(digitsOf(piece)));
      if (original) return `The claim has the number ${written} where its quote has ${original}.`;
    }
  }
  return undefined;
}

/** Why a claim that copies a sentence almost word for word has a digit wrong, if it has. */
export function checkNearCopy(claim: string, sentence: string): string | undefined {
  const changes = changesInCopy(sentence, claim);
  const digit = changes && findChangedDigit(changes);
  return digit && `${digit} Keep each figure with its own group and measure.`;
}
