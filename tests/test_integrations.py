import pickle
import subprocess
import sys

import pytest
from pdfs import column, pdf

import lexspan

SENTENCES = ["See Fed. R. Civ. P. 56(a).", "Die 3. Kammer folgt dem nicht."]
REPEATED = "The tenant 😞 pays the rent. " * 12
OFFSETS = [(chunk.start, chunk.end) for chunk in lexspan.chunk(REPEATED, max_size=90, overlap=1)]
SPACY = """
import sys, spacy
if __name__ == "__main__":
    nlp = spacy.blank("en")
    nlp.add_pipe("lexspan", config={"abbreviations": ["paid."]})
    nlp.to_disk("saved")
    for doc in spacy.load("saved").pipe(["", *sys.argv[1:]], n_process=2, batch_size=1):
        print([sentence.text.strip() for sentence in doc.sents])
"""


def test_spacy_finds_the_component_and_keeps_it_on_disk_and_in_workers(tmp_path):
    (tmp_path / "use.py").write_text(SPACY)
    command = [sys.executable, "use.py", "\n" + "\n\n".join(SENTENCES), "He paid. She left."]
    output = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert output.splitlines() == ["[]", str(SENTENCES), "['He paid. She left.']"]


def test_langchain_offsets_on_repeated_text():
    from langchain_core.documents import Document

    from lexspan.integrations.langchain import LexspanTextSplitter

    splitter = pickle.loads(pickle.dumps(LexspanTextSplitter(chunk_size=90, overlap=1)))
    found = splitter.split_documents([Document(REPEATED, metadata={"source": "a"})])
    assert [x.metadata for x in found] == [{"source": "a", "start_index": a, "end_index": b} for a, b in OFFSETS]
    assert [x.page_content for x in found] == splitter.split_text(REPEATED) == [REPEATED[a:b] for a, b in OFFSETS]
    with pytest.raises(lexspan.LexspanError, match="overlap=1"):
        LexspanTextSplitter(chunk_overlap=20)


def test_llamaindex_offsets_on_repeated_text():
    from llama_index.core import Document
    from llama_index.core.ingestion import IngestionPipeline

    from lexspan.integrations.llamaindex import LexspanNodeParser

    parser = pickle.loads(pickle.dumps(LexspanNodeParser(max_size=90, overlap=1)))
    nodes = IngestionPipeline(transformations=[parser]).run(documents=[Document(text=REPEATED, metadata={"a": 1})])
    assert [(node.start_char_idx, node.end_char_idx) for node in nodes] == OFFSETS
    assert [node.text for node in nodes] == [REPEATED[a:b] for a, b in OFFSETS]
    assert nodes[1].metadata == {"a": 1}
    assert nodes[1].prev_node.node_id == nodes[0].node_id


def test_the_loaders_read_a_file_as_read_does(tmp_path):
    from llama_index.core import SimpleDirectoryReader

    from lexspan.integrations.langchain import LexspanLoader
    from lexspan.integrations.llamaindex import LexspanReader

    (path := tmp_path / "lease.pdf").write_bytes(
        pdf(column("The tenant pays the rent on the first day of"), column("each month."))
    )
    (loaded,) = LexspanLoader(path).load()
    (read,) = SimpleDirectoryReader(tmp_path, file_extractor={".pdf": LexspanReader()}).load_data()
    assert loaded.page_content == read.text == "The tenant pays the rent on the first day of each month."
    assert loaded.metadata["source"] == read.metadata["source"] == str(path)


def test_chunks_carry_their_citation_and_pages_through_both_libraries(tmp_path):
    from lexspan.integrations.langchain import LexspanLoader, LexspanTextSplitter
    from lexspan.integrations.llamaindex import LexspanNodeParser, LexspanReader

    pages = column("Article 1||The tenant pays the rent."), column("Article 2||The owner keeps the keys.")
    (path := tmp_path / "lease.pdf").write_bytes(pdf(*pages))
    documents = LexspanTextSplitter(50).split_documents(LexspanLoader(path).load())
    nodes = LexspanNodeParser(max_size=50).get_nodes_from_documents(LexspanReader().load_data(path, {"path": "mine"}))
    for chunks in documents, nodes:
        assert [(x.metadata["citation"], x.metadata["pages"]) for x in chunks] == [
            ("Article 1", "1"),
            ("Article 2", "2"),
        ]
    assert (nodes[0].metadata["path"], nodes[0].metadata["chunk_path"]) == ("mine", "Article 1")


def test_llamaindex_caches_each_size_function_apart():
    from llama_index.core import Document
    from llama_index.core.ingestion import IngestionCache, IngestionPipeline

    from lexspan.integrations.llamaindex import LexspanNodeParser

    cache = IngestionCache()

    def count_nodes(scale):
        def size(text):
            return scale * len(text)

        pipeline = IngestionPipeline(transformations=[LexspanNodeParser(max_size=90, size=size)], cache=cache)
        return len(pipeline.run(documents=[Document(text=REPEATED, id_="a")]))

    assert (count_nodes(1), count_nodes(3)) == (4, 12)


def test_llamaindex_reads_from_another_file_system_and_parses_in_workers():
    from fsspec.implementations.memory import MemoryFileSystem
    from llama_index.core import SimpleDirectoryReader
    from llama_index.core.ingestion import IngestionPipeline

    from lexspan.integrations.llamaindex import LexspanNodeParser, LexspanReader

    store = MemoryFileSystem()
    store.pipe("/leases/a.pdf", pdf(column("The tenant pays the rent."), column("The owner keeps the keys.")))
    documents = SimpleDirectoryReader("/leases", fs=store, file_extractor={".pdf": LexspanReader()}).load_data()
    parser = LexspanNodeParser(max_size=5, size=lambda text: len(text.split()))
    for workers in 2, None:
        pipeline = IngestionPipeline(transformations=[parser], disable_cache=True)
        nodes = pipeline.run(documents=documents, num_workers=workers)
        found = [(node.text, node.metadata["pages"]) for node in nodes]
        assert found == [("The tenant pays the rent.", "1"), ("The owner keeps the keys.", "2")]
