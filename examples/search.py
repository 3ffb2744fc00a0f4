"""Indexes a folder with SQLite's FTS5, and answers a question with cited passages and what they lean on.

Usage: python examples/search.py FOLDER QUESTION
"""

import re
import sqlite3
import sys
from pathlib import Path

import lexspan

SCHEMA = """
CREATE VIRTUAL TABLE chunks USING fts5(place UNINDEXED, context, text, tokenize = 'porter unicode61');
CREATE TABLE passages(id INTEGER PRIMARY KEY, file, start, name, text, UNIQUE(file, start, name));
CREATE TABLE links(chunk, passage, PRIMARY KEY(chunk, passage));
"""


def index(db: sqlite3.Connection, file: Path) -> None:
    for chunk in lexspan.chunk(lexspan.read(file), max_size=400, links=True):
        place = f"{file.name}, {chunk.citation}" if chunk.citation else file.name
        row = db.execute("INSERT INTO chunks VALUES (?, ?, ?)", (place, chunk.context, chunk.text)).lastrowid
        named = [(unit.citation or "", unit) for unit in chunk.refers_to]
        named += [(definition.term.text, definition) for definition in chunk.definitions]
        for name, span in named:
            if span.start < chunk.start or chunk.end < span.end:  # else the chunk holds it already
                key = str(file), span.start, name
                db.execute("INSERT OR IGNORE INTO passages VALUES (NULL, ?, ?, ?, ?)", (*key, span.text))
                link = "INSERT OR IGNORE INTO links SELECT ?, id FROM passages WHERE (file, start, name) = (?, ?, ?)"
                db.execute(link, (row, *key))


def ask(db: sqlite3.Connection, question: str, top: int = 2) -> None:
    query = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", question)) or '""'  # quoted, so none is an operator
    hits = db.execute("SELECT rowid, place, text FROM chunks WHERE chunks MATCH ? ORDER BY rank LIMIT ?", (query, top))
    for row, place, text in hits.fetchall():
        print(f"{place}\n  {' '.join(text.split())}")
        leans_on = "SELECT name, text FROM links JOIN passages ON id = passage WHERE chunk = ? ORDER BY start"
        for name, passage in db.execute(leans_on, (row,)):
            print(f"  [{name}] {' '.join(passage.split())}")


if __name__ == "__main__":
    if len(sys.argv) != 3 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    _, folder, question = sys.argv
    db = sqlite3.connect(":memory:")  # give a file's name, and commit, to keep the index
    db.executescript(SCHEMA)
    for file in filter(Path.is_file, sorted(Path(folder).rglob("*"))):
        try:
            index(db, file)
        except lexspan.LexspanError as error:
            print(error, file=sys.stderr)
    ask(db, question)
