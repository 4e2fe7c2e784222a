import { afterEach } from "@jest/globals";
import { cleanUp } from "./scratch.ts";

afterEach(cleanUp);
