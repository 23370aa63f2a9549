import { appraiseRecord } from "../../appraisal/appraise.js";
import type { Estimate } from "../../appraisal/estimates.js";
import type { Evidence } from "../../domain/evidence.js";
import type { Stance } from "../../domain/report.js";
import { isInactiveControl } from "../../text/controls.js";
import { findMentions } from "../../text/mentions.js";
import { armsIn, givenIn } from "./cast.js";
import type { Change } from "./change.js";
import { passagesOf } from "./focus.js";
import type { Focus } from "./question.js";
import { outcomeValence } from "./stance.js";

type Said = { stance: Stance; change: Change; estimate?: Estimate; compares: boolean };

const COMPARES_FORMS = /\b(?:versus|vs|compar\w+|doses|dosing|release|formulations?|regimens)\b/i;
const AGAINST_OTHERS = /^(?!.*placebo).*\b(?:compared (?:with|to)|versus|vs\.?) other\b/i;
// The treatment was added to what the other group got too.
const ADDED_ON = /\balone\b|\bor not\b|\bwith(?: or| and)? without\b|\bonly\b/i;
const ALL_TAKE = /\bpatients (?:with [^,:]+ )?(?:on|receiving|taking) $/i;

/** Whether the study makes another comparison than the question's. */
export function hasOtherComparator(record: Evidence, focus: Focus): boolean {
  return focus.cast.wantsInactive ? isHeadToHead(record, focus) : lacksComparator(record, focus);
}

function lacksComparator(record: Evidence, { names, cast }: Focus): boolean {
  const isNamed = passagesOf(record).some(
    (passage) =>
      passage.role !== "background" &&
      passage.role !== "index" &&
      (findMentions(names.comparator, passage.tokens, 0.5).length > 0 ||
        armsIn(passage, cast).some(
          ({ arm, end, start }) => arm === "comparator" && !isInactiveControl(passage.text.slice(start, end)),
        )),
  );
  return !isNamed && (cast.common.length === 0 || /placebo/i.test(record.content));
}

/** One drug against another says nothing on whether either beats no treatment. */
function isHeadToHead(record: Evidence, { question, cast }: Focus): boolean {
  if (cast.isTreatment && AGAINST_OTHERS.test(record.citation.title)) return true;
  if (cast.controlled) return false;
  const { design } = appraiseRecord(record);
  if (design === "systematic-review")
    return cast.contested && /\b(?:versus|vs|compar\w+)\b/i.test(record.citation.title);
  if (design !== "rct" && design !== "non-randomized") return false;
  if (cast.contested) return true;
  // A randomised trial has a second group. If none went untreated, that group got something else.
  const hasUnnamedRival =
    design === "rct" &&
    cast.isTreatment &&
    question.comparator.length === 0 &&
    !ADDED_ON.test(record.content) &&
    /\brandom/i.test(record.content) &&
    /\b(?:groups|than|versus|vs|compar\w+)\b/i.test(record.content);
  return question.asks !== "other" && (hasUnnamedRival || COMPARES_FORMS.test(record.citation.title));
}

/** Whether the question asks if a treatment brings on something unwanted. */
export const asksIfItCauses = ({ question, cast }: Focus): boolean =>
  question.asks === "increase" && cast.isTreatment && outcomeValence(question) <= 0;

/** Only a comparison with going without can clear a treatment of a harm. "No case was seen" in a series does not. */
export function clearsWithoutControl(statement: Said, record: Evidence, focus: Focus): boolean {
  const { stance, change, estimate, compares } = statement;
  const { cast } = focus;
  if (stance !== "no" || compares || !cast.wantsInactive || !asksIfItCauses(focus)) return false;
  const [title] = passagesOf(record);
  const tested =
    title && givenIn(cast.intervention, title).filter(({ start }) => !ALL_TAKE.test(title.text.slice(0, start)));
  if (!tested?.length) return true;
  const { design } = appraiseRecord(record);
  if (design === "systematic-review") return cast.contested;
  if (design === "rct") return change === "none" && !(cast.controlled && (estimate || !cast.manyArms));
  return !(cast.controlled && estimate);
}
