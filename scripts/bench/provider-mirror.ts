import { createReadStream, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { program, SYSTEM_PATH, succeed } from "../../__tests__/support/programs.ts";
import { atCleanUp, scratch, writeFiles } from "../../__tests__/support/scratch.ts";
import { toolchain } from "../toolchain.js";

const ZIP =
  "import sys, zipfile; z = zipfile.ZipFile('aws.zip', 'w', 8, compresslevel=1); z.write(*sys.argv[1:]); z.close()";
const CERTIFICATE =
  "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=mirror -addext subjectAltName=IP:127.0.0.1";

/** Serves the AWS provider as a network mirror does, and packs it as actions/cache would. */
export async function startProviderMirror() {
  const folder = scratch({ "cache/.keep": "" });
  // The toolchain's Python comes with zstd and openssl.
  const env = { PATH: `${program("", "moto")}:${SYSTEM_PATH}` };
  const shell = (script: string) => succeed("bash", ["-ec", script], { cwd: folder, env });
  const { plugins } = toolchain("aws");
  const versions = join(plugins, "registry.terraform.io/hashicorp/aws");
  const [version] = readdirSync(versions);
  const [platform] = readdirSync(join(versions, version));
  const [name] = readdirSync(join(versions, version, platform));
  await Promise.all([
    shell(`python3 -c "${ZIP}" '${join(versions, version, platform, name)}' '${name}'`),
    shell(`${CERTIFICATE}; tar -chf - -C '${plugins}' . | zstd -q -o cache.tzst`),
  ]);

  const read = (file: string) => readFileSync(join(folder, file));
  const answers = {
    "index.json": { versions: { [version]: {} } },
    [`${version}.json`]: { archives: { [platform]: { url: "aws.zip" } } },
  };
  const server = createServer(
    { key: read("key.pem"), cert: read("cert.pem") },
    ({ url }, response) => {
      const answer = answers[basename(url)];
      if (answer) {
        response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answer));
        return;
      }
      const zip = join(folder, "aws.zip");
      createReadStream(zip).pipe(response.writeHead(200, { "content-length": statSync(zip).size }));
    },
  );
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  atCleanUp(() => server.close().closeAllConnections());
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  writeFiles(folder, {
    "cli.tfrc": `provider_installation {\n  network_mirror { url = "${url}" }\n}\n`,
  });

  return {
    env: { TF_CLI_CONFIG_FILE: join(folder, "cli.tfrc"), SSL_CERT_FILE: join(folder, "cert.pem") },
    cache: join(folder, "cache"),
    restoreCache: () => shell("zstd -dc cache.tzst | tar -xf - -C cache"),
  };
}
