import type { Evidence } from "../../domain/evidence.js";
import { focusOn, passagesOf } from "../../judges/builtin/focus.js";
import type { Question } from "../../judges/builtin/question.js";
import { type WeighedStudy, type Weighing, weighEvidence } from "../../judges/builtin/weigh.js";
import { spansOf, tokenise } from "../../text/mentions.js";
import { groupsIn } from "./harm-groups.js";

// "After myocardial infarction" says who was studied, and "death or admission" is neither of them alone.
const NOT_ITSELF_BEFORE =
  /\b(?:after|following|post|prior|previous|with|history of|or|and\/or)[ -](?:[\w-]+ )?$|\bor the (?:[\w-]+ ){1,4}$|\b(?:composite|combined)\b/i;
const NOT_ITSELF_AFTER = /^ (?:or|and\/or) |^\//;
const SAYS_NO_DIFFERENCE = /\b(?:no|not|non-?\w+|neither|nor|similar\w*|comparable|same|little|unchanged|failed)\b/i;

export const namesAlone = (cue: RegExp, text: string): boolean =>
  spansOf(new RegExp(cue, "gi"), text).some(
    ({ start, end }) => !NOT_ITSELF_BEFORE.test(text.slice(0, start)) && !NOT_ITSELF_AFTER.test(text.slice(end)),
  );

function reports(cue: RegExp, record: Evidence): boolean {
  if (record.registration) return cue.test(record.content);
  return passagesOf(record).some(
    ({ role, text }) => (role === "result" || role === "conclusion") && namesAlone(cue, text),
  );
}

/** Whether a reading rests on another treatment's result, or on a bare p value, which may compare two subgroups. */
function isAstray({ record, quotes, estimateQuote, isNull, ratio }: WeighedStudy, question: Question): boolean {
  const text = estimateQuote ?? quotes[0];
  if (!text || record.registration) return false;
  if (isNull && !ratio && !SAYS_NO_DIFFERENCE.test(text)) return true;
  const groups = groupsIn({ text, role: "result", tokens: tokenise(text) }, focusOn(record, question), record.content);
  return groups.some(({ kind }) => kind === "rival") && !groups.some(({ kind }) => kind === "asked");
}

/** Weighs the studies that give a result on the question's outcome by itself. `cue` finds its name. */
export function weighOutcome(cue: RegExp, studies: readonly WeighedStudy[], question: Question): Weighing {
  const reporting = studies.filter(({ records }) => records.some((record) => reports(cue, record)));
  const records = reporting.flatMap(({ records }) => records);
  const weighing = weighEvidence(records, question);
  const astray = weighing.studies
    .filter((study) => !study.excluded && isAstray(study, question))
    .flatMap(({ records }) => records);
  return astray.length > 0
    ? weighEvidence(
        records.filter((record) => !astray.includes(record)),
        question,
      )
    : weighing;
}
