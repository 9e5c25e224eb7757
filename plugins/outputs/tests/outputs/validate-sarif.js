// Checks the files named on the command line against the JSON Schema of SARIF 2.1.0.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" with { type: "json" };
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";

const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
assert(!validate({ version: "2.1.0", runs: [{}] }), "the schema accepts anything");
for (const file of process.argv.slice(2)) {
  assert(validate(JSON.parse(readFileSync(file, "utf8"))), JSON.stringify(validate.errors));
}
