import { afterAll, afterEach, beforeAll, describe, expect, jest } from '@jest/globals';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { ok, startServer, tableOf } from '../../support/index.js';
import type { ServerOptions, TestServer } from '../../support/index.js';
import { Devices, NO_CHROMIUM, PATIENCE, TABLE_URL, findChromium } from './devices.js';

export { TABLE_URL };

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const TABLET = { viewport: { width: 820, height: 1100 }, hasTouch: true };
export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
export const TV = { viewport: { width: 1920, height: 1080 } };

jest.setTimeout(8 * PATIENCE);

/** One server, and the devices that reach it. */
class Room {
  server!: TestServer;
  devices!: Devices;

  get faults(): string[] {
    return this.devices.faults;
  }

  async start(options: ServerOptions, devices?: Devices, faults: string[] = []): Promise<this> {
    this.server = await startServer({ ...options, port: devices?.port, args: ['--public-url', TABLE_URL] });
    this.devices = devices ?? (await Devices.launch(new URL(this.server.url).port, faults));
    return this;
  }

  /** A second server, with a browser of its own. */
  another = (): Promise<Room> => new Room().start({}, undefined, this.faults);

  /** Opens a link on a device that has nothing in its storage, but may have the app's files in its cache. */
  open = async (link: string, kind: BrowserContextOptions) => visit(await this.devices.used(kind), link);

  /** For a test that needs an empty cache, as going offline does, or that changes the device's clock or scripts. */
  openNew = async (link: string, kind: BrowserContextOptions) => visit(await this.devices.new(kind), link);

  /** An empty campaign, with its links and the seats of test/support. */
  campaign = (name = 'The Salt Road') => this.#found('/campaigns', { name });

  /** The demo: a caster of each ruleset, or of the first so many, under that ruleset's id. */
  demo = (casters?: number) => this.#found('/campaigns/demo', { casters });

  async #found(route: string, body: object) {
    const keys = await ok(this.server.admin.post(route, body));
    return {
      ...tableOf(this.server, keys),
      gmLink: keys.gmLink as string,
      screenLink: keys.screenLink as string,
    };
  }
}

export type { Room };

async function visit(page: Page, link: string): Promise<Page> {
  await page.goto(link);
  return page;
}

/** The rooms of one test file, or of one `together.spec.ts`, follow one another on one port and one browser. */
let sharedDevices: Devices | undefined;

/**
 * A `describe` whose tests share a room, each with devices of its own. A test also fails if a page throws,
 * logs an error (a breach of the content security policy is one), asks another address for anything, or shows
 * a field path, a raw id or "undefined".
 */
export function inBrowser(title: string, tests: (room: Room) => void, options: ServerOptions = {}): void {
  const skipped = !findChromium() && process.env.SPELLSTREAM_REQUIRE_BROWSER !== '1';
  if (skipped) process.stderr.write(`Skipping the browser tests of ${title}. ${NO_CHROMIUM}\n`);
  (skipped ? describe.skip : describe)(title, () => {
    const room = new Room();
    beforeAll(async () => void (sharedDevices = (await room.start(options, sharedDevices)).devices));
    afterAll(() => room.server.end());
    afterEach(async () => {
      await room.devices.takeBack();
      expect(room.faults.splice(0)).toEqual([]);
    });
    tests(room);
  });
}
