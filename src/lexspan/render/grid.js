// Gives each column of the review grid a button that sorts by it and a field that filters by it.
const table = document.querySelector(".grid table");
const body = table.tBodies[0];
const rows = [...body.rows];
const titles = [...table.tHead.rows[0].cells];
const { compare } = new Intl.Collator("en", { numeric: true });
const status = document.createElement("p");

// Cells with a value come first, then other finds, then the rest, whichever way the values run.
const rank = (cell) => (cell.dataset.order ? 0 : cell.matches(".found") ? 1 : 2);

function sortBy(column) {
  const descending = titles[column].ariaSort === "ascending";
  for (const title of titles) title.ariaSort = null;
  titles[column].ariaSort = descending ? "descending" : "ascending";
  const sorted = rows.toSorted((first, second) => {
    const [a, b] = [first.cells[column], second.cells[column]];
    return rank(a) - rank(b) || (descending ? -1 : 1) * compare(a.dataset.order ?? "", b.dataset.order ?? "");
  });
  body.append(...sorted);
}

// A cell with values is searched in those alone, or an expiry would match the year of its start.
function holds(cell, wanted) {
  if (wanted === "found") return cell.matches(".found");
  const values = [...cell.querySelectorAll("b")].map((value) => value.textContent);
  return (values.join("\n") || cell.textContent).toLowerCase().includes(wanted);
}

function filter() {
  const wanted = fields.map((field) => field.value.trim().toLowerCase());
  for (const row of rows) row.hidden = wanted.some((text, column) => text && !holds(row.cells[column], text));
  const shown = rows.filter((row) => !row.hidden).length;
  status.textContent = `Showing ${shown} of ${rows.length}. Filter by a value, or by “found” or “not found”.`;
}

const fields = titles.map((title, column) => {
  const button = document.createElement("button");
  button.textContent = title.textContent;
  button.addEventListener("click", () => sortBy(column));
  const field = document.createElement("input");
  Object.assign(field, { type: "search", placeholder: "Filter", ariaLabel: `Filter by ${title.textContent}` });
  field.addEventListener("input", filter);
  title.replaceChildren(button, field);
  return field;
});

Object.assign(status, { className: "note", role: "status" });
table.parentElement.before(status);
filter();
