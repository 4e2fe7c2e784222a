import { text } from "node:stream/consumers";
import { expect, test } from "@jest/globals";
import { expectExit, newWorld } from "../support/e2e.ts";
import { serve, writeFiles } from "../support/scratch.ts";
import { resourcesIn } from "../support/state-backend.ts";
import { block, data } from "../support/terraform-code.ts";

/** As much of HCP Terraform's API as a workspace's state takes. Terraform's CLI settings point the host at it. */
async function worldWith(header: string, attributes: object) {
  const stored = { state: undefined };
  const permissions = { "can-queue-run": true, "can-queue-apply": true, "can-update": true };
  const workspace = {
    id: "ws-1",
    type: "workspaces",
    attributes: { name: "app", "terraform-version": "latest", permissions, ...attributes },
  };
  const { url } = await serve(async (request, response) => {
    const [call, body] = [
      `${request.method} ${request.url.split("?")[0].replace("/api/v2/", "")}`,
      await text(request),
    ];
    const upload =
      call === "POST workspaces/ws-1/state-versions" && JSON.parse(body).data.attributes.state;
    if (upload) stored.state = atob(upload);
    if (call === "PUT /state") stored.state = body;
    const links = Object.fromEntries(
      ["state-download", "state-upload"].map((name) => [`hosted-${name}-url`, `${url}/state`]),
    );
    const version = {
      id: "sv-1",
      type: "state-versions",
      attributes: { ...links, "hosted-json-state-upload-url": `${url}/json` },
    };
    const answers = [
      [/ping|PUT/, {}],
      [
        /entitlement-set/,
        {
          data: {
            id: "org",
            type: "entitlement-sets",
            attributes: { operations: true, "state-storage": true },
          },
        },
      ],
      [
        /GET organizations\/acme\/workspaces$/,
        { data: [workspace], meta: { pagination: { "current-page": 1, "total-pages": 1 } } },
      ],
      [/workspaces\/(app|ws-1)(\/actions\/\w+)?$/, { data: workspace }],
      [/vars$/, { data: [] }],
      [/current-state-version$/, stored.state && { data: version }],
      [/state-versions/, { data: version }],
      [/GET \/state/, stored.state && JSON.parse(stored.state)],
    ];
    const answer = answers.find(([pattern]) => pattern.test(call))?.[1];
    response
      .writeHead(answer ? 200 : 404, {
        "content-type": "application/vnd.api+json",
        "tfp-api-version": "2.6",
      })
      .end(JSON.stringify(answer ?? { errors: [] }));
  });

  const backend = block(
    header,
    { hostname: '"tfe.test"', organization: '"acme"' },
    block("workspaces", { name: '"app"' }),
  );
  const world = await newWorld({ "backend.tf": block("terraform", {}, backend) });
  const cliSettings =
    block('host "tfe.test"', {
      services: `{ "tfe.v2" = "${url}/api/v2/", "tfe.v2.1" = "${url}/api/v2/" }`,
    }) + block('credentials "tfe.test"', { token: '"test"' });
  writeFiles(world.env.HOME, { ".terraformrc": cliSettings });
  return { world, stored };
}

test.each(["cloud", 'backend "remote"'])("%s works where it only stores state", async (header) => {
  const { world, stored } = await worldWith(header, {
    "execution-mode": "local",
    operations: false,
  });
  await world.ship({ "main.tf": data("a") });
  expect(resourcesIn(stored.state)).toEqual({ a: "1" });
});

test.each([
  ["cloud", { "vcs-repo": { identifier: "acme/infra" } }],
  ['backend "remote"', {}],
])("%s with remote execution is declined", async (header, more) => {
  const { world } = await worldWith(header, {
    "execution-mode": "remote",
    operations: true,
    ...more,
  });
  const run = await world.openPull({ "main.tf": data("a") }).plan();
  expectExit(run, 1);
  expect(run.errors).toEqual([
    expect.stringContaining("Set the workspace's execution mode to Local"),
  ]);
});
