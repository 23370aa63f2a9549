import { stem, words } from "../text/words.js";

const MAX_REMEMBERED_STEMS = 200_000;

/**
 * Makes a function from text to index terms, joined by spaces. SQLite's own stemmer would keep "diarrhoea" from
 * "diarrhea" and "IL6" from "IL-6". Libraries store these terms: changing them takes a migration that reindexes.
 */
export function createTermWriter(): (text: string) => string {
  const stems = new Map<string, string>();
  const stemOnce = (word: string): string => {
    let stemmed = stems.get(word);
    if (stemmed === undefined) {
      if (stems.size >= MAX_REMEMBERED_STEMS) stems.clear();
      stemmed = stem(word);
      stems.set(word, stemmed);
    }
    return stemmed;
  };
  return (text) => words(text).map(stemOnce).join(" ");
}
