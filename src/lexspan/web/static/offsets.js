// The server counts code points, and JavaScript UTF-16 units. Inside the page every offset is in units: spans are
// converted as they arrive and as they are downloaded.

// As the server's words, but an emoji of several code points is one.
const WORD = /[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*(?:['’\-][\p{L}\p{N}\p{M}_]+)*|(?![\0-\x7f])\p{RGI_Emoji}|\S/gv;

// How many of the rising numbers are less than the limit.
export function countBelow(numbers, limit) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Offsets {
  // Where each character of two units stands.
  constructor(text) {
    this.units = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), (match) => match.index);
    this.points = this.units.map((unit, before) => unit - before);
  }

  unit = (point) => point + countBelow(this.points, point);
  point = (unit) => unit - countBelow(this.units, unit);
  inUnits = (span) => ({ ...span, start: this.unit(span.start), end: this.unit(span.end) });
  inPoints = (span) => ({ ...span, start: this.point(span.start), end: this.point(span.end) });
}

export class Words {
  starts = [];
  ends = [];

  constructor(text) {
    for (const match of text.matchAll(WORD)) {
      this.starts.push(match.index);
      this.ends.push(match.index + match[0].length);
    }
  }

  // The number of the word that holds an offset, or else of the next or the last.
  numberAt(offset) {
    return Math.min(countBelow(this.ends, offset + 1), this.ends.length - 1);
  }

  // The numbers of the first and last words that a span touches.
  numbers({ start, end }) {
    return [countBelow(this.ends, start + 1), countBelow(this.starts, end) - 1];
  }

  // From one word to another, or null if there are no such words.
  span(first, last = first) {
    if (first < 0 || last < first || last >= this.ends.length) return null;
    return { start: this.starts[first], end: this.ends[last] };
  }
}

export const overlap = (one, other) => one.start < other.end && other.start < one.end;
export const holds = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;
