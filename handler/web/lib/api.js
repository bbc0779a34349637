import { locale, t } from './language.js';

const answerWithinMs = 15_000;

// A Refusal has the fields of the service's envelope: code, and such details as field and orderId.
export class Refusal extends Error {
  constructor({ errorMsg, ...details }) {
    super(errorMsg);
    Object.assign(this, details);
  }

  // The same call may succeed later, and a write may already have.
  get passing() {
    return ['NO_ANSWER', 'OUTCOME_UNKNOWN', 'BUSY', 'UNAVAILABLE', 'RATE_LIMITED'].includes(this.code);
  }
}

let caller = { credential: () => null };

// authorize says where the token or key is kept, and what to do when the service no longer takes it.
export function authorize(credential, rejected) {
  caller = { credential, rejected };
}

export const get = async (path, query) => (await getPage(path, query)).data;
export const getPage = (path, query) => call('GET', path, { query });
export const post = async (path, body, options) => (await call('POST', path, { body, ...options })).data;
export const put = (path, body) => call('PUT', path, { body });
export const remove = (path) => call('DELETE', path, {});

export function getFile(path, query) {
  return call('GET', path, { query, patient: true }, async (response) => {
    const name = response.headers.get('Content-Disposition').match(/filename="?([^";]+)/)[1];
    return new File([await response.blob()], name);
  });
}

// crypto.randomUUID is missing on plain HTTP.
export const newIdempotencyKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

export function withQuery(path, query = {}) {
  const text = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return text ? `${path}?${text}` : path;
}

async function call(method, path, { query, body, idempotencyKey, patient }, read = (response) => response.json()) {
  const credential = caller.credential();
  const headers = { 'Accept-Language': locale };
  if (credential) headers.Authorization = String.fromCharCode(...new TextEncoder().encode(credential)); // a header holds bytes
  if (idempotencyKey) headers['Idempotency-Key'] = idempotencyKey;
  if (body) headers['Content-Type'] = 'application/json';

  let response, answer;
  try {
    const signal = patient ? null : AbortSignal.timeout(answerWithinMs);
    response = await fetch(withQuery(path, query), { method, headers, signal, body: JSON.stringify(body), cache: 'no-store' });
    answer = await (response.ok ? read(response) : response.json());
  } catch {
    throw noAnswer();
  }
  if (answer.success === false) {
    if (response.status === 401) {
      answer.errorMsg = t('Your login has ended. Log in again.', '登录已失效，请重新登录。');
      if (credential && credential === caller.credential()) caller.rejected();
    }
    throw new Refusal({ ...answer, retryAfterMs: 1000 * response.headers.get('Retry-After') });
  }
  if (!response.ok) throw noAnswer(); // from a proxy
  return answer;
}

const noAnswer = () => new Refusal({ code: 'NO_ANSWER', errorMsg: t('The service cannot be reached.', '无法连接到服务。') });
