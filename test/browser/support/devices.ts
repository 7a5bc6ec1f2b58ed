import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { importOnce } from '../../support/import-once.js';
import { atTheEnd } from '../../support/index.js';
import { watchForCodeWords } from './code-words.js';

export const { NO_CHROMIUM, TABLE_URL, findChromium, launchChromium } = await importOnce(
  new URL('../../../scripts/chromium.js', import.meta.url),
);

export const PATIENCE = 30_000;
// What Chromium itself reports of a refused command, or of a server that a test has stopped.
const EXPECTED_NOISE = /^Failed to load resource|^WebSocket connection to .* failed/;

/** Fewer processes and threads, and no optimising of code that a page runs only a few times. */
const FOR_LESS_CPU = [
  '--in-process-gpu',
  '--disable-gpu-compositing',
  '--enable-features=NetworkServiceInProcess2',
  '--num-raster-threads=1',
  '--js-flags=--no-opt --no-maglev --single-threaded-gc',
];

/** One browser's devices. A used one opens a page for half the CPU, so they are wiped and handed on. */
export class Devices {
  private readonly reusable = new Map<Page, BrowserContextOptions>();
  private idle: Page[] = [];

  private constructor(
    private readonly browser: Browser,
    /** Where TABLE_URL leads. */
    readonly port: string,
    readonly faults: string[],
  ) {}

  static async launch(port: string, faults: string[]): Promise<Devices> {
    const browser: Browser = await launchChromium(port, FOR_LESS_CPU);
    atTheEnd(() => browser.close());
    return new Devices(browser, port, faults);
  }

  async used(kind: BrowserContextOptions): Promise<Page> {
    const at = this.idle.findIndex(
      (page) => JSON.stringify(this.reusable.get(page)) === JSON.stringify(kind),
    );
    const page = at < 0 ? await this.new(kind) : this.idle.splice(at, 1)[0];
    this.reusable.set(page, kind);
    return page;
  }

  /** Motion is off unless asked for, since drawing it is slow. */
  async new(kind: BrowserContextOptions): Promise<Page> {
    const context = await this.browser.newContext({ reducedMotion: 'reduce', locale: 'en-GB', ...kind });
    context.setDefaultTimeout(PATIENCE);
    await watchForCodeWords(context, (fault) => this.faults.push(fault));
    const page = await context.newPage();
    const checkAddress = (url: string) => {
      if (!/^(blob:)?(http|ws):\/\/table\.test\//.test(url))
        this.faults.push(`Loaded from elsewhere: ${url}`);
    };
    context.on('request', (request) => checkAddress(request.url()));
    page.on('websocket', (socket) => checkAddress(socket.url()));
    page.on('pageerror', (error) => this.faults.push(`Uncaught: ${error.stack}`));
    page.on('console', (message) => {
      if (message.type() === 'error' && !EXPECTED_NOISE.test(message.text()))
        this.faults.push(message.text());
    });
    return page;
  }

  async takeBack(): Promise<void> {
    const lent = this.browser.contexts().filter((context) => !this.idle.includes(context.pages()[0]));
    await Promise.all(
      lent.map(async (context) => {
        const [page, ...otherTabs] = context.pages();
        const kind = this.reusable.get(page);
        const isWiped =
          kind &&
          otherTabs.length === 0 &&
          (await wipe(page, kind).then(
            () => true,
            () => false,
          ));
        if (isWiped) this.idle.push(page);
        else await context.close();
      }),
    );
  }
}

/** Fails if the test has left the device or the server offline. */
async function wipe(page: Page, { viewport }: BrowserContextOptions): Promise<void> {
  await page.goto(`${TABLE_URL}/api/health`);
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.emulateMedia({ media: null });
  await page.setViewportSize(viewport!);
}
