// All that the page knows. Whatever changes it calls `change`, and the reader is drawn anew from it.

export const state = {
  task: null, // its name, or null on the start screen
  own: { docs: [], doc: null, view: null }, // the texts that were opened in the reader, and which is shown how
  visit: null, // the same, while another task shows its texts in the reader
  job: null, // the question for that text, that view and its settings, and in time the answer
  reading: null, // the file that is being read
  wantsToCorrect: false,
  selection: null, // while correcting: some words; with a `label` if they are a mark
  picked: null, // while reading: the unit or words that were gone to, or clicked
  wayBack: null, // the name of the place where a link was followed

  get shelf() {
    return this.visit ?? this.own;
  },
  get docs() {
    return this.shelf.docs;
  },
  get doc() {
    return this.shelf.doc;
  },
  get view() {
    return this.shelf.view;
  },
  get isCorrecting() {
    return this.wantsToCorrect && Boolean(history());
  },
  get isInReader() {
    return this.task === "read" || Boolean(this.visit);
  },
};

const listeners = [];

export function onChange(callback) {
  listeners.push(callback);
}

export function change(fields = {}) {
  Object.assign(state, fields);
  for (const listener of listeners) listener();
}

// Of the text that is shown, in the view that is shown. The plain text and its chunks have none.
export function history() {
  return state.doc.histories[state.view.name];
}

// `notes` are the other fields of a history's step.
export function correct(corrections, selection = null, notes = {}) {
  history().set(corrections, notes);
  change({ selection });
}
