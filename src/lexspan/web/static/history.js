// One text's corrections in one view. No value is changed once it is set, and null means "not reviewed".

export class History {
  now = null;
  saved = null; // as last downloaded
  past = [];
  future = [];

  set(corrections) {
    this.past.push(this.now);
    this.future = [];
    this.now = corrections;
  }

  undo() {
    if (!this.past.length) return;
    this.future.push(this.now);
    this.now = this.past.pop();
  }

  redo() {
    if (!this.future.length) return;
    this.past.push(this.now);
    this.now = this.future.pop();
  }

  get isUnsaved() {
    return this.now !== null && this.now !== this.saved;
  }
}
