import { expect, test } from "vitest";
import { markupToLine, markupToText } from "../../src/formats/markup.js";

test.each([
  ["did <b>not</b> help", "did not help"],
  ["P<0.001 in those aged >5, and a<b and c>d", "P<0.001 in those aged >5, and a<b and c>d"],
  ["levels <LOD or >ULN, <unknown> kept", "levels <LOD or >ULN, <unknown> kept"],
  ["30 kg/m<sup>2</sup>, 10<sup>6</sup> cells, h<sup>−1</sup>", "30 kg/m², 10⁶ cells, h⁻¹"],
  ["10<sup>1.5</sup>, HbA<sub>1c</sub>, CO<inf>2</inf>", "10^(1.5), HbA_(1c), CO₂"],
  ["the 3<sup>rd</sup> dose of Drug<sup>®</sup>", "the 3rd dose of Drug®"],
  ["m<sup>2 </sup>each", "m² each"],
  ["&lt;sup&gt;18&lt;/sup&gt;F &amp; R&D &ge;5", "¹⁸F & R&D ≥5"],
  ["an unclosed <sup>2 stays level", "an unclosed 2 stays level"],
  ["<h4>Methods</h4>We did.<h4>Results:</h4> <p>It did.</p>", "METHODS: We did.\nRESULTS: It did."],
  ['<jats:title>Abstract</jats:title><jats:p id="a">One.</jats:p><jats:p>Two.</jats:p>', "One.\nTwo."],
  ["<math> <mfrac> <mn>1</mn> <msup><mi>x</mi><mn>2</mn></msup> </mfrac> </math>", "1/x²"],
])("%s", (markup, text) => {
  expect(markupToText(markup)).toBe(text);
});

test("a title stays on one line", () => {
  expect(markupToLine("One<br/>two\n three")).toBe("One two three");
});
