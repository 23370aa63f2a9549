import { phrases } from "./patterns.js";
import type { Role } from "./sections-labels.js";

const ORDER = ["background", "aim", "method", "result", "conclusion"] as const;
type Scores = Partial<Record<Role, number>>;

const BOILERPLATE =
  /^\W?(?:funded by|(?:this \w+ (?:is|was) )?(?:registered|funded|supported by)|copyright|©|clinicaltrials\.gov|published by)|all rights reserved/i;

const CUES: [RegExp, Scores][] = [
  [phrases("aims? aimed objectives? purpose sought hypothesi[sz]ed whether ^to_\\w+"), { aim: 4, result: -2 }],
  [phrases("unknown unclear little_is recently often remains? (?:has|have)_been"), { background: 2 }],
  [phrases("is are has have may can"), { background: 1, conclusion: 1 }],
  [phrases("assigned enrolled recruited measured assessed received searched end_?points? will"), { method: 3 }],
  [/\bp ?[<=>]|\bCI\b|\d ?%|\bsignificant|\bdid not\b/i, { result: 3 }],
  [phrases("was were had showed reduced increased improved decreased"), { result: 1.5, method: 0.5 }],
  [phrases("conclu\\w+ suggests? (?:these|our)_(?:results|findings|data) should"), { conclusion: 3 }],
];

/** The likeliest roles, given that an abstract runs from background to conclusion. */
export function inferRoles(sentences: readonly { text: string; allowed: readonly Role[] | undefined }[]): Role[] {
  let floor = 0;
  return sentences.map(({ text, allowed }, index) => {
    if (BOILERPLATE.test(text)) return "other";
    if (allowed?.length === 1 && allowed[0]) return allowed[0];
    const place = sentences.length > 2 ? (4 * index) / (sentences.length - 1) : 1.5;
    const score = (role: Role): number => {
      const rank = (ORDER as readonly Role[]).indexOf(role);
      const cues = CUES.reduce((sum, [cue, scores]) => sum + (cue.test(text) ? (scores[role] ?? 0) : 0), 0);
      return cues - 0.7 * Math.abs(rank - place) - (rank < floor ? 1.5 : 0);
    };
    const role = (allowed ?? ORDER).reduce((best, next) => (score(next) > score(best) ? next : best));
    floor = (ORDER as readonly Role[]).indexOf(role);
    return role;
  });
}
