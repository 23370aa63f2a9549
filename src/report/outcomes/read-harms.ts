import type { Evidence } from "../../domain/evidence.js";
import type { Risk } from "../../domain/outcomes.js";
import { populationsIn, splitClauses } from "../../judges/builtin/clauses.js";
import { passagesOf } from "../../judges/builtin/focus.js";
import type { Focus, Passage } from "../../judges/builtin/question.js";
import { findMentions, outside, type Span, spansOf } from "../../text/mentions.js";
import { type Group, groupsIn } from "./harm-groups.js";
import {
  ANY_EVENT,
  findHarms,
  HARM_CUE,
  type HarmMention,
  harmName,
  isGrave,
  isKnownHarm,
  isSymptom,
  SERIOUS_EVENTS,
  STOPPING,
} from "./harm-names.js";
import { isYardstick, readRisk } from "./harm-risk.js";
import { type Setting, settingOf } from "./harm-setting.js";

/** What one study says of one harm with one drug, and the sentence that says it. */
export type HarmReport = { harm: string; drug: string; risk: Risk; sentence: string };

const NO_FINDING =
  /\b(?:whether|limits|potential for|unknown|further (?:research|stud\w+)|should be|monitor\w*|exclu\w+|at baseline|history of|predict\w+|risk factors?)\b/i;
const DENIED =
  /\b(?:no|not|none|neither|nor|without|absence|free|lack\w*|never|devoid|unlike|avoid\w*|less|fewer|lower|low)\b/i;
const RELIEVED =
  /\b(?:relie[fv]\w*|improv\w+|resol\w+|prevent\w*|protect\w*|alleviat\w+|counteract\w*|efficac\w+|effective\w*|respon(?:se|ders?)|recur\w+|free|absence|baseline|scores?|scales?|reduc\w+)\b/i;
const OCCURRED =
  /\b(?:occurred|developed|experienced|reported|observed|complain\w+|caused?|(?:most|more) (?:common|frequent)\w*)\b/i;
const SUBGROUP =
  /\b(?:sub-?groups?|subset|carriers|(?:fe)?males\b|(?:than|versus|vs\.?) (?:in )?(?:wo)?men|of (?:these|whom|those)|^for patients (?:not )?(?:taking|with))/i;
const OF_ALL_KINDS =
  /(?:^|\b(?:of|any|one|more|fewer|overall|total|all|emergent|reported|reporting|experienced|had) )$/i;
const ONE_OF_THEM = /\b(?:common|frequent)\w* (?:[\w-]+ ){0,2}$/i;
// In "withdrawals for adverse events, mostly nausea, were higher", the comparison is not of nausea.
const EXAMPLES = /\b(?:most(?:ly| commonly| often| frequently)|mainly|primarily|such as|e\.?g\.?,?|including) /i;
const STOPPED_FOR =
  /\b(?:discontinu|withdr[ae]w|dropp?)\w*[^,;]* (?:because of|due to|owing to|for) (?:[\w-]+ ){0,3}$/i;
const LED_TO_STOPPING =
  /^ (?:[\w-]+ ){0,4}(?:discontinuation|withdrawal)|^[^,;(]* (?:led to|leading to|result\w+ in|caus\w+) (?:\w+ )?(?:discontinu|withdraw)/i;
// The rate of fatal cases is not the rate of the harm.
const WORST_ONLY = /\b(?:fatal|life-threatening|severe|serious|deaths? from) $/i;
const NEW_START = /; (?=[a-z]+ [a-z]+)(?!\w+ (?:ratio|risk|interval))/g;

function harmsIn({ text, tokens }: Passage, prose: string, { focus, shortNames }: Setting): HarmMention[] {
  const isKnown = focus.question.outcome.some(isKnownHarm);
  const asked = (isKnown ? [] : focus.names.outcome).flatMap((name, at) =>
    findMentions([name], tokens, 1).map((span) => ({ ...span, harm: harmName(focus.question.outcome[at] ?? "") })),
  );
  const short = [...shortNames].flatMap(([name, harm]) =>
    spansOf(new RegExp(`\\b${name}\\b`, "g"), text).map((span) => ({ ...span, harm })),
  );
  const patients = populationsIn(text).filter(({ start }) => start > 0);
  const found = outside(findHarms(text, prose, [...short, ...asked]), patients);
  return found.filter(({ harm, start }, at) => {
    const [before, previous] = [text.slice(0, start), found[at - 1]];
    if (harm === ANY_EVENT) return OF_ALL_KINDS.test(before) && !ONE_OF_THEM.test(before);
    // A name is followed by its short form.
    return harm !== previous?.harm || start - previous.end > 3;
  });
}

function clausesOf(text: string): { clauses: Span[]; prose: string } {
  const parts = splitClauses(text);
  const prose = parts.map((part) => part.prose).join("");
  const starts = parts.map((_, at) => parts.slice(0, at).reduce((sum, part) => sum + part.text.length, 0));
  const cuts = [...new Set([...starts, ...spansOf(NEW_START, prose).map(({ start }) => start)])].sort((a, b) => a - b);
  return { clauses: cuts.map((start, at) => ({ start, end: cuts[at + 1] ?? text.length })), prose };
}

/** Those who stopped because of a harm are only some of those who had it. */
const countsStopping = (text: string, { harm, start, end }: HarmMention): boolean =>
  harm !== STOPPING && (STOPPED_FOR.test(text.slice(0, start)) || LED_TO_STOPPING.test(text.slice(end)));

/** Where a harm's figures may stand; nowhere, if they could as well be another's. */
function figuresOf(text: string, clause: Span, harms: readonly HarmMention[], at: number): Span {
  const [first, previous, mention, next] = [harms[0], harms[at - 1], harms[at], harms[at + 1]];
  const end = next?.start ?? clause.end;
  if (!mention || SUBGROUP.test(text) || countsStopping(text, mention)) return { start: end, end };
  if (WORST_ONLY.test(text.slice(0, mention.start))) return { start: end, end };
  if (harms.length === 1) return clause;
  // In "12% had nausea and 8% had a rash", the figure after a name is the next harm's.
  const leadsWithRate = /\d ?%\)? (?:\w+ ){0,4}$/.test(text.slice(clause.start, first?.start));
  const isJoined =
    previous && /^(?:,? (?:and|or|and\/or) |\/|, )(?:\w+ )?$/.test(text.slice(previous.end, mention.start));
  return { start: leadsWithRate || isJoined ? end : mention.start, end };
}

type Context = {
  clause: string;
  /** The sentence speaks of adverse events, or follows one that does. */
  cue: "here" | "before" | undefined;
  /** No other group could be the one that had it. */
  isSole: boolean;
};

/** Whether the words are a harm that this drug's patients had, and not what it was given for. */
function isHarm({ harm, risk }: HarmReport, { clause, cue, isSole }: Context, setting: Setting): boolean {
  const isAsked = setting.focus.question.outcome.some((term) => harmName(term) === harm);
  const isMeasured = Boolean(risk.treated || risk.estimate || risk.direction);
  const isWorse = risk.direction === "more";
  if (harm === ANY_EVENT) return Boolean(risk.control || risk.estimate);
  if (harm === STOPPING || harm === SERIOUS_EVENTS) return isMeasured;
  if (setting.treated.has(harm) && !isAsked) return false;
  if (isMeasured && isAsked) return true;
  if (isGrave(harm) && !isAsked)
    return isWorse && !RELIEVED.test(clause) && (risk.comparator ?? setting.control) === setting.control;
  if (isMeasured && cue === "here") return true;
  if (RELIEVED.test(clause) || (isSymptom(harm) && !cue && !isWorse && !isAsked)) return false;
  if (isMeasured) return risk.direction !== "fewer" || risk.comparator !== setting.control;
  return isSole && !DENIED.test(clause) && (cue === "here" || OCCURRED.test(clause));
}

function readSentence(passage: Passage, cue: Context["cue"], setting: Setting): HarmReport[] {
  const { text } = passage;
  const { clauses, prose } = clausesOf(text);
  const harms = harmsIn(passage, prose, setting);
  if (harms.length === 0 || NO_FINDING.test(prose)) return [];
  const named = outside(groupsIn(passage, setting.focus, setting.text), harms);
  const { onlyDrug, control } = setting;
  const isImplied = named.length === 0 && !/\b(?:groups?|arms?)\b/.test(text);
  const implied: Group[] = isImplied && onlyDrug ? [{ start: 0, end: 0, kind: "asked", name: onlyDrug }] : [];
  return clauses.flatMap((clause) => {
    const inside = ({ start }: Span): boolean => start >= clause.start && start < clause.end;
    const [here, groups] = [harms.filter(inside), named.filter(inside)];
    return [...groups.filter(({ kind }) => kind === "asked"), ...implied].flatMap((drug) => {
      const isSole =
        !isYardstick(text, drug) &&
        groups.every((group) => group.name === drug.name || (group.kind === "control" && isYardstick(text, group)));
      return here.flatMap((mention, at) => {
        const stretch = {
          text,
          clause,
          mention,
          figures: figuresOf(text, clause, here, at),
          // With a control group in the study, a rate that names no group may be of both.
          groups: control ? groups : [...groups, ...implied],
          isExample: EXAMPLES.test(text.slice(clause.start, mention.start)) || countsStopping(text, mention),
        };
        const report = {
          harm: mention.harm,
          drug: drug.name,
          risk: readRisk(stretch, drug, onlyDrug && control),
          sentence: text,
        };
        // In "a and b were commoner with the drug, and c, d and e with …", the second list is another group's.
        const isSecondList = (here[0]?.start ?? 0) < drug.start && /, and /.test(text.slice(drug.end, mention.start));
        // What stands in brackets can take back only a harm that stands there too.
        const words = (prose[mention.start] === " " ? text : prose).slice(clause.start, clause.end);
        return isHarm(report, { clause: words, cue, isSole: isSole && !isSecondList }, setting) ? [report] : [];
      });
    });
  });
}

/** Every harm that a paper's results and conclusions give for a drug in the question. */
export function readHarms(record: Evidence, focus: Focus): HarmReport[] {
  const setting = settingOf(record, focus);
  const findings = passagesOf(record).filter(({ role }) => role === "result" || role === "conclusion");
  return findings.flatMap((passage, at) => {
    const follows = HARM_CUE.test(findings[at - 1]?.text ?? "") ? "before" : undefined;
    return readSentence(passage, HARM_CUE.test(passage.text) ? "here" : follows, setting);
  });
}
