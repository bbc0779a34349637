// Times are shown and typed as the wall clock of the service's zone, or of the device's if the service has none.
import { locale, t } from './language.js';
import { now, site } from './site.js';

const dateAndTime = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23', timeZone: 'UTC' });

// wall turns a time from the service into the value of a datetime-local input, with seconds.
export function wall(time) {
  if (site.timeZone) return time.slice(0, 19);
  const moment = new Date(time);
  return new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

const wallAsUTC = (time) => Date.parse(`${wall(time)}Z`);

// fromWall leaves the zone to the service, which knows when its clocks change.
export const fromWall = (text) => (site.timeZone ? text : new Date(text).toISOString());

// fromDays reads the values of two date inputs, and includes the last day.
export function fromDays({ from, to }) {
  if (site.timeZone) return { from, to };
  return { from: from && fromWall(`${from}T00:00`), to: to && fromWall(`${to}T24:00`) };
}

// wallTomorrow is the full hour that is about a day away.
export const wallTomorrow = () => new Date(wallAsUTC(site.now) + 86_400_000).toISOString().replace(/:.*/, ':00');

export const moment = (time) => dateAndTime.format(wallAsUTC(time));
export const clock = (time) => wall(time).slice(11);
export const msUntil = (time) => Date.parse(time) - now();

function zone() {
  if (!site.timeZone) return Intl.DateTimeFormat().resolvedOptions().timeZone;
  const abbreviated = !site.timeZone.includes('/'); // and so ambiguous, as CST is
  const offset = site.now.match(/[+-]\d\d:\d\d$/);
  return abbreviated && offset ? `${site.timeZone} (UTC${offset})` : site.timeZone;
}

export const zoneNote = () => t(`Times are in ${zone()}.`, `时区：${zone()}`);

export function countdown(time) {
  const seconds = Math.max(0, Math.ceil(msUntil(time) / 1000));
  const days = Math.floor(seconds / 86_400);
  const rest = new Date(seconds * 1000).toISOString().slice(11, 19);
  return days ? t(`${days}d ${rest}`, `${days}天 ${rest}`) : rest;
}

export function period(begin, end) {
  if (begin && end) return dateAndTime.formatRange(wallAsUTC(begin), wallAsUTC(end));
  if (begin) return t(`From ${moment(begin)}`, `${moment(begin)} 起`);
  return end && t(`Until ${moment(end)}`, `至 ${moment(end)}`);
}

export function duration(seconds) {
  const [unit, size] = [['day', 86_400], ['hour', 3600], ['minute', 60], ['second', 1]].find(([, length]) => seconds % length === 0);
  return new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'long' }).format(seconds / size);
}
