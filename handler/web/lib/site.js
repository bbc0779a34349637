import { get } from './api.js';

// site holds the answer of GET /site.
export const site = {};

let clockAheadMs = 0;

// now is the service's clock, whatever the device's says.
export const now = () => Date.now() + clockAheadMs;

export async function loadSite() {
  const asked = Date.now();
  Object.assign(site, await get('site'));
  clockAheadMs = Date.parse(site.now) - (asked + Date.now()) / 2;
  return site;
}

// A phone may have set its clock while it slept. With no answer, the last reading stands.
document.addEventListener('visibilitychange', () => document.hidden || loadSite().catch(() => {}));
