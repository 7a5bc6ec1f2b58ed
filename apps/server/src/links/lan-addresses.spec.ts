import { expect, test } from '@jest/globals';
import { lanAddresses, originsFor } from './lan-addresses.js';

const at = (address: string, mac = 'a4:83:e7:01:02:03') => [
  { address, mac, family: 'IPv4' as const, internal: address.startsWith('127.') },
];

test.each([
  ['Docker on Linux', { docker0: at('172.17.0.1'), 'br-3fa1': at('192.168.16.1'), wlp2s0: at('10.0.0.8') }],
  ['a VPN on macOS', { utun3: at('192.168.9.2'), bridge100: at('192.168.64.1'), en0: at('10.0.0.8') }],
  ['WSL', { 'vEthernet (WSL)': at('172.24.0.1'), 'Wi-Fi': at('10.0.0.8'), Tailscale: at('100.70.1.2') }],
  [
    'VirtualBox under a plain name',
    { 'Ethernet 2': at('192.168.56.1', '0a:00:27:00:00:05'), WLAN: at('10.0.0.8') },
  ],
  ['a tunnel under any name', { work: at('192.168.3.3', '00:00:00:00:00:00'), eth0: at('10.0.0.8') }],
  ['an unplugged cable', { en5: at('169.254.3.3'), en0: at('10.0.0.8') }],
  ['a public address', { eth0: at('203.0.113.5'), eth1: at('10.0.0.8') }],
])('the real LAN address comes first beside %s, and the rest stay on offer', (_, interfaces) => {
  const ranked = lanAddresses({ lo: at('127.0.0.1'), ...interfaces });
  expect(ranked[0]).toBe('10.0.0.8');
  expect(ranked).toHaveLength(Object.keys(interfaces).length);
});

test('links carry the public URL, else the bound address, else the LAN’s, else localhost', () => {
  const lan = { en0: at('192.168.1.7') };
  expect(originsFor({ port: 1, publicUrl: 'https://a.test', bind: '10.0.0.1' }, lan)).toEqual([
    'https://a.test',
  ]);
  expect(originsFor({ port: 1, bind: '::1' }, lan)).toEqual(['http://[::1]:1']);
  expect(originsFor({ port: 1, bind: '0.0.0.0' }, lan)).toEqual(['http://192.168.1.7:1']);
  expect(originsFor({ port: 1 }, {})).toEqual(['http://localhost:1']);
});
