"""The peers' side of each comparison, used as their own documentation shows. The other end is ../jobs.ts.

Each job imports its peer itself, before any timing, so that its memory holds no other peer.
"""

import json
import os
import resource
import sys
import time
from collections.abc import Callable


def clock() -> tuple[float, float]:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[[], dict]) -> dict:
    wall, cpu = clock()
    result = work()
    wall_after, cpu_after = clock()
    return {**result, "ms": (wall_after - wall) * 1000, "cpuMs": (cpu_after - cpu) * 1000}


def dedupe(file: str) -> dict:
    import pandas
    from bib_dedupe import bib_dedupe

    def work() -> dict:
        records = pandas.read_csv(file, dtype=str, keep_default_na=False)
        records = records.rename(columns={"id": "ID", "authors": "author", "issue": "number"})
        records["ENTRYTYPE"] = "article"
        matches = bib_dedupe.match(bib_dedupe.block(bib_dedupe.prep(records)))
        groups = bib_dedupe.cluster(matches)
        bib_dedupe.merge(records, duplicate_id_sets=groups)
        return {"groups": [list(group) for group in groups]}

    return timed(work)


def read_records(file: str) -> dict:
    from pubmed_parser import parse_medline_xml

    return timed(lambda: {"pmids": [article["pmid"] for article in parse_medline_xml(file)]})


def index_texts(files: list[str], home: str) -> dict:
    import gzip

    import bm25s
    import Stemmer

    def work() -> dict:
        with gzip.open(files[0], "rt", encoding="utf-8") as lines:
            papers = [json.loads(line) for line in lines]
        texts = [f"{paper['title']} {paper['abstract']}" for paper in papers]
        tokens = bm25s.tokenize(texts, stopwords="en", stemmer=Stemmer.Stemmer("english"), show_progress=False)
        retriever = bm25s.BM25()
        retriever.index(tokens, show_progress=False)
        retriever.save(home, corpus=papers)
        return {}

    return timed(work)


def search(home: str, queries: list[str]) -> dict:
    import bm25s
    import Stemmer

    retriever = bm25s.BM25.load(home, load_corpus=True)
    stemmer = Stemmer.Stemmer("english")

    def best(query: str) -> dict:
        tokens = bm25s.tokenize(query, stopwords="en", stemmer=stemmer, show_progress=False)
        papers, _scores = retriever.retrieve(tokens, k=10, show_progress=False)
        return {"ids": [str(paper["id"]) for paper in papers[0]]}

    return {"searches": [timed(lambda: best(query)) for query in queries]}


def embed(folder: str, weights: str, texts: list[str], warming: list[str]) -> dict:
    import numpy
    import onnxruntime
    from tokenizers import Padding, Tokenizer, Truncation

    settings = Tokenizer.from_file(os.path.join(folder, "tokenizer.json"))
    settings.truncation, settings.padding = Truncation(256), Padding()
    tokenizer = settings.compile()
    session = onnxruntime.InferenceSession(weights, providers=["CPUExecutionProvider"])

    def embed_batch(batch: list[str]) -> numpy.ndarray:
        encoded = tokenizer.encode_batch(batch)
        ids = numpy.array([each.ids for each in encoded], dtype=numpy.int64)
        mask = numpy.array([each.attention_mask for each in encoded], dtype=numpy.int64)
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0})[0]
        sums = (states * mask[:, :, None].astype(numpy.float32)).sum(axis=1)
        return sums / numpy.linalg.norm(sums, axis=1, keepdims=True)

    def embed_all(some: list[str], size: int) -> dict:
        by_length = sorted(some, key=len)
        batches = [by_length[start : start + size] for start in range(0, len(some), size)]
        vectors = dict(zip(by_length, (vector for batch in batches for vector in embed_batch(batch))))
        return {"vectors": [vectors[text].tolist() for text in some], "batch": size}

    embed_all(warming, 8)
    return min((timed(lambda: embed_all(texts, size)) for size in (1, 8, 32)), key=lambda run: run["ms"])


JOBS = {"dedupe": dedupe, "readRecords": read_records, "import": index_texts, "search": search, "embed": embed}

if __name__ == "__main__":
    outcome = JOBS[sys.argv[1]](**json.load(sys.stdin))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    with open(3, "w", encoding="utf-8") as reply:
        # macOS counts bytes, and Linux kilobytes.
        json.dump({**outcome, "peakMb": peak / 2 ** (20 if sys.platform == "darwin" else 10)}, reply)
