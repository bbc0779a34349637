import { Refusal } from './api.js';
import { h, uniqueKey } from './dom.js';
import { toast, whileBusy } from './widgets.js';

// form calls submit with its values by name, and shows a refusal beside the field that it names.
export function form(submit, ...children) {
  const element = h('form.stack', { 'data-key': uniqueKey(), onsubmit }, children);
  function onsubmit(event) {
    event.preventDefault();
    attempt(element.querySelector('[type=submit]'), submit);
  }
  return element;
}

// attempt runs the action of one of a form's buttons.
export function attempt(pressed, action) {
  pressed.form.querySelector('.problem')?.remove();
  pressed.form.querySelector('[aria-invalid]')?.removeAttribute('aria-invalid');
  return whileBusy(pressed, () => action(valuesOf(pressed.form)), (refusal) => explain(pressed.form, refusal));
}

export const valuesOf = (element) => Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, value.trim()]));

export const invalid = (field, errorMsg) => new Refusal({ field, errorMsg });

export const field = (label, control, hint) => h('label.field', h('span.label', label), control, hint && h('small.muted', hint));

export const input = (name, attributes) => h('input', { name, autocomplete: 'off', ...attributes });

// select takes [value, label] pairs.
export const select = (name, options, chosen) =>
  h('select', { name }, options.map(([value, label]) => h('option', { value, selected: String(value) === String(chosen) }, label)));

export const submitButton = (label, kind = 'primary') => h(`button.${kind}`, { type: 'submit' }, label);

function explain(element, refusal) {
  if (!element.isConnected) return toast(refusal.message, 'bad'); // as when a till has scanned the next code
  const control = element.elements.namedItem(refusal.field);
  const place = control?.closest('.field');
  if (!place) return element.append(h('p.problem', { role: 'alert' }, refusal.message));
  // The service names fields as its JSON does; people know them by their labels.
  const labelOf = (name) => element.elements.namedItem(name)?.closest('.field')?.firstChild.textContent;
  const message = refusal.message.replace(/^\w+(?=[:：])|\b[a-z]+[A-Z]\w+/g, (name) => labelOf(name) ?? name);
  place.append(h('span.problem', { role: 'alert' }, message));
  place.closest('details')?.setAttribute('open', '');
  control.setAttribute('aria-invalid', 'true');
  control.focus();
}
