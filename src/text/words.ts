import { stemmer } from "stemmer";

/** Function words. "A" is one too, but survives in "vitamin A": see `contentWords`. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `about after all also am among an and any are as at be been before being between both but by can could did do does
  doing during each either for from had has have having how if in into is it its itself may might must of on onto or
  other our per shall should so some such than that the their them then there these they this those through to under
  upon us versus via vs was we were what when where whether which while who whom whose why will with within would`.split(
    /\s+/,
  ),
);

const GREEK: Record<string, string> = { α: "alpha", β: "beta", γ: "gamma", δ: "delta", κ: "kappa", ω: "omega" };

/** Lower-case words and numbers, without accents or possessives. "IL-6" and "IL6" both give "il", "6". */
export function words(text: string): string[] {
  if (/^[A-Za-z]+$/.test(text)) return [text.toLowerCase()];
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’]s\b/gu, "")
    .replace(/n['’]t\b/g, " not")
    .replace(/[αβγδκω]/g, (letter) => ` ${GREEK[letter]} `);
  return plain.match(/\p{L}+|\d+(?:[.,]\d+)*/gu) ?? [];
}

// A lone letter or numeral after one of these is part of a name.
const TAKES_A_LETTER =
  /^(?:vitamins?|hepatitis|influenza|type|group|class|factor|ha?emophilia|toxin|lipoprotein|cyclosporine?)$/;

/** The words that carry meaning. */
export const contentWords = (text: string): string[] => contentOf(words(text));

export function contentOf(list: readonly string[]): string[] {
  return list.filter((word, index, all) =>
    word === "a" ? TAKES_A_LETTER.test(all[index - 1] ?? "") : !STOP_WORDS.has(word),
  );
}

// The same few thousand words recur in every paper.
const known = new Map<string, string>();
const MOST_KNOWN = 50_000;

/** One form for a word's inflections and for its British and American spellings. */
export function stem(word: string): string {
  if (word.length <= 3) return word;
  if (known.size >= MOST_KNOWN) known.clear();
  const found = known.get(word) ?? stemAnew(word);
  known.set(word, found);
  return found;
}

function stemAnew(word: string): string {
  return stemmer(
    word
      .replace(/[ao]e(?=[a-z]{2}|a$)/g, "e")
      .replace(/(?<=[a-z]{3})our(?=s?$|al|abl|ed|ing)/, "or")
      .replace(/(?<=[a-z]{3})([iy])s(?=e[sd]?$|ing$|ation)/, "$1z")
      .replace("sulph", "sulf"),
  );
}

export function stems(text: string): string[] {
  return contentWords(text).map(stem);
}
