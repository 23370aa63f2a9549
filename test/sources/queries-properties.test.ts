import fc from "fast-check";
import { expect, test } from "vitest";
import * as library from "../../src/library/query.js";
import { parseQuery, tidyQuery, writeQuery } from "../../src/sources/boolean-query.js";
import { ClinicalTrialsTool } from "../../src/sources/clinicaltrials.js";
import { EuropePmcTool } from "../../src/sources/europepmc.js";
import { PubMedTool } from "../../src/sources/pubmed.js";
import { jumbleOf, SEEDED } from "../support/arbitraries.js";
import { concepts } from "./serve.js";

const SYNTAX = '( ) " “ [ ] { } \\ * ? : AND OR NOT [pt] SRC:PPR AREA[Phase] design:rct aspirin IL-6 A'.split(" ");
const text = fc.oneof(jumbleOf(SYNTAX, " "), jumbleOf([...SYNTAX, " "]));
const holds = (...parts) => fc.assert(fc.property(...parts), SEEDED);

test("any text is tidied into a query that is well formed, keeps its words and needs no more tidying", () =>
  holds(text, (typed) => {
    const query = tidyQuery(typed, /(?!)/);
    expect(writeQuery(parseQuery(query))).toBe(query);
    expect(query.replace(/"[^"]*"/g, "x")).not.toMatch(/["[\]{}\\]|\(\)|(?:^|\()(?:AND|OR) | (?:AND|OR|NOT)(?:\)|$)/);
    expect(query.split("aspirin").length).toBe(typed.split("aspirin").length);
  }));

test.for([PubMedTool, EuropePmcTool, ClinicalTrialsTool])("no term can bring syntax into a query (%#)", (Tool) => {
  const tool = new Tool();
  holds(fc.array(text, { maxLength: 3 }), (terms) => {
    const query = tool.toQuery(concepts({ intervention: [...terms, "aspirin"], condition: ["stroke"] }));
    const own = query.replace(/TITLE_ABS:|AREA\[(?:Intervention|Condition)Search\]/g, "");
    expect(own).not.toMatch(/[[\]{}\\*?:]/);
    expect(own.replace(/"[^"]*"/g, "")).not.toMatch(/"|(?<![^\s(])NOT(?![^\s)])/);
    // Whatever the terms hold, the condition is still required.
    expect(parseQuery(own).map(({ operator }) => operator)).toEqual(["", "AND"]);
    expect(writeQuery(parseQuery(own))).toBe(own);
  });
});

const matches = (query, present) => {
  if ("phrase" in query) return present.includes(query.phrase.replaceAll('"', ""));
  const parts = (query.all ?? query.any).map((part) => matches(part, present));
  return "all" in query ? parts.every(Boolean) : parts.some(Boolean);
};

test("the library reads a Boolean query as it was meant", () => {
  const words = ["aspirin", "stroke", "falls", "heart attack"];
  const { query } = fc.letrec((tie) => ({
    query: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(...words).map((phrase) => ({ phrase })),
      fc.array(tie("query"), { minLength: 2, maxLength: 3 }).map((all) => ({ all })),
      fc.array(tie("query"), { minLength: 2, maxLength: 3 }).map((any) => ({ any })),
    ),
  }));
  const write = ({ phrase, all, any }) =>
    phrase?.replace(/.* .*/, '"$&"') ?? (all ? all.map(write).join(" AND ") : `(${any.map(write).join(" OR ")})`);
  holds(query, fc.subarray(words), (meant, present) => {
    expect(matches(library.parseQuery(write(meant)), present)).toBe(matches(meant, present));
  });
});

test("no term can lift the library's demand for the condition", () =>
  holds(fc.array(text, { maxLength: 3 }), (terms) => {
    const query = library.parseQuery(
      library.writeQuery(concepts({ intervention: [...terms, "aspirin"], condition: ["stroke"] })),
    );
    const others = library.phrasesIn(query).filter((phrase) => phrase !== "stroke");
    expect([matches(query, others), matches(query, ["aspirin", "stroke"])]).toEqual([false, true]);
  }));
