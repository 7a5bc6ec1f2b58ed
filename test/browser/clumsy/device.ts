import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContextOptions, CDPSession, Locator, Page } from 'playwright-core';
import { field, sees, status, type Room } from '../support/index.js';

/** From the first tap of a double tap to the second, in milliseconds. Most answers come sooner. */
const GAP = 100;

/** A desk or a phone in clumsy hands. */
export class Device {
  constructor(
    readonly name: string,
    readonly page: Page,
    private readonly link: string,
    private readonly input: CDPSession,
  ) {}

  static async open(room: Room, name: string, link: string, kind: BrowserContextOptions): Promise<Device> {
    const page = await room.openNew('about:blank', kind);
    await page.addInitScript(letAnswersBeLost);
    await page.goto(link);
    return new Device(name, page, link, await page.context().newCDPSession(page));
  }

  /** Two taps on one spot, whatever is there by then. They carry their own times, so a busy machine cannot part them. */
  async doubleTap(control: Locator): Promise<void> {
    await control.hover();
    const { x, y, width, height } = (await control.boundingBox())!;
    const spot = { x: x + width / 2, y: y + height / 2, button: 'left' } as const;
    const start = Date.now();
    for (const clickCount of [1, 2]) {
      const timestamp = (start + (clickCount - 1) * GAP) / 1000;
      for (const type of ['mousePressed', 'mouseReleased'] as const)
        await this.input.send('Input.dispatchMouseEvent', { type, clickCount, timestamp, ...spot });
      if (clickCount === 1) await sleep(GAP);
    }
  }

  useRealDice = () => field(this.page, 'Real dice').check();

  showsOffline = () => sees(status(this.page, 'Connection'), 'Offline');

  async goOffline(): Promise<void> {
    await this.page.context().setOffline(true);
    await this.showsOffline();
  }

  goOnline = () => this.page.context().setOffline(false);

  /** Until the next reload, what the page sends arrives, and nothing comes back. */
  loseAnswers = () => this.page.evaluate(() => void ((window as any).losesAnswers = true));

  /** A page that is offline is closed first, and opened again once the network is back. */
  async reload(): Promise<void> {
    await this.page.goto('about:blank');
    await this.goOnline();
    await this.page.goto(this.link);
  }
}

/** Runs in the page. */
function letAnswersBeLost(): void {
  window.WebSocket = class extends WebSocket {
    constructor(url: string | URL) {
      super(url);
      this.addEventListener('message', (event) => {
        if ((window as any).losesAnswers) event.stopImmediatePropagation();
      });
    }
  };
}
