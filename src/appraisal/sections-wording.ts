import { BETTER, DECREASE, HEDGE, INCREASE, NO_EFFECT, WORSE } from "../text/vocabulary.js";
import { words } from "../text/words.js";
import { phrases } from "./patterns.js";
import type { Role } from "./sections-labels.js";
import { featuresOf, readInOrder, STAGES, type Stage, suitability, type Weights } from "./sections-model.js";
import fitted from "./sections-weights.json" with { type: "json" };

type Unread = { text: string; allowed: readonly Role[] | undefined };

const WEIGHTS: Weights = new Map(Object.entries(fitted));

// Background that passes for a finding does more harm than a finding that is missed.
const MOST_CHANCE_OF_OPENING = 0.35;
const SHORT_TEXT = 2;

const BOILERPLATE = phrases(`^\\W?(?:funded|supported|sponsored|published)_by ^\\W?copyright all_rights_reserved
  ^\\W?(?:clinical_)?(?:trials?_)?regist(?:ration|ry|ered)_(?:number|no|at|with|on|in) ^\\W?clinicaltrials\\.gov
  ^\\W?(?:this|the)_(?:\\w+_){1,2}(?:is|was)_(?:\\w+ly_)?(?:registered|funded) ^\\W?(?:NCT|ISRCTN)[:\\d]\\S*(?:_\\S+)?$
  ^\\W?abstract_truncated psycinfo_database_record`);
const COPYRIGHT_SIGN = /^\W?(?:©|\(c\) ?\d{4})|©\s?\d{4}/i;

/** Wording that announces what a paper sets out to do, and so cannot be what it found. */
const ANNOUNCES = phrases(`(?:aims?|objectives?|purposes?|goals?)_of_(?:this|the|our)_(?:\\S+_){1,4}(?:was|is|were|are)
  ^(?:the|our)_(?:\\w+_)?(?:aims?|objectives?|purposes?|goals?)_(?:was|is|were|are)
  (?:we|study|trial|paper|article|review)_(?:\\w+_)?(?:aims?|aimed|sought|seeks?|set_out)_(?:to|at)
  ^(?:\\S+_){0,4}we_(?:\\w+_)?(?:hypothesi[sz]ed|(?:tested|examined|investigated|assessed|evaluated|asked)_(?:whether|if))(?!.*\\b(?:found|show))
  (?:this|present)_(?:\\w+_)?(?:review|article|paper|chapter)_(?:will|reviews|summari[sz]es|discusses|focuses|describes|examines|outlines|covers|explores)
  we_(?:will_|also_|briefly_)?(?:review|summari[sz]e|discuss) (?:this|present)_(?:\\w+_)?(?:study|trial)_will
  ^to_(?:assess|evaluate|determine|compare|investigate|examine|test)_[^,]*$`);
const STATES_AIM = phrases(`^to_(?!date|our|the)\\w+ aim(?:s|ed)? objectives? purpose we our hypothesis
  (?:this|present|current)_(?:\\S+_){0,4}(?:study|trial|review|paper|analysis|work|report|article|investigation)
  (?:was|were)_(?:\\w+_)?(?:studied|investigated|evaluated|compared|assessed|examined|conducted|undertaken|designed|performed)`);
const ENROLS = /^we (?:randomi[sz]ed|randomly|enrolled|recruited|assigned|searched)\b/i;
const PLANS = phrases(
  `^this_is_an?_(?:\\S+_){0,8}(?:study|trial) (?:participants|patients|subjects|investigators)_will`,
);
const SUMS_UP = /^(?:in conclusion|we conclude|it is concluded)\b/i;
const NOT_FOUND_HERE = phrases("^to whether will can previous(?:ly)? earlier known unknown unclear (?:has|have)_been");
const EFFECTS = [INCREASE, DECREASE, BETTER, WORSE, NO_EFFECT];
const CONCLUDES = phrases("conclu\\w+ suggests? indicates? thus therefore overall");

/** The likeliest role of each sentence, among those that its label allows. */
export function inferRoles(sentences: readonly Unread[]): Role[] {
  const body = sentences.filter(
    ({ text, allowed }) => !(allowed?.includes("other") || BOILERPLATE.test(text) || COPYRIGHT_SIGN.test(text)),
  );
  const suits = body.map((sentence, index) => {
    const stages = possibleStages(sentence, isBareFinding(body, index));
    const suit = suitability(featuresOf(sentence.text, index, body.length), WEIGHTS);
    return STAGES.map((stage, at) => (stages.includes(stage) ? (suit[at] ?? 0) : 0));
  });
  const { chances } = readInOrder(suits, WEIGHTS);
  const roles = new Map(body.map((sentence, index) => [sentence, choose(sentence, chances[index] ?? [], body.length)]));
  return sentences.map((sentence) => roles.get(sentence) ?? "other");
}

function possibleStages({ text, allowed }: Unread, bareFinding: boolean): readonly Stage[] {
  const labelled = STAGES.filter((stage) => allowed?.some((role) => stageOf(role) === stage) ?? true);
  const beforeFindings = labelled.filter((stage) => stage === "opening" || stage === "method");
  if (ANNOUNCES.test(text)) return beforeFindings.length > 0 ? beforeFindings : ["opening"];
  if (allowed) return labelled;
  if (PLANS.test(text)) return beforeFindings;
  if (ENROLS.test(text) && !statesEffect(text)) return ["method"];
  if (SUMS_UP.test(text)) return ["conclusion"];
  return bareFinding ? ["result", "conclusion"] : labelled;
}

/** A very short text has no order to go by: an effect stated outright is its finding, unless an aim follows. */
function isBareFinding(body: readonly Unread[], index: number): boolean {
  const [sentence, next] = [body[index]?.text ?? "", body[index + 1]?.text ?? ""];
  if (body.length > SHORT_TEXT || STATES_AIM.test(next) || NOT_FOUND_HERE.test(sentence)) return false;
  return statesEffect(sentence) && !words(sentence).some((word) => HEDGE.test(word));
}

const statesEffect = (text: string): boolean => words(text).some((word) => EFFECTS.some((effect) => effect.test(word)));

export const stageOf = (role: Role): Stage | "other" => (role === "background" || role === "aim" ? "opening" : role);

function choose({ text, allowed }: Unread, chances: readonly number[], count: number): Role {
  const [opening = 0, method = 0, result = 0, conclusion = 0] = chances;
  if (result + conclusion > 0.5 && opening < MOST_CHANCE_OF_OPENING) {
    const plainResult = count <= SHORT_TEXT && !allowed && !CONCLUDES.test(text);
    return result > conclusion || plainResult ? "result" : "conclusion";
  }
  if (method > opening) return "method";
  return allowed?.join() === "aim" || ANNOUNCES.test(text) || STATES_AIM.test(text) ? "aim" : "background";
}
