import { stem, words } from "../../src/text/words.js";

/** A record's text by field. "title" counts most for relevance. */
export type Fields = Record<string, string>;
/** Says which fields a tag searches, or gives a test of its own for a tag such as a date. */
export type Dialect = (tag: string | undefined, value: string) => string[] | ((record: number) => boolean);

type Scores = Map<number, number>;

const TOKEN = /[()]|(?:"[^"]*"|\[[^\]]*\]|[^\s()"[\]])+|\S/g;
const OPERATOR = /^(?:AND|OR|NOT)$/;
const IGNORED = /^(?:a|an|and|or|not|the|of|in|for|with|to|on|is|by)$/i;

/** A small Boolean search engine. It shares no query code with the product, so it can show that code's faults. */
export function createSearchEngine(records: Fields[]) {
  const texts = records.map((fields) => Object.values(fields).join(" ").toLowerCase());
  const stems = new Map<string, string>();
  const stemmed = (text: string) =>
    words(text).map((word) => stems.get(word) ?? stems.set(word, stem(word)).get(word) ?? word);
  // Fields are split into words only when a search may match them, so that starting up takes no time.
  const prepared: Fields[] = records.map(() => ({}));
  const fieldOf = (record: number, name: string) => {
    prepared[record][name] ??= ` ${stemmed(records[record][name] ?? "").join("  ")} `;
    return prepared[record][name];
  };
  const candidatesByStem = new Map<string, number[]>();
  const candidatesFor = (wordStem: string) => {
    if (!candidatesByStem.has(wordStem)) {
      const hint = spellingHint(wordStem);
      candidatesByStem.set(
        wordStem,
        [...texts.keys()].filter((record) => hint.test(texts[record])),
      );
    }
    return candidatesByStem.get(wordStem) ?? [];
  };

  function* find(value: string, fields: string[], within?: Scores): Generator<[number, number]> {
    const phrase = stemmed(value);
    const needle = ` ${phrase.join("  ")}${value.endsWith("*") ? "" : " "}`;
    const [candidates = []] = phrase.map(candidatesFor).sort((a, b) => a.length - b.length);
    const rarity = Math.log(1 + records.length / candidates.length);
    for (const record of candidates) {
      if (within && !within.has(record)) continue;
      let weight = 0;
      for (const name of fields)
        weight += (fieldOf(record, name).split(needle).length - 1) * (name === "title" ? 3 : 1);
      if (weight > 0) yield [record, (rarity * weight) / (weight + 2)];
    }
  }

  /** Reads operators left to right. With `dropUnknown`, as in PubMed, a term found nowhere is left out and named. */
  return function search(query: string, dialect: Dialect, { dropUnknown = false } = {}) {
    const tokens: string[] = query.match(TOKEN) ?? [];
    const dropped: string[] = [];
    let malformed = false;

    function term(token: string, inherited?: string, within?: Scores): Scores | undefined {
      const [, prefix, area, value, suffix] =
        /^(?:([A-Z_]+):|AREA\[(\w+)\])?(.*?)(?:(?<=[^:])\[([^\]]*)\])?$/s.exec(token) ?? [];
      const tag = prefix ?? area ?? suffix ?? inherited;
      if (!value) return operand(tag, within);
      if (/^["[\]]$/.test(value)) malformed = true;
      if (IGNORED.test(value) || !/[\p{L}\p{N}]/u.test(value)) return undefined;
      const bare = value.replaceAll('"', "");
      const fields = dialect(tag, bare);
      if (!Array.isArray(fields)) return new Map([...records.keys()].filter(fields).map((record) => [record, 0]));
      const scores = new Map(find(bare, fields, within));
      // The real index is far larger: it knows every publication type, and the words of the design filters.
      const known = scores.size > 0 || !fields.includes("title") || /^(?:random|systematic|meta-)/.test(bare);
      if (known || !dropUnknown || !find(bare, dialect(undefined, bare) as string[]).next().done) return scores;
      dropped.push(value);
      return undefined;
    }

    function operand(tag?: string, within?: Scores): Scores | undefined {
      const token = tokens.shift();
      if (token === undefined || token === ")" || OPERATOR.test(token)) malformed = true;
      if (token !== "(") return token === undefined ? undefined : term(token, tag, within);
      const scores = expression(tag, within);
      if (tokens.shift() !== ")") malformed = true;
      return scores;
    }

    function neighbours(tag?: string, within?: Scores) {
      let scores = operand(tag, within);
      while (tokens.length > 0 && tokens[0] !== ")" && !OPERATOR.test(tokens[0])) {
        scores = combine("AND", scores, operand(tag, scores ?? within));
      }
      return scores;
    }

    function expression(tag?: string, within?: Scores) {
      let scores = neighbours(tag, within);
      while (OPERATOR.test(tokens[0] ?? "")) {
        let operator = tokens.shift();
        if (tokens[0] === "NOT") operator = tokens.shift();
        scores = combine(operator, scores, neighbours(tag, operator === "OR" ? within : (scores ?? within)));
      }
      return scores;
    }

    const ranked = [...(expression() ?? [])].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
    return { hits: ranked.map(([record]) => record), dropped, malformed: malformed || tokens.length > 0 };
  };
}

/** A quick test that passes for the usual spellings of a stem. */
function spellingHint(wordStem: string) {
  const start = wordStem.slice(0, Math.max(3, wordStem.length - 2));
  if (/^(?:alp|bet|gam|del|kap|ome|not)/.test(start)) return /^/;
  const spellings = {
    e: "(?:e|ae|oe|[è-ë])",
    o: "(?:ou?|[ò-ö])",
    z: "[sz]",
    f: "(?:f|ph)",
    i: "[iyì-ï]",
    a: "[aà-å]",
    u: "[uù-ü]",
  };
  return new RegExp([...start].map((letter) => spellings[letter] ?? letter).join(""));
}

function combine(operator: string | undefined, left?: Scores, right?: Scores): Scores | undefined {
  if (!left || !right) return operator === "NOT" ? left : (left ?? right);
  if (operator === "NOT") return new Map([...left].filter(([record]) => !right.has(record)));
  const scores: Scores = new Map(operator === "OR" ? left : []);
  for (const [record, score] of right) {
    const other = left.get(record);
    if (operator === "OR") scores.set(record, Math.max(score, other ?? 0));
    else if (other !== undefined) scores.set(record, score + other);
  }
  return scores;
}
