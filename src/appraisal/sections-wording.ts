import { phrases } from "./patterns.js";
import type { Role } from "./sections-labels.js";
import { featuresOf, readInOrder, STAGES, type Stage, suitability, type Weights } from "./sections-model.js";
import fitted from "./sections-weights.json" with { type: "json" };

type Unread = { text: string; allowed: readonly Role[] | undefined };

const WEIGHTS: Weights = new Map(Object.entries(fitted));

// Background that passes for a finding does more harm than a finding that is missed.
const FINDING_THRESHOLD = 0.65;

const BOILERPLATE = phrases(`^\\W?(?:funded|supported|sponsored|published)_by ^\\W?copyright all_rights_reserved
  ^\\W?(?:clinical_)?(?:trials?_)?regist(?:ration|ry|ered)_(?:number|no|at|with|on|in) ^\\W?clinicaltrials\\.gov
  ^\\W?(?:this|the)_(?:\\w+_){1,2}(?:is|was)_(?:\\w+ly_)?(?:registered|funded) ^\\W?(?:NCT|ISRCTN)\\d+\\W*$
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
const CONCLUDES = phrases("conclu\\w+ suggests? indicates? thus therefore overall");

/** The likeliest role of each sentence, among those that its label allows. */
export function inferRoles(sentences: readonly Unread[]): Role[] {
  const body = sentences.filter(
    ({ text, allowed }) => !(allowed?.includes("other") || BOILERPLATE.test(text) || COPYRIGHT_SIGN.test(text)),
  );
  const suits = body.map((sentence, index) => {
    const stages = possibleStages(sentence);
    const suit = suitability(featuresOf(sentence.text, index, body.length), WEIGHTS);
    return STAGES.map((stage, at) => (stages.includes(stage) ? (suit[at] ?? 0) : 0));
  });
  const { chances } = readInOrder(suits, WEIGHTS);
  const roles = new Map(body.map((sentence, index) => [sentence, choose(sentence, chances[index] ?? [], body.length)]));
  return sentences.map((sentence) => roles.get(sentence) ?? "other");
}

function possibleStages({ text, allowed }: Unread): readonly Stage[] {
  const labelled = STAGES.filter((stage) => allowed?.some((role) => stageOf(role) === stage) ?? true);
  if (!ANNOUNCES.test(text)) return labelled;
  const beforeFindings = labelled.filter((stage) => stage === "opening" || stage === "method");
  return beforeFindings.length > 0 ? beforeFindings : ["opening"];
}

export const stageOf = (role: Role): Stage | "other" => (role === "background" || role === "aim" ? "opening" : role);

function choose({ text, allowed }: Unread, chances: readonly number[], count: number): Role {
  const [opening = 0, method = 0, result = 0, conclusion = 0] = chances;
  if (result + conclusion > 0.5 && opening < 1 - FINDING_THRESHOLD) {
    const bareFinding = count <= 2 && !allowed && !CONCLUDES.test(text);
    return result > conclusion || bareFinding ? "result" : "conclusion";
  }
  if (method > opening) return "method";
  return allowed?.join() === "aim" || ANNOUNCES.test(text) || STATES_AIM.test(text) ? "aim" : "background";
}
