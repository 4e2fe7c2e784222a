import { UserError } from "../model/errors.ts";
import { codeList, type Note, type Prose, plainText, prose } from "../model/prose.ts";

function explained(mocked: string[]): Prose {
  return prose`\`mock_outputs\` stood in for ${codeList(mocked)}, and tfpr never applies a mock. Apply the dependency first, so that it has those outputs. If the value is meant as it is, put it in \`inputs\`.`;
}

export function mockNote(mocked: string[]): Note {
  return { level: "warning", text: prose`**This was planned on mocks.** ${explained(mocked)}` };
}

/** For a run that would apply the plan. */
export function mockRefusal(mocked: string[]): UserError {
  return new UserError(`Nothing was applied. ${plainText(explained(mocked))}`);
}
