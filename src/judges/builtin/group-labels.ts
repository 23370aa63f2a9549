import { isGeneric, type Token } from "../../text/mentions.js";
import { words } from "../../text/words.js";

type Passage = { text: string; tokens: readonly Token[] };

/** What a paper calls one of its groups: the "surgical" of "the surgical group", the "B" of "group B". */
export type Label = Token & { written: string; passage: Passage };

const NO_LABEL =
  /^(?:\d+|two|three|four|same|different|parallel|age|whole|entire|respective|third|second|first|latter|former|sub|inter|intra|study|treatment|randomi[sz]ed|no)$/;

/** Each label that the passages use, wherever they do. */
export function labelsUsed(passages: readonly Passage[]): Label[] {
  return passages.flatMap((passage) => {
    const { text, tokens } = passage;
    return tokens.flatMap(({ word, start, end }, at): Label[] => {
      if (word !== "group" && word !== "arm") return [];
      const follows = /^ (?:[A-Z]{1,4}|\d)\b(?![.,]\d|%)/.test(text.slice(end));
      const token = tokens[follows ? at + 1 : at - 1];
      if (!token?.unit) return [];
      const precedes = /\bthe (?:\S+ ){0,2}\S*$/i.test(text.slice(0, token.start)) && start - token.end === 1;
      const isLabel = follows || (precedes && !NO_LABEL.test(token.word) && !isGeneric(token.unit));
      return isLabel ? [{ ...token, written: text.slice(token.start, token.end), passage }] : [];
    });
  });
}

/** "TAP" for "transversus abdominis plane block", "D" for "dexmedetomidine". A, B and I only count the groups. */
export function isInitialsOf({ written }: Label, term: string): boolean {
  if (!/^[A-Z]{1,5}$/.test(written) || /^(?:A|B|I+)$/.test(written)) return false;
  const initials = words(term)
    .filter((word) => !/^(?:\d|mg$|of$|with$|and$|group$)/.test(word))
    .map((word) => word.charAt(0).toUpperCase())
    .join("");
  return written.length === 1 ? initials.startsWith(written) : initials.includes(written);
}
