import type { StopCause } from "../domain/repurposing.js";

const FUTILITY =
  /\bfutil|\b(?:lack(?:ed|ing)?(?: of)?|no|insufficient|inadequate|limited|poor|absence of|without)(?: (?:evidence|signs?|signal) of)?(?: (?:clinical(?:ly)?|significant|sufficient|meaningful|therapeutic|treatment|apparent|demonstrated))* (?:efficacy|effect(?:iveness)?|benefit|activity|response)\b(?! (?:or|and|nor) safety| (?:concern|issue|reason|data|analys))|\bineffective|\bnot (?:effective|efficacious)|\b(?:not|failed? to|failure to|unlikely to|unable to) (?:\w+ )?(?:meet|met|reach|achieve|show|demonstrate)\w* (?:\w+[ -]){0,4}(?:end ?points?|efficacy|benefit|superiority)|\bend ?points? (?:\w+ )?not (?:met|reached|achieved)|\bnegative (?:results?|outcome)/i;
const SAFETY =
  /\bsafety\b(?! (?:and |& )?(?:monitoring|board|committee|review))|\btoxicit|toxicity|\badverse (?:events?|effects?|reactions?)|\bside[- ]effects?|\b(?:excess|increased?|higher) (?:\w+ )?(?:deaths?|mortality)|\bharm\b|\bunfavou?rable (?:benefit|risk)|\bliver enzym|\bworsening/i;
const BENEFIT =
  /\b(?:overwhelming|clear|early|demonstrated) (?:evidence of )?(?:efficacy|benefit)|\bmet (?:its|the) primary|\befficacy boundary/i;
const UNRELATED =
  /recruit|enrol|accru|\bfund|financ|budget|business|strateg|portfolio|commercial|administrat|logistic|supply|manufactur|covid|pandemic|\b(?:PI|investigator) (?:left|moved|retired|relocat)|staff/i;
/** The words of failure, said of something else than the drug. */
const NOT_OF_THE_DRUG =
  /\b(?:recruitment|enrol+ment|accrual|operational) futility|\bfutil\w+ (?:of|in|given|due to) (?:\w+ ){0,2}(?:recruit|enrol|accru)|\bsafety\b(?=[^.;]*(?:covid|pandemic))/gi;
/** Sponsors often say what the reason was not. */
const DENIAL =
  /\b(?:(?:not|nor|neither) (?:\w+ ){0,2}(?:due to|because|related|based on|for|a result of|driven by|prompted by|linked to)|unrelated to)\b(?:(?!\bbut\b|, (?:the|it|we|this)\b)[^.;])*|\b(?:no|not|without) (?:\w+ ){0,3}(?:safety|toxicity|tolerability|adverse)\b(?: (?:or|and|nor) \w+)?|\bnon-?safety|\bsafety (?:\w+ ){0,2}(?:was|were|is) (?:not|acceptable|good)/gi;

/** What a registry's reason for stopping says about the drug. */
export function stopCause(reason = ""): StopCause {
  const stated = reason.replace(DENIAL, " ").replace(NOT_OF_THE_DRUG, " ");
  if (FUTILITY.test(stated)) return "futility";
  if (SAFETY.test(stated)) return "safety";
  if (BENEFIT.test(stated)) return "benefit";
  return UNRELATED.test(reason) ? "unrelated" : "unknown";
}
