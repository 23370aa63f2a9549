import { appraiseRecord, isPreclinical } from "../../appraisal/appraise.js";
import type { Run } from "../../domain/run.js";
import type { Hypothesis, Link } from "../../domain/team.js";
import { countOf } from "../../text/phrases.js";
import { type Block, type Line, paragraph, section } from "../document.js";
import type { References } from "./references.js";

const CAUTION =
  "A model proposed these mechanisms. They are not findings, and do not bear on the answer. Code checked each quote; a conjecture has none.";

export function layOutHypotheses({ report }: Run, references: References): Block[] {
  const chains = (report?.hypotheses ?? []).flatMap(({ drug, target, pathway, effect, links, refutingSearches }) => {
    const items = [
      ...links.map((link) => describeLink(link, references)),
      ...refutingSearches.map((search) => ({ line: describeSearch(search, references) })),
    ];
    return section(`Hypothesis: ${[drug, target, pathway, effect].join(" → ")}`, [{ type: "list", items }], 3);
  });
  return chains.length > 0 ? section("Hypotheses", [paragraph(CAUTION), ...chains]) : [];
}

function describeLink({ from, relation, to, support }: Link, references: References): { line: Line; quotes?: Line[] } {
  const statement = ` ${from} ${relation} ${to}.`;
  if (!support) return { line: [{ strong: "Conjecture:" }, statement] };
  const setting = isPreclinical(appraiseRecord(references.find(support.evidenceId))) ? "(in animals or cells) " : "";
  return {
    line: [{ strong: "Cited:" }, statement],
    quotes: [[`“${support.quote}” ${setting}`, references.citeQuote(support)]],
  };
}

function describeSearch(
  { query, found, evidenceIds }: Hypothesis["refutingSearches"][number],
  references: References,
): Line {
  return [
    "Searched for what could refute it: ",
    { code: query },
    found === null ? " (no source answered)" : ` (${countOf(found, "record")})`,
    ...evidenceIds.flatMap((id) => [" ", references.cite(id)]),
  ];
}
