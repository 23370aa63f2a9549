import type { Evidence } from "../domain/evidence.js";
import { membersAmong } from "../text/drug-names.js";

// A class's names, and its members with the most studied first. The broadest classes get theirs from the records.
const TABLE: [names: string, members: string][] = [
  [
    "statin|HMG-CoA reductase inhibitor",
    "atorvastatin simvastatin rosuvastatin pravastatin lovastatin fluvastatin pitavastatin",
  ],
  ["triptan", "sumatriptan rizatriptan zolmitriptan eletriptan naratriptan almotriptan frovatriptan"],
  ["gepant", "rimegepant ubrogepant atogepant zavegepant"],
  ["(?:anti-)?CGRP (?:monoclonal )?antibod(?:y|ie)", "erenumab fremanezumab galcanezumab eptinezumab"],
  ["anti-?amyloid (?:monoclonal )?antibod(?:y|ie)", "lecanemab donanemab aducanumab gantenerumab solanezumab"],
  ["(?:acetyl)?cholinesterase inhibitor", "donepezil rivastigmine galantamine"],
  ["fibrate", "fenofibrate gemfibrozil bezafibrate pemafibrate"],
  ["PCSK-?9 inhibitor", "evolocumab alirocumab inclisiran"],
  [
    "ACE[- ]inhibitor|angiotensin[- ]converting[- ]enzyme inhibitor",
    "enalapril ramipril lisinopril captopril perindopril",
  ],
  [
    "ARB|angiotensin (?:II )?receptor (?:blocker|antagonist)",
    "losartan valsartan candesartan telmisartan irbesartan olmesartan",
  ],
  ["(?:beta|β)[- ]?blocker", "metoprolol carvedilol bisoprolol atenolol propranolol nebivolol"],
  ["calcium[- ](?:channel )?(?:blocker|antagonist)", "amlodipine nifedipine verapamil diltiazem felodipine"],
  ["DOAC|NOAC|direct oral anticoagulant", "apixaban rivaroxaban dabigatran edoxaban"],
  ["P2Y12 inhibitor", "clopidogrel ticagrelor prasugrel"],
  ["PPI|proton[- ]pump inhibitor", "omeprazole esomeprazole lansoprazole pantoprazole rabeprazole"],
  ["NSAID|non-?steroidal anti-?inflammatory drug", "ibuprofen naproxen diclofenac celecoxib ketorolac indomethacin"],
  [
    "SSRI|selective serotonin re-?uptake inhibitor",
    "fluoxetine sertraline paroxetine citalopram escitalopram fluvoxamine",
  ],
  ["SNRI", "venlafaxine duloxetine desvenlafaxine milnacipran"],
  ["tricyclic(?: antidepressant)?", "amitriptyline nortriptyline imipramine clomipramine"],
  ["SGLT-?2 inhibitor", "empagliflozin dapagliflozin canagliflozin ertugliflozin"],
  ["GLP-?1 (?:receptor )?(?:agonist|analogue)", "semaglutide liraglutide dulaglutide exenatide lixisenatide"],
  ["DPP-?4 inhibitor", "sitagliptin linagliptin saxagliptin vildagliptin alogliptin"],
  ["sul(?:f|ph)onylurea", "glibenclamide glyburide glimepiride gliclazide glipizide"],
  ["thiazolidinedione|glitazone", "pioglitazone rosiglitazone"],
  ["bisphosphonate", "alendronate risedronate zoledronate ibandronate"],
  ["(?:IL|interleukin)-6 (?:receptor )?(?:inhibitor|antagonist|blocker)", "tocilizumab sarilumab"],
  ["TNF(?:-alpha)? (?:inhibitor|blocker)", "adalimumab infliximab etanercept certolizumab golimumab"],
  ["JAK inhibitor", "tofacitinib baricitinib upadacitinib ruxolitinib filgotinib"],
  ["inhaled (?:cortico)?steroid", "budesonide fluticasone beclomethasone mometasone ciclesonide"],
  [
    "corticosteroid|glucocorticoid|(?<!anabolic )steroid",
    "dexamethasone prednisolone prednisone methylprednisolone hydrocortisone",
  ],
  ["anti(?:biotic|depressant|psychotic|viral|fungal|coagulant|histamine)|benzodiazepine|opioid|diuretic", ""],
];
const CLASSES = TABLE.map(([names, members]) => ({
  name: new RegExp(`(?<![\\p{L}-])(?:${names})s?(?: therapy| treatment| use| drugs)?(?![\\p{L}-])`, "iu"),
  members: members.split(" ").filter(Boolean),
}));

export const CLASS_MEMBERS: readonly string[] = CLASSES.flatMap(({ members }) => members);

export type DrugClass = {
  members: string[];
  /** The text with the member in the class's place: "high-dose statins" gives "high-dose atorvastatin". */
  withMember(text: string, member: string): string;
};

/** The class that the user's own term names, if it names one. */
export function classNamed(term = ""): DrugClass | undefined {
  const found = CLASSES.find(({ name }) => name.test(term));
  return found && { members: found.members, withMember: (text, member) => text.replace(found.name, member) };
}

/** Members, known by their name stems, that the records' titles name: the most often named first. */
export function membersInTitles(term: string, evidence: readonly Evidence[]): string[] {
  const named = evidence.flatMap(({ citation }) =>
    membersAmong(new Set(citation.title.toLowerCase().match(/\p{L}+/gu)), [term]),
  );
  const count = (member: string): number => named.filter((other) => other === member).length;
  return [...new Set(named)].sort((a, b) => count(b) - count(a) || a.localeCompare(b, "en"));
}
