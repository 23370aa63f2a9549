import type { DeepReport, Section } from "../../domain/deep.js";
import type { Report } from "../../domain/report.js";
import { listOf } from "../../text/phrases.js";
import { type Block, paragraph, section } from "../document.js";
import { STANCE_NAMES, toItem } from "./findings.js";
import type { References } from "./references.js";

const BY_MEMBER =
  "The answer is for the class, and may not hold for each drug in it. These are single findings, and no ranking of the drugs.";

const isEmpty = ({ claims, seeAlso }: Section): boolean => claims.length + seeAlso.length === 0;

/** Deep mode's sections: each sub-question, and then each member of a drug class. */
export function layOutSections({ claims, sections = [] }: Report & DeepReport, references: References): Block[] {
  function bodyOf(own: Section): Block[] {
    const items = own.claims
      .flatMap((at) => claims[at] ?? [])
      .map((claim) => {
        const item = toItem(claim, references);
        return claim.stance
          ? { ...item, line: [{ strong: `${STANCE_NAMES[claim.stance]}:` }, " ", ...item.line] }
          : item;
      });
    const earlier = own.seeAlso.flatMap((id) => [" ", references.cite(id)]);
    return [
      ...(items.length > 0 ? [{ type: "list", items } satisfies Block] : []),
      ...(earlier.length > 0 ? [paragraph("Quoted above:", ...earlier)] : []),
      ...(own.note ? [paragraph(own.note)] : []),
    ];
  }

  const topics = sections.filter(({ topic }) => topic !== "member");
  const members = sections.filter(({ topic }) => topic === "member");
  const empty = members.filter(isEmpty);
  const nothing = [...new Set(empty.map(({ note }) => note))].map((note) => {
    const names = empty.filter((member) => member.note === note).map(({ title }) => title);
    return paragraph({ strong: `${listOf(names)}:` }, ` ${note}`);
  });
  const found = members.filter((own) => !isEmpty(own)).flatMap((own) => section(own.title, bodyOf(own), 3));
  const others = found.length > 0 ? section("Other members", nothing, 3) : nothing;
  return [
    ...topics.flatMap((own) => section(own.title, [paragraph(own.question), ...bodyOf(own)])),
    ...(members.length > 0 ? section("By drug", [paragraph(BY_MEMBER), ...found, ...others]) : []),
  ];
}
