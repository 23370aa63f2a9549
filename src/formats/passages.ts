import { abstractOf, type Evidence, type Part, type Passage, passagesInContent } from "../domain/evidence.js";
import { contentWords, stem, words } from "../text/words.js";
import { partNamed } from "./passages-parts.js";

const MOST_READ = 3;
const MOST_READ_WITHOUT_ABSTRACT = 5;
const BASELINE_TABLE = /^[^\n]*\b(?:baseline (?:\w+ ){0,3}characteristics|characteristics (?:of|at)|demographics?)\b/i;
const WEIGHTS: Record<Part | "unknown", number> = {
  results: 1,
  conclusions: 1,
  unknown: 0.7,
  discussion: 0.6,
  table: 0.5,
  methods: 0.5,
  introduction: 0.35,
  other: 0.25,
  abstract: 0,
  references: 0,
};

/**
 * A library record as a search returns it: the few passages that best fit the query follow the abstract in `content`,
 * and `passages` keeps only what stands there. A record without full text is returned as it is.
 * `extra` asks for that many more of the best passages of a part.
 */
export function withPassagesRead(
  record: Evidence,
  queryText: string,
  extra: Partial<Record<Part, number>> = {},
): Evidence {
  if (!record.passages?.length) return record;
  const lead = abstractOf(record);
  const passages = record.passages.map(withPart);
  const inLead = passagesInContent({ content: lead, passages }).map(({ start: _, ...passage }) => passage);
  const rest = passages.filter(({ text }) => text && !lead.includes(text));
  const lacksAbstract = !lead || inLead.some(({ part }) => part !== "abstract");

  const ranked = bestFirst(rest, queryText);
  const best = ranked.splice(0, lacksAbstract ? MOST_READ_WITHOUT_ABSTRACT : MOST_READ);
  const more = Object.entries(extra).flatMap(([wanted, most]) =>
    ranked
      .filter(({ part, text }) => part === wanted && !(part === "table" && BASELINE_TABLE.test(text)))
      .slice(0, most),
  );
  const chosen = new Set([...best, ...more]);
  // These stand in for the abstract: what was done, and what came of it.
  const essential: Part[] = lacksAbstract ? ["methods", "conclusions"] : [];
  const isEssential = (passage: Passage): boolean =>
    essential.some((wanted) => rest.find(({ part }) => part === wanted) === passage);
  const read = rest.filter((passage) => chosen.has(passage) || isEssential(passage));
  const content = [lead, ...read.map(({ text }) => text)].filter(Boolean).join("\n\n");
  return { ...record, content, passages: [...inLead, ...read] };
}

function withPart(passage: Passage): Passage {
  const part = passage.part ?? partNamed(passage.location);
  return part ? { ...passage, part } : passage;
}

/** The passages that hold a word of the query. A word that few passages of the paper hold counts for more. */
function bestFirst(passages: readonly Passage[], queryText: string): Passage[] {
  const wanted = [...new Set(contentWords(queryText).map(stem))];
  const stemsOf = new Map<string, string>();
  const counted = passages
    .filter(({ part }) => WEIGHTS[part ?? "unknown"] > 0)
    .map((passage) => {
      const stems = words(passage.text).map((word) => stemsOf.get(word) ?? stemsOf.set(word, stem(word)).get(word));
      return { passage, counts: wanted.map((term) => stems.filter((found) => found === term).length) };
    });
  const rarities = wanted.map((_, term) =>
    Math.log(1 + counted.length / Math.max(1, counted.filter(({ counts }) => counts[term]).length)),
  );
  return counted
    .map(({ passage, counts }) => {
      const fit = counts.reduce((sum, count, term) => sum + ((rarities[term] ?? 0) * count) / (count + 0.5), 0);
      return { passage, score: fit * WEIGHTS[passage.part ?? "unknown"] };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ passage }) => passage);
}
