import { isIPv6 } from 'node:net';
import type { NetworkInterfaceInfo } from 'node:os';

type Interfaces = Readonly<
  Record<string, readonly Pick<NetworkInterfaceInfo, 'address' | 'family' | 'internal' | 'mac'>[] | undefined>
>;

const VIRTUAL_NAME =
  /^(br-|bridge|cni|flannel|lxc|lxd|podman|ppp|tap|tun|utun|veth|virbr|vnic|wg|zt|ham\d|feth|ipsec)|docker|vmnet|vmware|vbox|virtual|hyper-v|wsl|vpn|tailscale|zerotier|wireguard|nordlynx|hamachi|mullvad|bluetooth/i;

/** Tunnels have no hardware address; the rest are VirtualBox, VMware and Docker hosts' own adapters. */
const VIRTUAL_MAC = /^(00:00:00:00:00:00|0a:00:27|00:50:56:c0|02:42)/i;

/** Likeliest first: home routers, then larger networks. */
const PRIVATE_RANGES = [/^192\.168\./, /^10\./, /^172\.(1[6-9]|2\d|3[01])\./];

function rank(name: string, address: string, mac: string): number {
  const range = PRIVATE_RANGES.findIndex((pattern) => pattern.test(address));
  const virtual = VIRTUAL_NAME.test(name) || VIRTUAL_MAC.test(mac);
  const selfAssigned = address.startsWith('169.254.');
  return (selfAssigned ? 20 : 0) + (virtual ? 10 : 0) + (range < 0 ? PRIVATE_RANGES.length : range);
}

/** This machine's addresses, with the one that a phone on its Wi-Fi most likely reaches first. */
export function lanAddresses(interfaces: Interfaces): string[] {
  const ranked = Object.entries(interfaces).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family, internal }) => family === 'IPv4' && !internal)
      .map(({ address, mac }) => ({ address, rank: rank(name, address, mac) })),
  );
  return [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ address }) => address))];
}

export const isSpecific = (bind: string | undefined): bind is string =>
  bind !== undefined && bind !== '0.0.0.0' && bind !== '::';

export const originOf = (host: string, port: number): string =>
  `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;

/** The origins that links may carry, best first. There is always one. */
export function originsFor(
  { publicUrl, bind, port }: { publicUrl?: string; bind?: string; port: number },
  interfaces: Interfaces,
): [string, ...string[]] {
  if (publicUrl !== undefined) return [publicUrl];
  const [best = 'localhost', ...others] = isSpecific(bind) ? [bind] : lanAddresses(interfaces);
  return [originOf(best, port), ...others.map((host) => originOf(host, port))];
}
