import { type Note, plainText } from "../model/prose.ts";

/** A README is not written, and that is nobody's fault. */
export class LeftAlone extends Error {
  readonly note: Note;

  constructor(note: Note) {
    super(plainText(note.text));
    this.note = note;
  }
}
