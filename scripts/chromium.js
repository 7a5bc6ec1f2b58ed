// Finds and starts the Chromium that the browser tests and the picture share.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Plain http and not localhost, as a phone on the Wi-Fi sees the server. Give it as `--public-url`. */
export const TABLE_URL = 'http://table.test';

// The headless shell comes first: it opens a page for half the CPU.
const ON_PATH = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];
const ON_MAC = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const ON_WINDOWS = [
  'Chromium/Application/chrome.exe',
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

// This list takes the place of Playwright's own, so it repeats those that bear on our pages.
const DISABLED_FEATURES = [
  ...['HttpsUpgrades', 'HttpsFirstBalancedModeAutoEnable', 'PaintHolding', 'DestroyProfileOnBrowserClose'],
  ...[
    'AvoidUnnecessaryBeforeUnloadCheckSync',
    'MediaRouter',
    'OptimizationHints',
    'NetworkTimeServiceQuerying',
  ],
  // A full Chromium spends a process on each of these for every window, though none is shown.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'InitialWebUI', 'WebUIReloadButton'],
  'SpareRendererForSitePerProcess',
];

export const NO_CHROMIUM = 'No Chromium was found. Install it, or set SPELLSTREAM_CHROMIUM to its path.';

const under = (folders, names) =>
  folders.filter(Boolean).flatMap((folder) => names.map((name) => join(folder, name)));

export const findOnPath = (names, env = process.env) =>
  names.flatMap((name) => under((env.PATH ?? '').split(delimiter), [name])).find((path) => existsSync(path));

export function findChromium(env = process.env) {
  const installed = [
    ...ON_MAC.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...under([env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']], ON_WINDOWS),
  ];
  return env.SPELLSTREAM_CHROMIUM || findOnPath(ON_PATH, env) || installed.find((path) => existsSync(path));
}

/** A browser in which TABLE_URL leads to that port on loopback, and no other name leads anywhere. */
export function launchChromium(port, moreArgs = []) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NO_CHROMIUM);
  return chromium.launch({
    executablePath,
    args: [
      `--host-resolver-rules=MAP ${new URL(TABLE_URL).host} 127.0.0.1:${port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      '--no-proxy-server',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-gpu',
      ...moreArgs,
      `--disable-features=${DISABLED_FEATURES.join()}`,
    ],
  });
}
