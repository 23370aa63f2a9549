import { stat } from "node:fs/promises";
import { InputError, messageOf } from "../domain/errors.js";
import { MAX_QUESTION_LENGTH } from "../domain/request.js";
import { readLines } from "./lines.js";
import { readHead, sourceFile, wrongEncoding } from "./source-file.js";
import { describeBinary } from "./unreadable-kinds.js";

const MAX_QUESTIONS = 1000;
const MAX_MEGABYTES = 2;

/**
 * The questions in a text file, one on each line, without blank lines and # comments. Throws an `InputError` that
 * names the file, and the line if one is at fault.
 */
export async function readQuestionList(path: string, encoding?: string): Promise<string[]> {
  try {
    await checkFile(path);
    return await questionsIn(sourceFile(path, encoding).chunks(), encoding);
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const cause = isMissing ? "There is no such file. Check the path." : messageOf(error);
    throw new InputError(`Cannot read the questions in "${path}". ${cause}`);
  }
}

async function checkFile(path: string): Promise<void> {
  const stats = await stat(path);
  if (!stats.isFile())
    throw new InputError("It is a folder or a pipe. Name a text file with one question on each line.");
  if (stats.size > MAX_MEGABYTES * 1e6) {
    throw new InputError(`The file holds more than ${MAX_MEGABYTES} MB. Split it into smaller files.`);
  }
  const head = (await readHead(path)).toString("latin1");
  if (describeBinary(head) || /^(?:%PDF-|\{\\rtf)/.test(head)) {
    throw new InputError("The file is not plain text. Save it as text (.txt), with one question on each line.");
  }
}

async function questionsIn(chunks: AsyncIterable<string>, encoding?: string): Promise<string[]> {
  const questions: string[] = [];
  for await (const { text, line } of readLines(chunks)) {
    if (text.includes("\0")) throw wrongEncoding(encoding);
    const question = tidy(text);
    if (question === "" || question.startsWith("#")) continue;
    if (!/\p{L}/u.test(question)) {
      throw new InputError(`Line ${line} has no words. Write a question there, or start the line with #.`);
    }
    if (question.length > MAX_QUESTION_LENGTH) {
      throw new InputError(
        `Line ${line} has more than ${MAX_QUESTION_LENGTH} characters. Put one question on each line.`,
      );
    }
    if (questions.push(question) > MAX_QUESTIONS) {
      throw new InputError(`The file has more than ${MAX_QUESTIONS} questions. Split it into smaller files.`);
    }
  }
  if (questions.length === 0) throw new InputError("The file has no question. Write one on each line.");
  return questions;
}

/** A spreadsheet puts quotes round a cell that holds a comma, and a word processor adds invisible spaces. */
function tidy(line: string): string {
  const text = line
    .normalize("NFC")
    .replaceAll("\u200b", "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return /^"(?:[^"]|"")*"$/.test(text) ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}
