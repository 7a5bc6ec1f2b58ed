import type { Page } from '@spellstream/protocol';
import type { RememberedSeat } from './remembered.js';

export interface Route {
  page: Page | 'home';
  campaign: string;
  token: string;
}

const HOME: Route = { page: 'home', campaign: '', token: '' };

/** An address that has lost its fragment falls back on the latest such seat that this browser sat in. */
export function routeOf(
  address: { pathname: string; hash: string },
  seats: readonly RememberedSeat[],
): Route {
  const match = /^\/(?:(admin)|(desk|play|screen|join)\/([\w-]+))\/?$/.exec(address.pathname);
  if (!match) return HOME;
  const page = (match[1] ?? match[2]) as Page;
  const campaign = match[3] ?? '';
  const token =
    address.hash.slice(1) || seats.find((seat) => seat.page === page && seat.campaign === campaign)?.token;
  return token ? { page, campaign, token } : HOME;
}
