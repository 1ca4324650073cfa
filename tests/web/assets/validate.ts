// Khronos's glTF validator.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

interface Report {
  issues: { messages: { code: string; severity: number; pointer?: string }[] };
}

interface Validator {
  validateBytes(bytes: Uint8Array, options: object): Promise<Report>;
}

const validator = createRequire(import.meta.url)('gltf-validator') as Validator;

/** Each error's code and place. */
export async function validationErrors(path: string): Promise<string[]> {
  const report = await validator.validateBytes(readFileSync(path), {
    maxIssues: 0,
    externalResourceFunction: (uri: string) =>
      Promise.resolve().then(() => readFileSync(join(dirname(path), decodeURI(uri)))),
  });
  return report.issues.messages
    .filter((message) => message.severity === 0)
    .map((message) => `${message.code} at ${message.pointer ?? 'the file'}`);
}
