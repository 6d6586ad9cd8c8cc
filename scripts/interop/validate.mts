// Prints the Khronos validator's issues for one file, as JSON.

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { resolve } from "node:path";

interface Validator {
    validateBytes(bytes: Uint8Array, options: { maxIssues: number }): Promise<{ issues: object }>;
}

const validator: Validator = createRequire(import.meta.url)(resolve(String(process.env.GLTF_VALIDATOR)));
const report = await validator.validateBytes(new Uint8Array(await readFile(process.argv[2])), { maxIssues: 0 });
console.log(JSON.stringify(report.issues));
