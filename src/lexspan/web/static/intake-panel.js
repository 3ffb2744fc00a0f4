// Beside an open request: the controls that correct its flags and its areas.
import { $, element } from "./dom.js";
import { withoutLabel } from "./marks.js";
import { CODES, FLAGS, isSafety } from "./reasons.js";
import { change } from "./state.js";

const ALWAYS_OFFERED = ["danger", "possible_danger", "deadline"];

function setFlag(request, code, isSet) {
  request.flags = { ...request.flags, [code]: isSet };
  change();
}

// Adding or removing Personal safety is the later word on danger, so it ends what was ticked by hand.
function setAreas(request, label, areas) {
  if (isSafety(label) && request.flags) {
    const { danger, ...others } = request.flags;
    request.flags = others;
  }
  const history = request.histories.highlight;
  history.set(areas, { suggested: history.step.suggested ?? request.sorted.suggested });
  change();
  $("other-area").focus();
}

function flagBoxes(request) {
  const codes = request.reasons.map(({ code }) => code);
  const offered = [
    ...ALWAYS_OFFERED,
    ...codes,
    ...request.sorted.reasons.map(({ code }) => code),
    ...Object.keys(request.flags ?? {}),
  ];
  const boxes = CODES.filter((code) => offered.includes(code)).map((code) => {
    const box = element("input", { type: "checkbox", checked: codes.includes(code) });
    box.onchange = () => setFlag(request, code, box.checked);
    return element("label", {}, box, FLAGS[code].name);
  });
  return element("fieldset", { className: "flags" }, element("legend", {}, "Flags"), ...boxes);
}

function areaList(request, labels) {
  const items = request.areas.map(({ label }) => {
    const remove = element("button", { className: "quiet", ariaLabel: `Remove the area ${label}` }, "Remove");
    remove.onclick = () => setAreas(request, label, withoutLabel(request.areas, label));
    return element("li", {}, element("span", {}, label), remove);
  });
  const others = labels.filter((label) => !request.areas.some((area) => area.label === label));
  const options = [new Option("Another area…", ""), ...others.map((label) => new Option(label, label))];
  const menu = element("select", { id: "other-area", ariaLabel: "Another area", required: true }, ...options);
  const form = element("form", {}, menu, element("button", {}, "Add"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const area = request.suggestionOf(menu.value) ?? { label: menu.value, spans: [] };
    setAreas(request, menu.value, [...request.areas, area]);
  };
  const list = items.length ? element("ul", {}, ...items) : element("p", { className: "faint" }, "None.");
  return element("fieldset", { className: "areas" }, element("legend", {}, "Areas"), list, form);
}

export function intakePanel(request, labels) {
  if (!request.sorted) return [element("p", { className: "faint" }, request.failure ?? "It is being sorted…")];
  return [element("div", { id: "sorting", className: "task-panel" }, flagBoxes(request), areaList(request, labels))];
}
