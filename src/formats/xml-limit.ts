import { InputError } from "../domain/errors.js";
import { formatCount } from "../text/phrases.js";

const MAX_LENGTH = 50_000_000;
/** An element takes far more memory than its characters do. */
const MAX_TAGS = 500_000;
/** Few records are longer, so few need their tags counted. */
const COUNT_TAGS_FROM = 500_000;

/** The entries that `read` finds. Throws an `InputError` once it has taken in more than one record may hold. */
export async function* withinXmlLimit<Entry>(
  chunks: AsyncIterable<string>,
  read: (chunks: AsyncIterable<string>) => AsyncIterable<Entry>,
): AsyncGenerator<Entry> {
  let [entries, length, tags] = [0, 0, 0];
  async function* measured(): AsyncGenerator<string> {
    for await (const chunk of chunks) {
      length += chunk.length;
      if (length > COUNT_TAGS_FROM) tags += chunk.split("<").length - 1;
      if (length > MAX_LENGTH || tags > MAX_TAGS) {
        const limit = tags > MAX_TAGS ? `${formatCount(MAX_TAGS)} tags` : `${formatCount(MAX_LENGTH)} characters`;
        throw new InputError(`Record ${entries + 1} has more than ${limit} of XML. Download the file again.`);
      }
      yield chunk;
    }
  }
  for await (const entry of read(measured())) {
    [entries, length, tags] = [entries + 1, 0, 0];
    yield entry;
  }
}
