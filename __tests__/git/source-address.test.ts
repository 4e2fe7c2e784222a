import { expect, test } from "@jest/globals";
import { gitSourceOf } from "../../src/git/source-address.ts";

test.each([
  ["github.com/o/r//stacks/a?ref=v1", "https://github.com/o/r.git", "stacks/a", "v1"],
  ["git::github.com/o/r.git//a/?depth=1&ref=fix/x", "https://github.com/o/r.git", "a", "fix/x"],
  ["gitlab.com/o/r/stacks/a", "https://gitlab.com/o/r.git", "stacks/a", ""],
  ["git@host:o/r.git//a?ref=v1", "git@host:o/r.git", "a", "v1"],
  ["git::git@host:o/r.git?ref=v1", "git@host:o/r.git", ".", "v1"],
  ["git::ssh://git@host:22/o/r.git//a//b", "ssh://git@host:22/o/r.git", "a/b", ""],
  [
    "git::https://host/o/r.git//my stacks/ü?ref=a%2Bb",
    "https://host/o/r.git",
    "my stacks/ü",
    "a+b",
  ],
  ["git::file:///srv/r//a?ref=origin/main", "file:///srv/r", "a", "main"],
])("%s is a folder of a git repository", (source, url, folder, ref) => {
  expect(gitSourceOf(source)).toEqual({ url, folder, ref });
});

test.each(["s3::https://host/a", "https://host/a.zip//b", "tfr:///o/n/aws?version=1", "../a"])(
  "%s is not",
  (source) => expect(gitSourceOf(source)).toBeUndefined(),
);
