// The desk's table, with its filters. It draws one page of rows, so a long sheet costs no more than a short one.
import { counted, element, fill, shortened } from "./dom.js";
import { CODES, FLAGS } from "./reasons.js";

const PAGE = 50; // rows
const ANY = "";

function badge(code) {
  return element("span", { className: `badge ${FLAGS[code].tone}` }, FLAGS[code].name);
}

function codesOf(request) {
  return request.isPending ? [] : [...new Set(request.reasons.map(({ code }) => code))];
}

function flagCell(request) {
  const badges = codesOf(request).map(badge);
  return badges.length ? badges : [element("span", { className: "faint" }, request.isPending ? "Waiting…" : "No flag")];
}

// The words that raised the flag, which may lie far down in the story.
function whyCell(request) {
  if (request.failure) return [element("span", { className: "failed" }, request.failure)];
  const spans = request.reasons.find((reason) => reason.spans.length)?.spans ?? [];
  const [span] = spans.toSorted((one, other) => other.score - one.score);
  const warnings = request.sorted?.warnings.map((warning) => element("small", {}, `Warning: ${warning}`)) ?? [];
  return [span && element("q", {}, shortened(span.text, 120)), ...warnings];
}

function areaCell(request) {
  const areas = request.areas.map(({ label }) => element("span", { className: "area" }, label));
  return [...areas, request.corrections.length > 0 && element("small", {}, "Edited by you")];
}

function tally(keys) {
  const counts = new Map();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

export class IntakeTable {
  shown = []; // the requests that pass the filters, the gravest first
  #requests = [];
  #page = 0;
  #code = ANY;
  #rows = new WeakMap();
  #open;

  #area = element("select", { ariaLabel: "Area" }, new Option("All areas", ANY));
  #words = element("input", { type: "search", placeholder: "Find words", ariaLabel: "Find requests" });
  #chips = new Map(CODES.map((code) => [code, element("button", { className: `chip ${FLAGS[code].tone}` })]));
  #body = element("tbody");
  #range = element("span", { className: "faint" });
  #earlier = element("button", { onclick: () => this.#turn(-1) }, "Previous page");
  #later = element("button", { onclick: () => this.#turn(1) }, "Next page");

  // `open` is called with the request of a row that is chosen.
  constructor(open) {
    this.#open = open;
    this.#area.onchange = this.#words.oninput = () => this.#filter(this.#code);
    for (const [code, chip] of this.#chips) chip.onclick = () => this.#filter(this.#code === code ? ANY : code);
    const titles = ["Flag", "Request", "Areas", "Why it is flagged"].map((x) => element("th", { scope: "col" }, x));
    const head = element("thead", {}, element("tr", {}, ...titles));
    const chips = element("div", { className: "row", role: "group", ariaLabel: "Flags" }, ...this.#chips.values());
    this.element = element(
      "div",
      { className: "listing" },
      element("div", { className: "row filters" }, chips, this.#area, this.#words),
      element("table", { id: "requests", className: "rows", ariaLabel: "Requests" }, head, this.#body),
      element("div", { className: "row pager" }, this.#range, this.#earlier, this.#later),
    );
  }

  draw(requests = this.#requests) {
    this.#requests = requests;
    const [area, words] = [this.#area.value, this.#words.value.trim().toLowerCase()];
    const inArea = requests.filter((request) => area === ANY || request.areas.some(({ label }) => label === area));
    const ranks = CODES.concat("no flag", "waiting").map(() => []);
    for (const request of inArea) {
      if (this.#code !== ANY && !codesOf(request).includes(this.#code)) continue;
      if (!words || `${request.name} ${request.text}`.toLowerCase().includes(words)) ranks[request.rank].push(request);
    }
    ranks[0].sort((one, other) => other.sureness - one.sureness);
    this.shown = ranks.flat();
    this.#drawChips(tally(inArea.flatMap(codesOf)));
    this.#drawAreas(tally(requests.flatMap((request) => request.areas.map(({ label }) => label))));
    this.#drawPage();
  }

  clearFilters() {
    this.#area.value = this.#words.value = ANY;
    this.#filter(ANY);
  }

  #filter(code) {
    this.#code = code;
    this.#page = 0;
    this.draw();
  }

  #turn(step) {
    this.#page += step;
    this.#drawPage();
    this.element.scrollIntoView();
    this.#body.querySelector("button")?.focus({ preventScroll: true });
  }

  #drawChips(counts) {
    for (const [code, chip] of this.#chips) {
      chip.textContent = `${FLAGS[code].name} ${(counts.get(code) ?? 0).toLocaleString("en")}`;
      chip.ariaPressed = code === this.#code;
      chip.hidden = !counts.has(code) && code !== this.#code;
    }
  }

  // The options are changed in place, as the menu may be open while results come in.
  #drawAreas(counts) {
    const menu = this.#area;
    for (const label of counts.keys()) {
      const options = [...menu.options].slice(1);
      if (!options.some(({ value }) => value === label))
        menu.add(
          new Option(label, label),
          options.find(({ value }) => value > label),
        );
    }
    for (const option of [...menu.options].slice(1)) {
      const text = `${option.value} (${counts.get(option.value) ?? 0})`;
      if (!counts.has(option.value) && !option.selected) option.remove();
      else if (option.text !== text) option.text = text;
    }
  }

  #drawPage() {
    const total = this.shown.length;
    this.#page = Math.min(this.#page, Math.max(Math.ceil(total / PAGE) - 1, 0));
    const first = this.#page * PAGE;
    const rows = this.shown.slice(first, first + PAGE).map((request) => this.#rowOf(request));
    const focused = document.activeElement;
    fill(this.#body, rows, () => rows);
    if (this.#body.contains(focused)) focused.focus({ preventScroll: true });
    const range =
      total > PAGE ? `${(first + 1).toLocaleString("en")}–${(first + rows.length).toLocaleString("en")} of ` : "";
    this.#range.textContent = total ? range + counted(total, "request") : "No request fits these filters.";
    this.#earlier.hidden = this.#later.hidden = total <= PAGE;
    this.#earlier.disabled = first === 0;
    this.#later.disabled = first + PAGE >= total;
  }

  #rowOf(request) {
    if (!this.#rows.has(request)) this.#rows.set(request, this.#emptyRow(request));
    const row = this.#rows.get(request);
    const { now, isConfirmed } = request.histories.highlight;
    const sources = [request.sorted, request.failure, request.flags, now, isConfirmed];
    const [flag, , areas, why] = row.cells;
    fill(flag, sources, () => flagCell(request));
    fill(areas, sources, () => areaCell(request));
    fill(why, sources, () => whyCell(request));
    row.dataset.flag = codesOf(request)[0] ?? "";
    return row;
  }

  #emptyRow(request) {
    const name = element(request.text ? "button" : "b", { className: "opener" }, request.name);
    const story = element("th", { scope: "row" }, name, element("p", {}, shortened(request.text, 170)));
    const row = element("tr", {}, element("td"), story, element("td"), element("td"));
    row.onclick = ({ target }) => {
      if (!request.text || (target !== name && !getSelection().isCollapsed)) return;
      name.focus({ preventScroll: true });
      this.#open(request);
    };
    return row;
  }
}
