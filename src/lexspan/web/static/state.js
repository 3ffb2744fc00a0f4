// All that the page knows. Whatever changes it calls `change`, and the page is drawn anew from it.

export const state = {
  docs: [],
  doc: null, // the one that is shown
  view: null,
  job: null, // the question for that text, that view and its settings, and in time the answer
  reading: null, // the file that is being read
  selection: null, // some words; with a `label` if they are a mark
};

let listener = () => {};

export function onChange(callback) {
  listener = callback;
}

export function change(fields = {}) {
  Object.assign(state, fields);
  listener();
}

// Of the text that is shown, in the view that is shown. Chunks have none.
export function history() {
  return state.doc.histories[state.view.name];
}

export function correct(corrections, selection = null) {
  history().set(corrections);
  change({ selection });
}
