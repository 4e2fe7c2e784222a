overrides:
  - match: app/*
    depends-on: ["network/{environment}"]
