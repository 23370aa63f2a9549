import fc from "fast-check";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { forestSvg, forestText, funnelSvg, metaAnalyse } from "../../src/index.js";

const trial = (label, eventsT, nT, eventsC, nC, group?) => ({ label, eventsT, nT, eventsC, nC, group });
const TRIALS = [trial("Alder", 50, 500, 100, 500), trial("Birch", 20, 150, 25, 150), trial("Cedar", 90, 900, 110, 900)];

/** Throws unless the text is well-formed XML. */
function parse(svg) {
  const [tags, texts] = [[], []];
  const parser = new SaxesParser();
  parser.on("opentag", (tag) => tags.push(tag));
  parser.on("text", (text) => texts.push(text));
  parser.write(svg).close();
  return { tags, texts, named: (name) => tags.filter((tag) => tag.name === name).map((tag) => tag.attributes) };
}

test("a square stands at its study's ratio on a log axis, with an area that follows its weight", () => {
  const result = metaAnalyse(TRIALS, { model: "common" });
  const { named, texts } = parse(forestSvg(result, { colours: "inherit" }));
  const squares = named("rect");
  const nullX = Number(named("line").find(({ x1, x2 }) => x1 === x2).x1);
  const offsets = squares.map(({ x, width }) => Number(x) + width / 2 - nullX);
  expect(offsets[0]).toBeLessThan(0);
  expect(offsets[0] / offsets[1]).toBeCloseTo(Math.log(0.5) / Math.log(0.8), 2);
  expect((squares[0].width / squares[1].width) ** 2).toBeCloseTo(
    result.studies[0].weight / result.studies[1].weight,
    1,
  );
  expect(texts).toEqual(expect.arrayContaining(["Alder", "50/500", "0.50 [0.36, 0.69]", "160/1550"]));
});

test("labels stay text", () => {
  const label = '<script>"a" & b</script>';
  const result = metaAnalyse([trial(`${label}\u0000\u001b\ud800`, 5, 50, 9, 50, label)]);
  for (const svg of [forestSvg(result, { title: label, leftLabel: label }), funnelSvg(result)]) {
    expect(parse(svg).named("script")).toEqual([]);
    expect(parse(svg).texts.join()).toContain(label);
  }
  expect(forestText(result, 100).join()).not.toContain("\u001b");
});

test("an interval that runs off the axis ends in arrows, and a study with no events is still listed", () => {
  const result = metaAnalyse([...TRIALS, trial("Tiny", 1, 9, 1, 9), trial("Empty", 0, 9, 0, 9)]);
  const lines = forestText(result, 100);
  expect(lines.find((line) => line.startsWith("Tiny"))).toMatch(/<─+■─+>/);
  expect(lines.find((line) => line.startsWith("Alder"))).toMatch(/■─* +│/);
  expect(lines.find((line) => line.startsWith("Empty"))).toContain("Not estimable");
  expect(parse(forestSvg(result)).named("polygon")).toHaveLength(3);
  expect(parse(funnelSvg(result)).named("circle")).toHaveLength(4);
});

test("any result is drawn inside its frame, or its terminal", () => {
  const study = fc.record({
    label: fc.string({ maxLength: 150, size: "max" }),
    y: fc.integer({ min: -40, max: 40 }),
    margin: fc.integer({ min: 1, max: 60 }),
  });
  const options = fc.record({ measure: fc.constantFrom("HR", "MD"), knappHartung: fc.boolean() });
  fc.assert(
    fc.property(
      fc.array(study, { minLength: 1, maxLength: 12 }),
      options,
      fc.constantFrom(0.001, 0.1),
      fc.integer({ min: 60, max: 140 }),
      (rows, method, unit, width) => {
        const value = (y) => (method.measure === "HR" ? Math.exp(y * unit) : y * unit);
        const result = metaAnalyse(
          rows.map(({ label, y, margin }) => ({
            label,
            estimate: value(y),
            ciLow: value(y - margin),
            ciHigh: value(y + margin),
          })),
          method,
        );
        for (const svg of [forestSvg(result), funnelSvg(result)]) {
          const { tags } = parse(svg);
          const xs = tags
            .filter(({ attributes }) => !attributes.transform)
            .flatMap(({ attributes: { x, x1, x2, cx } }) => [x, x1, x2, cx].filter(Boolean).map(Number));
          expect(xs.filter((x) => !(x >= 0 && x <= tags[0].attributes.width))).toEqual([]);
        }
        expect(forestText(result, width).filter((line) => line.length > width)).toEqual([]);
      },
    ),
  );
});
