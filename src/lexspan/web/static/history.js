// One text's corrections in one view, as steps that can be undone. No step is changed once it is made.

const UNTOUCHED = {
  corrections: null,
  isConfirmed: false, // whether a person has said that all of the text is right
  suggested: null, // the findings that the first correction was made to
  dismissed: [], // the marks that were removed, so that looking for their label does not bring them back
};
const corrected = new Set(); // the histories of every task

export class History {
  step = UNTOUCHED;
  saved = null; // the corrections as last downloaded
  past = [];
  future = [];

  get now() {
    return this.step.corrections;
  }

  get isConfirmed() {
    return this.step.isConfirmed;
  }

  get isUnsaved() {
    return this.now !== null && this.now !== this.saved;
  }

  set(corrections, notes = {}) {
    this.past.push(this.step);
    this.future = [];
    this.step = { ...this.step, ...notes, corrections };
    corrected.add(this);
  }

  reset() {
    this.set(null, UNTOUCHED);
  }

  undo() {
    if (!this.past.length) return;
    this.future.push(this.step);
    this.step = this.past.pop();
  }

  redo() {
    if (!this.future.length) return;
    this.past.push(this.step);
    this.step = this.future.pop();
  }

  get isTouched() {
    return this.now !== null || this.step.dismissed.length > 0;
  }

  // Its text was closed, so leaving the page loses nothing more.
  discard() {
    corrected.delete(this);
  }
}

window.addEventListener("beforeunload", (event) => {
  if ([...corrected].some((history) => history.isUnsaved)) event.preventDefault();
});
