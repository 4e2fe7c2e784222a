const typescript = {
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2023" } }] },
};

export default {
  // jest ignores this inside a project.
  testTimeout: 180_000,
  projects: ["unit", "e2e"].map((name) => ({
    ...typescript,
    displayName: name,
    roots: [`<rootDir>/__tests__/${name}`],
    testMatch: ["**/*.test.ts"],
  })),
};
