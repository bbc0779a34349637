import { Refusal } from './api.js';
import { h } from './dom.js';

// button ignores presses while its action runs, and shows why the action was refused.
export function button(label, action, { kind = 'plain', ...attributes } = {}) {
  const onclick = (event) => whileBusy(event.currentTarget, action, (refusal) => toast(refusal.message, 'bad'));
  return h(`button.${kind}`, { type: 'button', onclick, ...attributes }, label);
}

// whileBusy does not disable the button, which would take the keyboard's focus from it.
export async function whileBusy(pressed, action, refused) {
  if (pressed.hasAttribute('aria-busy')) return;
  pressed.setAttribute('aria-busy', 'true');
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refused(error);
  } finally {
    pressed.removeAttribute('aria-busy');
  }
}

const toasts = document.body.appendChild(h('div.toasts', { role: 'status' }));

export const toast = (message, tone = 'good') => toasts.replaceChildren(h(`p.toast.${tone}`, message));

// notice stands where there is nothing to show.
export const notice = (title, text, action) => h('div.notice', h('h2', title), text && h('p.muted', text), action);

export const badge = ([label, tone]) => h(`span.badge.${tone}`, label);

// facts lists [name, value] pairs, without those that have no value.
export const facts = (pairs) => h('dl.facts', pairs.filter(([, value]) => value).map(([name, value]) => h('div', h('dt', name), h('dd', value))));

export const brand = (...more) => h('a.brand', { href: '#/' }, 'seckill', more);
