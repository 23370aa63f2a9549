import type { ArmReader } from "./arms.js";
import type { Statement } from "./document.js";
import type { Readers } from "./reading.js";
import { PEOPLE, withDigits } from "./values.js";

const ALLOCATION =
  /\b(?:randomi[sz]ed|randomly|assigned|allocated|enrolled|analy[sz]ed|included|divided|evaluable|completed|recruited|comprised|consisted)\b/i;
const AFTER = new RegExp(
  String.raw`^(?:[^()[\]\d,;]|\d+(?:\.\d+)? ?[a-zµμ]){0,40}?(?:[([](?:[^()]{0,40}[,;] )?|, )(?:n ?= ?(\d+)|(\d+) ${PEOPLE})(?: ${PEOPLE})?(?: each| per \w+)?[)\];,]`,
  "i",
);
const BEFORE = new RegExp(
  String.raw`(?<![\d./-]|\d of |\d of the )(\d+) (?:${PEOPLE} )?(?:were |was )?(?:(?:randomly )?(?:assigned|allocated|randomi[sz]ed|included|analy[sz]ed|enrolled) )?(?:to|in|into|received)(?: receive)? (?:the )?$`,
  "i",
);
const COUNTED_FOR = /\bn ?= ?(\d+) (?:for|in) (?:the )?$/i;
const EACH = new RegExp(
  String.raw`(?<![\d.])(\d+) (?:${PEOPLE} )?(?:in |per |for )?each(?: (?:group|arm)|(?=[).,;]))|(?<![\d.])(\d+) (?:${PEOPLE} )?per (?:group|arm)`,
  "i",
);

/** Every size that the prose gives an arm: randomised, analysed or completing. */
export function sizesInProse(
  statements: readonly Pick<Statement, "text" | "quote">[],
  arms: ArmReader,
): Readers["sizes"] {
  const sizes: Readers["sizes"] = { intervention: [], comparator: [] };
  for (const { text: written, quote } of statements) {
    const allocates = ALLOCATION.test(written);
    if (!allocates && !/\bn ?=/i.test(written)) continue;
    const text = withDigits(written);
    const each = allocates ? EACH.exec(text) : null;
    if (each) for (const list of Object.values(sizes)) list.push({ size: Number(each[1] ?? each[2]), quote });
    const mentions = /\d/.test(text) ? arms.mentions(text) : [];
    const found = mentions.flatMap(({ arm, start, end }, at) => {
      const next = mentions.slice(at + 1).find((other) => other.arm !== arm);
      // A name may be matched past its size: "aspirin (n = 6 per dose)".
      const nameEnd = start + text.slice(start, end).search(/\(n ?=|$/i);
      const counted = COUNTED_FOR.exec(text.slice(0, start));
      const after = counted ?? AFTER.exec(text.slice(nameEnd, next?.start));
      const before = allocates ? BEFORE.exec(text.slice(0, start)) : null;
      const size = Number(after?.[1] ?? after?.[2] ?? before?.[1]);
      return arm !== "other" && size && (allocates || !text.includes("%")) ? { arm, size, isBefore: !after } : [];
    });
    // In "200 patients were assigned to aspirin or placebo", the number is that of both arms.
    const isTotal = found.length === 1 && found[0]?.isBefore && new Set(mentions.map(({ arm }) => arm)).size > 1;
    if (!isTotal) for (const { arm, size } of found) sizes[arm].push({ size, quote });
  }
  return sizes;
}
