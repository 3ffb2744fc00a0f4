// The layers that the reader can show over a text.
//
// A view has a `name`, which is its route, and a `title`. It gives its `settings`, gets the `answer` for them, and from
// that gives the `spans` to draw, a `summary` and the `data` to download. One that can be corrected also acts on the
// selection (`enter`, `erase`, `drawBar`), lists the `changes` that a person made, and gives `training` data.
import { chunks } from "./chunks.js";
import { clauses } from "./clauses.js";
import { evidence } from "./evidence.js";
import { plain } from "./plain.js";
import { sentences } from "./sentences.js";

export const VIEWS = { outline: plain, split: sentences, chunk: chunks, highlight: evidence, clauses };
