import type { Evidence } from "../../domain/evidence.js";
import type { Risk } from "../../domain/outcomes.js";
import { populationsIn, splitClauses } from "../../judges/builtin/clauses.js";
import { type Focus, type Passage, passagesOf } from "../../judges/builtin/focus.js";
import { findMentions, outside, type Span, spansOf } from "../../text/mentions.js";
import { aliasesIn } from "../../text/terms.js";
import { type Group, groupsIn } from "./harm-groups.js";
import { ANY_EVENT, findHarms, HARM_CUE, type HarmMention, harmName, isGrave } from "./harm-names.js";
import { isYardstick, readRisk } from "./harm-risk.js";

/** What one study says of one harm with one drug. A registry's table has no sentence. */
export type HarmReport = { harm: string; drug: string; risk: Risk; sentence?: string };

const DENIED = /\b(?:no|not|none|neither|nor|without|absence|free|lack|never|devoid|unlike)\b/i;
const RELIEVED =
  /\b(?:relie[fv]\w*|improv\w+|resol\w+|prevent\w*|protect\w*|alleviat\w+|efficac\w+|effective\w*|respon(?:se|ders?)|baseline|history|scores?|scales?|predict\w+|risk factors?|reduc\w+)\b/i;
const OCCURRED =
  /\b(?:occurred|developed|experienced|reported|observed|complain\w+|caused?|induced|(?:most|more) (?:common|frequent)\w*)\b/i;
const SUBGROUP =
  /\b(?:sub-?groups?|subset|carriers|(?:fe)?males\b|(?:than|versus|vs\.?) (?:in )?(?:wo)?men|of (?:these|whom|those))/i;
const OF_ALL_KINDS =
  /(?:^|\b(?:of|any|one|more|fewer|overall|total|all|emergent|reported|reporting|experienced|had) )$/i;
const BLAMED = /induced|associated|related|risk|safety|adverse|side.effect|toxic|incidence|cause|tolerab/i;
const SHORT_FORM = /^ \(([A-Z][A-Za-z-]*[A-Z])s?[),;]/;

type Study = {
  focus: Focus;
  text: string;
  /** What the patients were treated for. */
  treated: Set<string>;
  /** The paper's own short names for harms. */
  shortNames: Map<string, string>;
  /** The drug, if it is the only one that the study gave. */
  onlyDrug?: string;
  control?: string;
};

function studyOf(record: Evidence, focus: Focus): Study {
  const passages = passagesOf(record).filter(({ role }) => role !== "index");
  const text = `${record.citation.title}\n${record.content}`;
  const treated = passages.flatMap(({ text, role }) => {
    if (role === "result" || role === "conclusion") return [];
    const isTarget =
      (role === "title" || role === "aim" || /end ?point|outcome|efficacy/i.test(text)) && !BLAMED.test(text);
    const harms = findHarms(text);
    const targets = harms.filter(({ start }) =>
      /\b(?:treat\w*|prevent\w*|relie\w+|patients with)(?: \w+){0,2} $/i.test(text.slice(0, start)),
    );
    return isTarget ? harms : targets;
  });
  const shortNames = passages.flatMap(({ text }) =>
    findHarms(text).flatMap(({ harm, start, end }): [string, string][] => {
      const short = SHORT_FORM.exec(text.slice(end))?.[1];
      return short && aliasesIn(text, [text.slice(start, end)]).includes(short) ? [[short, harm]] : [];
    }),
  );
  const groups = passages.filter(({ role }) => role !== "background").flatMap((each) => groupsIn(each, focus, text));
  const titled = passages.filter(({ role }) => role === "title").flatMap((each) => groupsIn(each, focus, text));
  const drugs = new Set(groups.filter(({ kind }) => kind !== "control").map(({ name }) => name));
  const controls = groups.filter(({ kind }) => kind === "control").map(({ name }) => name);
  const isAlone = drugs.size === 1 && titled.some(({ kind }) => kind === "asked");
  return {
    focus,
    text,
    treated: new Set([...treated.map(({ harm }) => harm), ...focus.question.condition.map(harmName)]),
    shortNames: new Map(shortNames),
    onlyDrug: isAlone ? [...drugs][0] : undefined,
    control: /placebo/i.test(text) ? "placebo" : controls[0],
  };
}

function harmsIn({ text, tokens }: Passage, prose: string, { focus, shortNames }: Study): HarmMention[] {
  const asked = findMentions(focus.names.outcome, tokens, 1).map((span) => ({
    ...span,
    harm: harmName(focus.question.outcome[0] ?? ""),
  }));
  const short = [...shortNames].flatMap(([name, harm]) =>
    spansOf(new RegExp(`\\b${name}\\b`, "g"), text).map((span) => ({ ...span, harm })),
  );
  const found = outside(
    findHarms(text, prose, [...asked, ...short]),
    populationsIn(text).filter(({ start }) => start > 0),
  );
  // "Adverse events" opens a list of them, and a name is followed by its short form.
  return found.filter(
    ({ harm }, at) => harm !== found[at - 1]?.harm || (found[at]?.start ?? 0) - (found[at - 1]?.end ?? 0) > 3,
  );
}

function readSentence(passage: Passage, study: Study): HarmReport[] {
  const { text } = passage;
  const clauses = splitClauses(text);
  const harms = harmsIn(passage, clauses.map(({ prose }) => prose).join(""), study);
  if (harms.length === 0) return [];
  const named = outside(groupsIn(passage, study.focus, study.text), harms);
  let end = 0;
  return clauses.flatMap((part) => {
    const clause: Span = { start: end, end: end + part.text.length };
    end = clause.end;
    const inside = ({ start }: Span): boolean => start >= clause.start && start < clause.end;
    const [here, groups] = [harms.filter(inside), named.filter(inside)];
    const unnamed: Group[] =
      named.length === 0 && study.onlyDrug ? [{ start: 0, end: 0, kind: "asked", name: study.onlyDrug }] : [];
    const drugs = [...groups.filter(({ kind }) => kind === "asked"), ...unnamed];
    return here.flatMap((mention, at) => {
      const { harm } = mention;
      const own = { start: here.length === 1 ? clause.start : mention.start, end: here[at + 1]?.start ?? clause.end };
      // In "12% had nausea and 8% had a rash", the figure after a name is the next harm's.
      const leadsWithRate = here.length > 1 && /\d ?%\)? (?:\w+ ){0,4}$/.test(text.slice(clause.start, here[0]?.start));
      const isJoined = /^(?:,? (?:and|or|and\/or) |\/|, )$/.test(
        text.slice(here[at - 1]?.end ?? mention.start, mention.start),
      );
      const hasFigures = !leadsWithRate && !isJoined && !SUBGROUP.test(text);
      const stretch = { text, clause, groups, own: hasFigures ? own : { start: own.end, end: own.end } };
      return drugs.flatMap((drug): HarmReport[] => {
        const alone = unnamed.length > 0 && !study.control ? { ...stretch, groups: unnamed } : stretch;
        const risk = readRisk(alone, drug, study.onlyDrug && study.control);
        const report = { harm, drug: drug.name, risk, sentence: text };
        const context = { clause: part.prose, before: text.slice(clause.start, mention.start), study };
        const isSole =
          groups.every(({ name, kind }) => name === drug.name || kind === "control") && !isYardstick(text, drug);
        return isHarm(report, context, isSole) ? [report] : [];
      });
    });
  });
}

/** Whether the words are a harm that this drug's patients had, and not what it was given for. */
function isHarm(
  { harm, risk, sentence = "" }: HarmReport,
  { clause, before, study }: { clause: string; before: string; study: Study },
  isSole: boolean,
): boolean {
  const isAsked = study.focus.question.outcome.some((term) => harmName(term) === harm);
  const isCued = HARM_CUE.test(sentence);
  const isMeasured = Boolean(risk.treated || risk.estimate || risk.direction);
  const isWorse = risk.direction === "more";
  if (harm === ANY_EVENT) return Boolean(risk.control || risk.estimate) && OF_ALL_KINDS.test(before);
  if (study.treated.has(harm) && !isAsked) return false;
  if (isGrave(harm) && !isAsked) return isWorse && !RELIEVED.test(clause);
  if (isMeasured && (isCued || isAsked)) return true;
  if (RELIEVED.test(clause)) return false;
  if (isMeasured) return risk.direction !== "fewer" || risk.comparator !== study.control;
  return isSole && !DENIED.test(clause) && (isCued || OCCURRED.test(clause));
}

/** Every harm that a paper's results and conclusions give for a drug in the question. */
export function readHarms(record: Evidence, focus: Focus): HarmReport[] {
  const study = studyOf(record, focus);
  return passagesOf(record)
    .filter(({ role }) => role === "result" || role === "conclusion")
    .flatMap((passage) => readSentence(passage, study));
}
