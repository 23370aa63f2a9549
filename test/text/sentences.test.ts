import fc from "fast-check";
import { expect, test } from "vitest";
import { splitSentences } from "../../src/text/sentences.js";

test.each([
  ["an abbreviation", ["Pain fell (12% vs. 30%), as in Smith et al. Figure 2.", "Nobody died."]],
  ["a decimal with a gap", ["It fell, P < 0. 05 in both arms.", "Nobody died."]],
  ["a stop inside brackets", ["It fell (see below. Not in men) by half.", "Nobody died."]],
  ["a species", ["E. coli and S. aureus grew.", "Nobody died."]],
  ["a closing letter", ["They took vitamin D.", "Fractures fell."]],
  ["a small first letter", ["Pain fell.", "mRNA rose.", "p53 did not.", "β-blockers helped."]],
  ["a wrapped line", ["The drug did not\nreduce pain.", "Nobody died."]],
  ["a line wrapped by Windows", ["The drug did not\r\nreduce pain.", "Nobody died."]],
])("sentences stay whole around %s", (_, sentences) => {
  expect(splitSentences(sentences.join(" ")).map(({ text }) => text)).toEqual(sentences);
});

test("a lost space or a line break still ends a sentence", () => {
  const sentences = splitSentences("Pain fell.The rest did not\nNobody died");
  expect(sentences.map(({ text }) => text)).toEqual(["Pain fell.", "The rest did not", "Nobody died"]);
});

test("sentences are exact slices and lose nothing", () => {
  const pieces = fc.array(fc.constantFrom("Pain", "fell", " ", ". ", ".", "\n", "\r\n", "(", ")", "vs.", "0"));
  fc.assert(
    fc.property(pieces, (parts) => {
      const text = parts.join("");
      const sentences = splitSentences(text);
      for (const sentence of sentences) expect(text.startsWith(sentence.text, sentence.start)).toBe(true);
      expect(
        sentences
          .map((sentence) => sentence.text)
          .join("")
          .replace(/\s/g, ""),
      ).toBe(text.replace(/\s/g, ""));
    }),
  );
});
