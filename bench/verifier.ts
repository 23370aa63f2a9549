// Measures the verifier on true and falsified claims made from real abstracts.
// Usage: npx tsx bench/verifier.ts [--develop] [--show KIND]
import { parseArgs } from "node:util";
import { verifyClaim } from "../src/report/verify/verify-claim.js";
import { splitSentences } from "../src/text/sentences.js";
import { paper } from "../test/support/evidence.js";
import { readSharedRows } from "../test/support/shared-data.js";

type Edit = (text: string) => string | undefined;

const { values: options } = parseArgs({ options: { develop: { type: "boolean" }, show: { type: "string" } } });
const PAPERS_PER_FILE = 2000;

let seed = 1;
function pick<Item>(items: Item[]): Item | undefined {
  seed = (seed * 48271) % 2147483647;
  return items[seed % items.length];
}

/** Replaces one match, chosen at random. */
function replaceOne(text: string, pattern: RegExp, replace: (match: RegExpExecArray) => string): string | undefined {
  const match = pick([...text.matchAll(pattern)]);
  return match && text.slice(0, match.index) + replace(match) + text.slice(match.index + match[0].length);
}

function exchange(pairs: string, bothWays: boolean): Edit {
  const list = pairs.split(/,\s*/).map((pair) => pair.split("/") as [string, string]);
  const table = new Map([...list, ...(bothWays ? list.map(([one, other]) => [other, one] as const) : [])]);
  const pattern = new RegExp(`(?<![\\w-])(?:${[...table.keys()].join("|")})(?![\\w-])`, "g");
  return (text) => replaceOne(text, pattern, ([found]) => table.get(found) ?? found);
}

const synonym = exchange(
  `reduced/lowered, decreased/reduced, increased/raised, patients/participants, compared with/versus, showed/demonstrated,
  compared to/relative to, similar/comparable, observed/seen, subjects/participants, group/arm, groups/arms,
  did not differ/was similar, no significant difference/no statistically significant difference, superior to/better than`,
  false,
);

const TRUE: Record<string, Edit> = {
  verbatim: (text) => text,
  "without brackets": (text) => (/ \(/.test(text) ? text.replace(/ \([^()]*\)/g, "") : undefined),
  "first clause": (text) => /^([^()]{40,}?)(?:, (?:but|whereas|while) |; )(?!.*signific)/.exec(text)?.[1]?.concat("."),
  reworded: (text) => {
    const changed = synonym(text);
    return changed && `The study found that ${(synonym(changed) ?? changed).replace(/(\d)%(?!\w)/g, "$1 percent")}`;
  },
};

const FALSE: Record<string, Edit> = {
  digit: (text) =>
    replaceOne(text, /\d/g, ([digit]) => `${(Number(digit) + (pick([1, 2, 3, 4, 5, 6, 7, 8, 9]) ?? 1)) % 10}`),
  "negation removed": (text) => replaceOne(text, /\b(?:not(?! only)|[Nn]o) /g, () => ""),
  "negation added": (text) =>
    /\b(?:no|not|neither|none)\b/i.test(text)
      ? undefined
      : replaceOne(text, /\b(?:was|were|is|are) /g, ([verb]) => `${verb}not `),
  direction: exchange(
    `reduced/increased, decreased/increased, higher/lower, more/less, better/worse, improved/worsened, longer/shorter,
    superior/inferior, increase/decrease, greater/smaller, reduces/increases`,
    true,
  ),
  arms: (text) =>
    /\b(?:no|not|similar|comparable)\b/i.test(text)
      ? undefined
      : replaceOne(
          text,
          /\b(in the |with )([\w-]+)((?: group)? (?:than|compared (?:with|to)) (?:in the |the |with ))(?!\2|the )([\w-]+)(?= group| arm|[,.;]| \()/g,
          ([, lead, one, middle, other]) => `${lead}${other}${middle}${one}`,
        ),
  "arms' numbers": (text) =>
    replaceOne(
      text,
      /(?<![\d.])(\d[\d.]*%)( (?:vs\.?|versus) )(?!\1)(\d[\d.]*%)/g,
      ([, one, middle, other]) => `${other}${middle}${one}`,
    ),
};

const tally = new Map<string, { wrong: number; all: number }>();
function record(kind: string, wrong: boolean, detail: string): void {
  const count = tally.get(kind) ?? { wrong: 0, all: 0 };
  tally.set(kind, { wrong: count.wrong + Number(wrong), all: count.all + 1 });
  if (wrong && options.show && kind.match(options.show)) console.log(`[${kind}] ${detail}\n`);
}

function measure(source: ReturnType<typeof paper>, sentence: string): void {
  const verify = (text: string, quote = sentence, evidenceId = source.id) =>
    verifyClaim({ text, support: [{ evidenceId, quote }] }, [source]);
  const truths = Object.entries(TRUE).flatMap(([kind, edit]) => {
    const text = edit(sentence);
    if (!text) return [];
    const { verified, reason } = verify(text);
    record(`true, ${kind}`, !verified, `${sentence}\n  ${text}\n  ${reason?.slice(0, 330)}`);
    return [text];
  });
  for (const [kind, edit] of Object.entries(FALSE)) {
    const truth = pick(truths) ?? sentence;
    const text = edit(truth);
    if (text) record(`false, ${kind}`, verify(text).verified, `${sentence}\n  ${text}`);
  }
  const quote = replaceOne(sentence, /\b[a-z]{4,}\b/g, ([word]) => (word === "notably" ? "rarely" : "notably"));
  if (quote) record("false, word of the quote", verify(sentence, quote).verified, quote);
  record("false, id", verify(sentence, sentence, `${source.id}0`).verified, sentence);
}

for (const file of ["trial-reports", "drug-class-reviews", "lecanemab"]) {
  const rows = readSharedRows(`abstracts/${file}.jsonl.gz`)
    .filter(
      ({ pmid, title, abstract }) =>
        title && /RESULTS:/.test(abstract) && Number(pmid) % 2 === (options.develop ? 0 : 1),
    )
    .slice(0, PAPERS_PER_FILE);
  for (const { pmid, title, abstract } of rows) {
    const results = abstract.slice(abstract.indexOf("RESULTS:")).split(/TRIAL REG|FUNDING/)[0];
    const sentences = splitSentences(results.replace(/\b[A-Z][A-Z /&]{4,}: /g, "\n")).filter(
      ({ text }) => text.length > 50,
    );
    const source = paper(`pmid:${pmid}`, title, abstract);
    for (const sentence of new Set([pick(sentences), pick(sentences)])) if (sentence) measure(source, sentence.text);
  }
}

for (const [kind, { wrong, all }] of [...tally].sort()) {
  const [count, verb] = kind.startsWith("true") ? [wrong, "rejected"] : [all - wrong, "caught"];
  console.log(`${kind.padEnd(28)} ${((100 * count) / all).toFixed(1).padStart(5)}% ${verb} (${count} of ${all})`);
}
