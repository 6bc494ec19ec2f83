import { isIP, isIPv6 } from 'node:net';

/** How Node writes an IPv4 client of a server that listens on `::`, which is its default. */
const MAPPED = /^::ffff:[\d.]{7,15}$/;
/** Some proxies forward the client's port too, which changes with each connection. */
const WITH_PORT = /^(?:([\d.]+):\d+|\[(.+)\](?::\d+)?)$/;

/** The /96 networks whose last 32 bits are an IPv4 client: mapped, translated, and NAT64's. */
const HOLDS_IPV4 = ['0:0:0:0:0:ffff', '0:0:0:0:ffff:0', '64:ff9b:0:0:0:0'];
/** A NAT64 of a site's own. Where it puts the IPv4 address is the site's choice. */
const LOCAL_NAT64 = '64:ff9b:1:';

/** Marks an address that stands in for `key`, so that no client can name another's as its key. */
export const STAND_IN = 'address:';

/** The keys that `peek` and `reset` mean: an address is also what stood in for a missing key. */
export function keysOf(key: string): string[] {
  return isIP(key) || key.endsWith('::/56') ? [key, STAND_IN + key] : [key];
}

/**
 * The key that `limitRequests` gives a client's address. An IPv4 address is itself, even if mapped
 * into IPv6 or behind NAT64. An IPv6 address is its /56 network, because one subscriber may hold all of that.
 * Anything else is returned as it is.
 *
 * @example
 * limiter.reset(addressKey('2001:db8:1:2ff::7')); // the key '2001:db8:1:200::/56'
 */
export function addressKey(address: string): string;
export function addressKey(address: string | undefined): string | undefined;
export function addressKey(address: string | undefined): string | undefined {
  if (typeof address !== 'string' || !address.includes(':')) return address;
  if (MAPPED.test(address)) return address.slice('::ffff:'.length);
  const [, ipv4, ipv6 = address] = WITH_PORT.exec(address) ?? [];
  if (ipv4 !== undefined) return ipv4;
  if (!isIPv6(ipv6)) return address;

  const groups = groupsOf(ipv6);
  const [a = 0, b = 0, c = 0, d = 0, , , g = 0, h = 0] = groups;
  if (HOLDS_IPV4.includes(textOf(groups.slice(0, 6)))) {
    return `${g >> 8}.${g & 255}.${h >> 8}.${h & 255}`;
  }
  if (textOf(groups).startsWith(LOCAL_NAT64)) return textOf(groups);
  const network = [a, b, c, d & 0xff00];
  while (network.at(-1) === 0) network.pop();
  return `${textOf(network)}::/56`;
}

function textOf(groups: number[]): string {
  return groups.map((group) => group.toString(16)).join(':');
}

/** The eight 16-bit groups of a valid address. */
function groupsOf(ipv6: string): number[] {
  const [unzoned = ''] = ipv6.split('%');
  const [head = [], tail = []] = unzoned.split('::').map(readGroups);
  while (head.length + tail.length < 8) head.push(0);
  return head.concat(tail);
}

function readGroups(text: string): number[] {
  const groups: number[] = [];
  for (const part of text === '' ? [] : text.split(':')) {
    if (part.includes('.')) {
      const [a = 0, b = 0, c = 0, d = 0] = part.split('.').map(Number);
      groups.push(a * 256 + b, c * 256 + d);
    } else {
      groups.push(Number.parseInt(part, 16));
    }
  }
  return groups;
}
