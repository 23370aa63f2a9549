// The endings that international non-proprietary names take from their class.
const CLASSES: [name: RegExp, endings: string][] = [
  [/\btriptans?\b/i, "triptan"],
  [/\bstatins?\b|reductase inhibitor/i, "vastatin"],
  [/\bfibrates?\b/i, "fibrate fibrozil"],
  [/\bACE[- ]?(?:inhibitor|Is?\b)|converting[- ]enzyme inhibitor/i, "pril"],
  [/\bARBs?\b|angiotensin.* (?:blocker|antagonist)/i, "sartan"],
  [/(?:beta|β)[- ]?(?:adren\w+[- ])?block/i, "olol ilol alol"],
  [/calcium.* (?:blocker|antagonist)/i, "dipine apamil tiazem"],
  [/\bdiuretic/i, "thiazide semide thalidone apamide olactone"],
  [/\bPPIs?\b|proton[- ]pump/i, "prazole"],
  [/\bNSAIDs?\b|non-?steroidal/i, "coxib profen fenac oxicam proxen methacin"],
  [/\b(?:antidepressant|SSRI)/i, "oxetine opram traline voxamine"],
  [/\bantidepressant/i, "triptyline ipramine faxine"],
  [/\bantipsychotic/i, "zapine tiapine ridone sidone peridol promazine piprazole"],
  [/\bbenzodiazepine/i, "azepam azolam"],
  [/\b(?:antibiotic|antimicrobial)/i, "mycin micin cillin cycline oxacin penem nidazole thoprim"],
  [/\bantifungal/i, "conazole fungin"],
  [/\bantiviral/i, "vir vudine"],
  [/\banticoagula/i, "parin xaban gatran farin"],
  [/\bantiplatelet/i, "grel grelor"],
  [/\bDPP-?4/i, "gliptin"],
  [/\bSGLT-?2/i, "gliflozin"],
  [/\bGLP-?1/i, "glutide natide"],
  [/\b(?:thiazolidinedione|glitazone)/i, "glitazone"],
  [/\b(?:cortico|gluco)\w*oid|(?<!non-?)\bsteroids?\b/i, "asone isone solone onide"],
  [/\bbisphosphonate/i, "dronate"],
  [/\bopioid/i, "orphine codone morphone fentanyl fentanil madol"],
  [/\bantihistamine/i, "tadine tirizine fenadine astine pheniramine hydramine"],
  [/\bsul(?:f|ph)onylurea/i, "clamide buride pizide clazide mepiride butamide propamide"],
  [/\bcholinesterase inhibitor/i, "stigmine pezil lantamine"],
  [/\bstimulant/i, "phenidate amphetamine amfetamine"],
  [/\blocal ana?esthetic/i, "caine"],
  [/\bchemotherapy/i, "platin taxel rubicin itabine"],
];
const OTHER_ENDINGS = `ditan gepant tidine mab tinib parib ciclib azole formin glinide setron pitant oxifene oxifen trexate
  terol lukast tropium afil azosin osterone estrant rozole relin quine flurane curonium pentin gabalin limus cept plase
  butynin terodine cetamol aminophen azidine anidine onidine clofen trolene`;

const endingIn = (endings: string): RegExp => new RegExp(`^\\p{L}+(?:${endings.split(/\s+/).join("|")})$`, "u");
const DRUG = endingIn([...CLASSES.map(([, endings]) => endings), OTHER_ENDINGS].join(" "));
const ORDINARY = /^(?:(?:con|ex|ac|inter|pre|per)cept|april|equine|cholesterol|anthracycline)$/;

/** Whether a lower-case word looks like the name of one drug. */
export function isDrugName(word: string): boolean {
  return (DRUG.test(word) && !ORDINARY.test(word)) || /^(?:aspirin|digoxin|ergotamine)$/.test(word);
}

/** Whether a term names a class of drugs. */
export const isDrugClass = (term: string): boolean => CLASSES.some(([name]) => name.test(term));

/** Those of the words that name a member of a drug class that one of the terms names. */
export function membersAmong(words: ReadonlySet<string>, terms: readonly string[]): string[] {
  const patterns = CLASSES.filter(([name]) => terms.some((term) => name.test(term))).map(([, each]) => endingIn(each));
  return [...words].filter((word) => patterns.some((pattern) => pattern.test(word)) && isDrugName(word));
}

/** The patterns of the drug classes that a text names, apart from those that the terms name or belong to. */
export function otherClassesIn(text: string, terms: readonly string[]): RegExp[] {
  const isAsked = (name: RegExp, endings: string): boolean =>
    terms.some((term) => name.test(term) || endingIn(endings).test(term.toLowerCase()));
  return CLASSES.filter(([name, endings]) => name.test(text) && !isAsked(name, endings)).map(([name]) => name);
}
