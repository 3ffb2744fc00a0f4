// Parts a text into the paragraphs that are drawn, and says how each is set.

const LONGEST = 4000; // characters, after which any line's end parts two paragraphs
const DEEPEST = 3; // indent, in paper.css

function plainParagraphs(text, unitStarts) {
  const paragraphs = [];
  let start = 0;
  for (const { 0: gap, index } of text.matchAll(/\r?\n(?:\s*\n)?/g)) {
    const next = index + gap.length;
    if (!/\n.*\n/s.test(gap) && index - start < LONGEST && !unitStarts.has(next)) continue;
    paragraphs.push({ start, end: index });
    start = next;
  }
  return [...paragraphs, { start, end: text.length }].filter(({ start, end }) => start < end);
}

// Whether nothing but the unit's number and heading stands in the paragraph.
function isHeadingOf(unit, words) {
  return Boolean(unit.heading) && (words.endsWith(unit.heading) || words === unit.number);
}

export function paragraphsOf(doc) {
  const blocks = doc.extracted.blocks ?? [];
  const starts = new Set(doc.units.map(({ start }) => start));
  const paragraphs = blocks.length ? blocks.map(doc.offsets.inUnits) : plainParagraphs(doc.text, starts);
  return paragraphs.map(({ start, end, kind = "paragraph" }) => {
    const path = doc.pathTo(start);
    const opensUnit = path.at(-1)?.start === start;
    const isHeading = opensUnit && isHeadingOf(path.at(-1), doc.textOf({ start, end }).trim());
    if (isHeading || kind === "heading") return { start, end, kind: "heading", opensUnit };
    const depth = path.filter((unit) => unit.number && !unit.heading).length;
    return { start, end, kind, indent: Math.min(Math.max(depth - 1, 0), DEEPEST) };
  });
}

// As spans to draw: the first word of each page after the first, with the page's number before it.
export function pageTurnsOf(doc) {
  const word = /\S+/g;
  return (doc.extracted.page_starts ?? []).slice(1).flatMap(({ start, page }) => {
    word.lastIndex = doc.offsets.unit(start);
    const found = word.exec(doc.text);
    return found ? { start: found.index, end: word.lastIndex, className: "page", before: `page ${page}` } : [];
  });
}
