/** `remote` is what the server prints, and `reason` what it reports for each ref. */
export interface PushFault {
  remote?: string;
  reason: string;
  /** The refs move all the same. */
  lands?: boolean;
  /** Runs before the answer is sent. */
  meanwhile?: () => unknown;
}

/** Ways in which GitHub turns a push down, and takes it a moment later. */
export const PASSING_FAULTS = {
  commit_refs: { remote: "fatal error in commit_refs", reason: "failure" },
  "server error": { remote: "Internal Server Error", reason: "Internal Server Error" },
  "workflow check": {
    reason:
      "Unable to determine if workflow can be created or updated due to timeout; `workflows` scope may be required.",
  },
  "busy ref": { reason: "cannot lock ref: Unable to create 'ref.lock': File exists." },
} satisfies Record<string, PushFault>;

const packet = (text: string) => (text.length + 4).toString(16).padStart(4, "0") + text;

function refsIn(packets: string): string[] {
  const length = Number.parseInt(packets.slice(0, 4), 16);
  if (length === 0) return [];
  const ref = packets.slice(4, length).split(/[ \0\n]/)[2];
  return [...(ref?.startsWith("refs/") ? [ref] : []), ...refsIn(packets.slice(length))];
}

/** The answer of git's protocol that rejects each ref of a push. */
export function rejection({ remote, reason }: PushFault, request: Buffer) {
  const refs = refsIn(request.toString("latin1"));
  const report = ["unpack ok\n", ...refs.map((ref) => `ng ${ref} ${reason}\n`)].map(packet);
  const bands = [...(remote ? [`\x02${remote}\n`] : []), `\x01${report.join("")}0000`];
  return {
    status: 200,
    headers: { "content-type": "application/x-git-receive-pack-result" },
    body: Buffer.from(`${bands.map(packet).join("")}0000`, "latin1"),
  };
}
