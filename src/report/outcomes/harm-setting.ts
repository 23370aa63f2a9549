import type { Evidence } from "../../domain/evidence.js";
import { passagesOf } from "../../judges/builtin/focus.js";
import type { Focus, Passage } from "../../judges/builtin/question.js";
import { aliasesIn } from "../../text/terms.js";
import { groupsIn } from "./harm-groups.js";
import { findHarms, harmName } from "./harm-names.js";

/** What the whole paper tells about how to read one of its sentences. */
export type Setting = {
  focus: Focus;
  text: string;
  /** What the patients were treated for, and what the study hoped to lessen. */
  treated: Set<string>;
  /** The paper's own short names for harms. */
  shortNames: Map<string, string>;
  /** The drug, if it is the only one that the study gave. */
  onlyDrug?: string;
  control?: string;
};

const BLAMED = /associated|related|risk|safety|adverse|side.effect|toxic|incidence|cause|tolerab/i;
const AIMED_AT =
  /\b(?:treat\w*|prevent\w*|relie\w+|prophylaxis|management|(?:patients|women|children) with)(?: [\w-]+){0,3} $/i;
const SEVERAL_TREATMENTS = /\b(?:versus|vs|compar\w+|plus|combin\w+|add\w*|switch\w*|previously|interaction)\b|\+/i;
const SHORT_FORM = /^ \(([A-Z][A-Za-z-]*[A-Z])s?[),;]/;

function treatedIn({ text, role }: Passage, { question }: Focus): string[] {
  if (role === "result" || role === "conclusion") return [];
  const namesTargets =
    (role === "title" || role === "aim" || /end ?point|outcome|efficacy/i.test(text)) && !BLAMED.test(text);
  const isTreated = (before: string): boolean => {
    const cause = /([\w-]+)[- ]induced (?:\w+ )?$/.exec(before)?.[1]?.toLowerCase();
    return cause ? !question.intervention.includes(cause) : namesTargets || AIMED_AT.test(before);
  };
  return findHarms(text).flatMap(({ harm, start }) => (isTreated(text.slice(0, start)) ? [harm] : []));
}

function shortNamesIn({ text }: Passage): [short: string, harm: string][] {
  return findHarms(text).flatMap(({ harm, start, end }): [string, string][] => {
    const short = SHORT_FORM.exec(text.slice(end))?.[1];
    return short && aliasesIn(text, [text.slice(start, end)]).includes(short) ? [[short, harm]] : [];
  });
}

export function settingOf(record: Evidence, focus: Focus): Setting {
  const passages = passagesOf(record).filter(({ role }) => role !== "index");
  const { title } = record.citation;
  const text = `${title}\n${record.content}`;
  const groups = passages
    .filter(({ role }) => role !== "background")
    .flatMap((passage) => groupsIn(passage, focus, text).map((group) => ({ ...group, role: passage.role })));
  const drugs = new Set(groups.filter(({ kind }) => kind !== "control").map(({ name }) => name));
  const isAlone =
    drugs.size === 1 &&
    groups.some(({ kind, role }) => kind === "asked" && role === "title") &&
    (!SEVERAL_TREATMENTS.test(title) || /placebo/i.test(title));
  return {
    focus,
    text,
    treated: new Set([
      ...passages.flatMap((passage) => treatedIn(passage, focus)),
      ...focus.question.condition.map(harmName),
    ]),
    shortNames: new Map(passages.flatMap(shortNamesIn)),
    onlyDrug: isAlone ? [...drugs][0] : undefined,
    control: /placebo/i.test(text) ? "placebo" : groups.find(({ kind }) => kind === "control")?.name,
  };
}
