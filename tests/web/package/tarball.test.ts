// The tarball from `npm pack`, installed in an empty folder, runs the manual's example.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { loadYure } from 'yure';

const web = fileURLToPath(new URL('../../../tools/web', import.meta.url));

function run(cwd: string, program: string, ...words: string[]): string {
  return execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });
}

test("the packed package runs the manual's example, and its types check", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'yure-package-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const manual = readFileSync(join(web, '../../docs/web.md'), 'utf8');
  const [, example, printed] = /```js\n(.*?)```.*?```text\n(.*?)```/s.exec(manual) ?? [];

  const tarball = run(web, 'npm', 'pack', '--silent', '--pack-destination', folder).trim();
  assert.equal(tarball, `yure-${(await loadYure()).version}.tgz`);
  const peers = ['three', '@types/three'].map((name) => join(web, 'node_modules', name));
  const quietly = ['--offline', '--no-audit', '--no-fund', '--install-links=false'];
  run(folder, 'npm', 'install', '--prefix', '.', ...quietly, `./${tarball}`, ...peers);
  writeFileSync(join(folder, 'example.mjs'), example);
  assert.equal(run(folder, process.execPath, 'example.mjs'), printed);

  const licence = readFileSync(join(folder, 'node_modules/yure/dist/LICENSE'), 'utf8');
  for (const holder of ['Aslantas', 'Zaitsev', 'Felker'])
    // Of cglm, jsmn and musl.
    assert.match(licence, new RegExp(`Copyright.*${holder}`));

  const strictly = ['--strict', '--checkJs', '--allowJs', '--noEmit', '--module', 'nodenext'];
  run(folder, join(web, 'node_modules/.bin/tsc'), ...strictly, '--skipLibCheck', 'example.mjs');
});
