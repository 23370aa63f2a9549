import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readQuestionList } from "../../src/formats/question-list.js";
import { temporaryFolder } from "../support/cli.js";

const QUESTIONS = ["Does betahistine help in Ménière's disease?", 'In adults, is "low-dose" aspirin safe?'];
const TEXT = QUESTIONS.join("\n");

function read(content: string | Buffer, encoding?: string) {
  const path = join(temporaryFolder(), "questions.txt");
  writeFileSync(path, content);
  return readQuestionList(path, encoding);
}

test.each([
  ["a BOM, CRLF, comments and blank lines", `\ufeff# List\r\n\r\n${QUESTIONS.join("\r\n  \r\n  # Later\r\n")}\r\n`],
  ["old Mac line ends", `${QUESTIONS.join("\r")}\r`],
  ["decomposed accents and odd spaces", ` ${TEXT.normalize("NFD").replaceAll(" ", "\u00a0 ")}\u200b\t`],
  ["a spreadsheet's quotes", `${QUESTIONS[0]}\n"${QUESTIONS[1].replaceAll('"', '""')}"`],
  ["Windows-1252, named", Buffer.from(TEXT, "latin1"), "windows-1252"],
  ["UTF-16, named", Buffer.from(`\ufeff${TEXT}`, "utf16le"), "utf-16le"],
])("%s", async (_name, content, encoding = undefined) => {
  expect(await read(content, encoding)).toEqual(QUESTIONS);
});

test.each([
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le"), /--encoding utf-16le/],
  ["UTF-16 with no BOM", Buffer.from(QUESTIONS[1], "utf16le"), /--encoding utf-16le/],
  ["Windows-1252", Buffer.from(TEXT, "latin1"), /not UTF-8/],
  ["rich text", `{\\rtf1 ${TEXT}}`, /not plain text/],
  ["only comments", "# Nothing yet\n", /no question/],
  ["a line that is too long", `${TEXT}\n${"word ".repeat(300)}`, /Line 3 has more than 1000/],
  ["too many questions", "Why?\n".repeat(1001), /more than 1000 questions/],
  ["too many bytes", "\n".repeat(2_000_001), /more than 2 MB/],
])("%s is refused with the cause", async (_name, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
