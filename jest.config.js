const typescript = {
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2023" } }] },
};

export default {
  // jest ignores this inside a project.
  testTimeout: 300_000,
  // The end-to-end tests mostly wait for other programs.
  maxWorkers: "100%",
  projects: ["unit", "integration", "e2e", "long"].map((name) => ({
    ...typescript,
    displayName: name,
    setupFilesAfterEnv: ["<rootDir>/__tests__/support/after-each.ts"],
    roots: [`<rootDir>/__tests__/${name}`],
    testMatch: ["**/*.test.ts"],
  })),
};
