import { spawn } from "node:child_process";
import { offlineEnvironment, program } from "./programs.ts";
import { atCleanUp } from "./scratch.ts";

export const BUCKET = "example-terraform-state";

/** Starts moto, a local AWS, with a bucket for state. */
export async function startMoto() {
  const child = spawn(program("moto_server", "moto"), ["-H", "127.0.0.1", "-p", "0"], {
    env: offlineEnvironment(),
    stdio: ["ignore", "ignore", "pipe"],
  });
  atCleanUp(() => child.kill());
  const url = await new Promise<string>((resolve, reject) => {
    let log = "";
    child.on("exit", () => reject(new Error(`moto_server ended: ${log}`)));
    child.stderr.on("data", (chunk) => {
      log = (log + chunk).slice(-2000);
      const address = log.match(/Running on (http:\/\/127\.0\.0\.1:\d+)\s/)?.[1];
      if (address) resolve(address);
    });
  });
  // moto reads the service from the header, and checks no signature.
  const headersFor = (service: string) => ({
    authorization: `AWS4-HMAC-SHA256 Credential=testing/20260101/us-east-1/${service}/aws4_request, SignedHeaders=host, Signature=0`,
  });
  const s3 = (key: string, method = "GET", body?: string) =>
    fetch(`${url}/${BUCKET}/${key}`, { method, body, headers: headersFor("s3") });
  const post = async (headers: Record<string, string>, body: string | URLSearchParams) => {
    const response = await fetch(url, { method: "POST", headers, body });
    if (!response.ok) throw new Error(await response.text());
  };
  await s3("", "PUT");
  return {
    env: {
      AWS_ENDPOINT_URL: url,
      AWS_ACCESS_KEY_ID: "moto-key-id",
      AWS_SECRET_ACCESS_KEY: "moto-secret-key",
      AWS_REGION: "us-east-1",
    },
    s3,
    // These two call AWS's APIs as somebody would behind Terraform's back.
    call: (service: string, parameters: Record<string, string>) =>
      post(headersFor(service), new URLSearchParams(parameters)),
    json: (service: string, target: string, body: object) =>
      post(
        {
          ...headersFor(service),
          "x-amz-target": target,
          "content-type": "application/x-amz-json-1.1",
        },
        JSON.stringify(body),
      ),
  };
}
