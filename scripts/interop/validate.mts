// @ts-check
// Prints the Khronos validator's issues for one file, as JSON.

/** @type {{validateBytes(bytes: Uint8Array, options: {maxIssues: number}): Promise<{issues: object}>}} */
const validator = require(require("node:path").resolve(String(process.env.GLTF_VALIDATOR)));
const bytes = new Uint8Array(require("node:fs").readFileSync(process.argv[2]));
validator.validateBytes(bytes, { maxIssues: 0 }).then((report) => console.log(JSON.stringify(report.issues)));
