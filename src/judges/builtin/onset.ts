import type { Evidence } from "../../domain/evidence.js";
import { findMentions } from "../../text/mentions.js";
import { NAMED, passagesOf } from "./focus.js";
import type { Focus } from "./question.js";

/** Wording that makes a disease something that happened during the study. */
export const ONSET = /\b(?:new(?:ly)?|onset|inciden\w+|develop\w+|recurr\w+|worsen\w+|exacerbat\w+|risk of|events?)\b/i;

const PATIENTS_WITH = /\b(?:patients|subjects|adults|children|women|men|people) with (?!no\b)(?:\S+ ){0,3}$/i;
const BRINGS_ON = /\b(?:caus\w+|risks?|leads? to|induces?|triggers?)\b/i;

/** Asked whether a treatment brings on a disease, this study's patients had it from the start. */
export function hadItAtEntry(record: Evidence, { question, names }: Focus): boolean {
  if (!["increase", "harm"].includes(question.asks) || !BRINGS_ON.test(question.text)) return false;
  return passagesOf(record)
    .filter(({ role }) => role !== "background" && role !== "index" && role !== "result")
    .some(({ text, tokens }) =>
      findMentions(names.outcome, tokens, NAMED).some(
        (mention) =>
          /^ (?:patients|subjects|adults|children|women|men)\b/.test(text.slice(mention.end)) ||
          PATIENTS_WITH.test(text.slice(0, mention.start)),
      ),
    );
}
