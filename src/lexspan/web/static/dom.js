// Small helpers for the DOM. Users' text only ever enters it as text nodes and attribute values.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const { dataset = {}, ...others } = properties;
  const made = Object.assign(document.createElement(tag), others);
  Object.assign(made.dataset, dataset);
  made.append(...children.filter(Boolean));
  return made;
}

const drawnFrom = new WeakMap();

// Rebuilds a container only if one of its sources has changed, so that focus and selection last.
export function fill(container, sources, build) {
  const before = drawnFrom.get(container);
  if (before?.length === sources.length && sources.every((source, at) => source === before[at])) return;
  drawnFrom.set(container, sources);
  const children = document.createDocumentFragment();
  for (const child of build()) if (child) children.append(child);
  container.replaceChildren(children);
}

// A screen reader would repeat a live region that is set to the words it has.
export function say(container, words) {
  fill(container, [words], () => [words]);
}

// Resolves to whether the user agreed. It waits for any question that is open.
export async function inquire(question, agreement, ...body) {
  const dialog = $("dialog");
  const closing = () => new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  while (dialog.open) await closing();
  $("question").textContent = question;
  $("agree").textContent = agreement;
  $("dialog-body").replaceChildren(...body);
  dialog.returnValue = "";
  dialog.showModal();
  await closing();
  return dialog.returnValue === "yes";
}

// Resolves to whether the user gives up corrections. The focus starts on "Go back", so that a second Enter loses none.
export async function mayLoseCorrections(verb, what) {
  const warning = element("p", {}, "Your corrections have not been downloaded.");
  $("go-back").autofocus = true;
  const agreed = await inquire(`${verb} ${what}?`, `${verb} and lose them`, warning);
  $("go-back").autofocus = false;
  return agreed;
}

// Whether keys and pastes are meant for a field.
export function isTyping() {
  return Boolean(
    document.activeElement.closest("input:not([type=radio], [type=checkbox], [type=range]), textarea, dialog"),
  );
}

export function save(name, type, content) {
  const link = element("a", { href: URL.createObjectURL(new Blob([content], { type })), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function shortened(text, most) {
  const letters = Array.from(
    text
      .slice(0, 4 * most)
      .trim()
      .replace(/\s+/g, " "),
  );
  return letters.length > most ? `${letters.slice(0, most).join("")}…` : letters.join("");
}
