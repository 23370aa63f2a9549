import type { Understanding } from "../../domain/concepts.js";
import type { Run } from "../../domain/run.js";
import { isWebPage } from "../../domain/web-page.js";
import { countOf } from "../../text/phrases.js";
import { type Block, bullets, type Line, paragraph, section, withRole } from "../document.js";
import { STOP_REASONS } from "../wording.js";
import { describe } from "./references.js";
import { layOutSearchMethod } from "./searches.js";

const MOST_WEB_PAGES = 10;
const KINDS = {
  "yes-no": "A yes or no question",
  direction: "A question of higher, lower or the same",
  open: "An open question",
};
const CONCEPTS = { intervention: "Intervention", condition: "Condition", outcome: "Outcome", comparator: "Comparator" };

const spellId = (id: string): string => id.replace(/^(?:pmid:)?(?=\d+$)/, "PMID ").replace(/^nct:/, "");

export function layOutUnderstanding(understanding: Understanding, { include, exclude }: Run["request"]): Block[] {
  const concepts = (Object.keys(CONCEPTS) as (keyof typeof CONCEPTS)[]).flatMap((concept): Line[] => {
    const [own, ...rest] = understanding[concept];
    // "Asthma in infants, asthma in adolescents" are one list of names crossed with one of groups.
    const crossed = concept === "condition" && rest.every((term) => / in \w+$/.test(term));
    const parts = (terms: string[]): string[] =>
      [0, 1].flatMap((at) => terms.map((term) => term.split(/ in (?=\w+$)/)[at] ?? ""));
    const others = crossed ? [...new Set(parts(rest))].filter((part) => !parts([own ?? ""]).includes(part)) : rest;
    return own ? [[`${CONCEPTS[concept]}: ${own}${others.length > 0 ? ` (also: ${others.join(", ")})` : ""}`]] : [];
  });
  const corrections = Object.entries({ Included: include, Excluded: exclude })
    .filter(([, ids]) => ids.length > 0)
    .map(([what, ids]): Line => [`${what} by you: ${ids.map(spellId).join(", ")}`]);
  return section("How the question was understood", [
    paragraph(`${KINDS[understanding.kind]}, read by ${understanding.planner}.`),
    ...bullets([...concepts, ...corrections]),
    ...withRole("terminal", [
      paragraph(
        "If this is wrong, reword the question, or correct the run with ",
        { code: "--query" },
        ", ",
        { code: "--since" },
        ", ",
        { code: "--include" },
        " or ",
        { code: "--exclude" },
        ".",
      ),
    ]),
  ]);
}

export function layOutSearches(run: Run): Block[] {
  const { searches, stopReason, evidence } = run;
  const stop = stopReason && searches.length > 0 ? [paragraph(STOP_REASONS[stopReason])] : [];
  return section("Searches", [...layOutSearchMethod(run), ...stop, ...layOutWebPages(evidence)]);
}

function layOutWebPages(evidence: Run["evidence"]): Block[] {
  const pages = evidence.filter(isWebPage).slice(0, MOST_WEB_PAGES);
  if (pages.length === 0) return [];
  const note =
    "Leads from a web search. They were not opened or checked, and do not count in the answer or its certainty.";
  return section("Web pages", [paragraph(note), ...bullets(pages.map(describe))], 3);
}

export function layOutColophon({ id, createdAt, assessment, usage }: Run): Block {
  const tokens = countOf(usage.inputTokens + usage.outputTokens, "token");
  const judge = assessment ? ` Judge: ${assessment.judge}.` : "";
  const spent = ` ${countOf(usage.modelCalls, "model call")}, ${tokens}.`;
  return paragraph(`Run ${id}, ${createdAt.slice(0, 10)}.${judge}${spent}`);
}
