// Starts the playground as a user does, and works it in Chromium. Screenshots go to
// build/playground-test.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import type { CDPSession, Locator, Page } from 'playwright-core';
import type { RigFile } from 'yure';
import { writeTemporary } from '../assets/tool.js';

const checkout = fileURLToPath(new URL('../../../', import.meta.url));

/** A path, or a name and contents. */
type GivenFile = string | [name: string, contents: string | Buffer];

function addressOf(server: ChildProcess): Promise<string> {
  let output = '';
  return new Promise((resolve, reject) => {
    server.on('exit', () => reject(new Error(output)));
    server.stderr?.on('data', (text: Buffer) => {
      const address = /http:\/\/127\.0\.0\.1:\d+\//.exec((output += text.toString()));
      if (address) resolve(address[0]);
    });
  });
}

export class Playground {
  /** Exceptions, dialogs, and requests that send anything or leave the page's own server. */
  readonly faults: string[] = [];

  private constructor(
    readonly page: Page,
    private readonly devtools: CDPSession,
    private readonly address: string,
  ) {
    page.on('pageerror', (error) => this.faults.push(error.stack ?? error.message));
    page.on('dialog', (dialog) => {
      if (dialog.type() !== 'beforeunload') this.faults.push(dialog.message());
      void dialog.accept();
    });
    page.on('request', (request) => {
      const isLocal = [address, 'blob:', 'data:'].some((start) => request.url().startsWith(start));
      if (!isLocal || request.method() !== 'GET') this.faults.push(request.url());
    });
  }

  static async run(use: (playground: Playground) => Promise<void>): Promise<void> {
    const server = spawn(`${checkout}tools/web/playground.sh`, {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const launch = chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
    try {
      const [address, browser] = await Promise.all([addressOf(server), launch]);
      const page = await browser.newPage({ viewport: { width: 1160, height: 520 } });
      await page.addInitScript('devicePixelRatio = 0.5'); // WebGL is drawn in software.
      page.setDefaultTimeout(60_000);
      await use(new Playground(page, await page.context().newCDPSession(page), address));
    } finally {
      server.kill();
      await (await launch).close();
    }
  }

  /** As on a first visit. With reduced motion the page starts paused, which spares a software renderer. */
  async load(reducedMotion: 'reduce' | 'no-preference' = 'reduce'): Promise<void> {
    await this.page.emulateMedia({ reducedMotion });
    const storage = { origin: new URL(this.address).origin, storageTypes: 'all' };
    await this.devtools.send('Storage.clearDataForOrigin', storage);
    await this.reload();
  }

  async reload(): Promise<void> {
    await this.page.goto(this.address);
    await this.settle();
    assert.deepEqual(await this.errors(), []);
  }

  /** Drags files from the disk, through the browser's own handling of a drag. */
  async drop(...files: GivenFile[]): Promise<void> {
    const paths = files.map((file) => (typeof file === 'string' ? file : writeTemporary(...file)));
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    const send = (type: 'dragEnter' | 'dragOver' | 'drop') =>
      this.devtools.send('Input.dispatchDragEvent', { type, x: 300, y: 200, data });
    await send('dragEnter');
    await send('dragOver');
    await this.page.waitForSelector('body.dropping');
    await send('drop');
    await this.page.waitForSelector('body:not(.dropping)');
    await this.settle();
  }

  control(label: string): Locator {
    return this.page.locator(`[aria-label=${JSON.stringify(label)}]`);
  }

  async press(name: string, within = ''): Promise<void> {
    await this.page.locator(`${within} button`).getByText(name, { exact: true }).first().click();
  }

  tab(name: string): Promise<void> {
    return this.press(name, '#tabs');
  }

  errors(): Promise<string[]> {
    return this.page.getByRole('alert').allTextContents();
  }

  async text(selector: string): Promise<string> {
    await this.settle();
    return (await this.page.locator(selector).first().textContent()) ?? '';
  }

  /** The middle of the view, clear of all that floats over it. */
  async picture(): Promise<string> {
    await this.settle();
    const clip = { x: 400, y: 100, width: 300, height: 240 };
    return (await this.page.screenshot({ clip })).toString('base64');
  }

  async keepScreenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: `${checkout}build/playground-test/${name}.png` });
  }

  /** By a button, or by the keys "Control+s". */
  async save(button = 'Save rig'): Promise<{ rig: RigFile; path: string }> {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      button.includes('+') ? this.page.keyboard.press(button) : this.press(button),
    ]);
    const text = readFileSync(await download.path(), 'utf8');
    return { rig: JSON.parse(text) as RigFile, path: writeTemporary('saved.rig.json', text) };
  }

  private async settle(): Promise<void> {
    await this.page.waitForSelector('body:not([aria-busy])');
    await this.page.evaluate(async () => {
      do await new Promise(requestAnimationFrame);
      while (document.querySelector('[aria-busy=true]'));
    });
  }
}
