import type { Report } from '@tallyring/dashboard/internal';
import { causeOf, inTime, UsageError } from '../errors.ts';
import { credentialsFor, fromEnvironment, labelOf, type Target } from './target.ts';

const MAX_BODY_BYTES = 64 * 2 ** 20;
const MAX_QUOTED = 200;
const WHERE = 'give the URL of the page, such as http://localhost:3000/dashboard';

function authorizationFor(url: URL): string | undefined {
  const { username = '', password } = credentialsFor(url);
  if (password) return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
  const token = fromEnvironment('TOKEN')?.trim();
  // The refusal of `fetch` would print the token.
  if (token && /[^ -~]/.test(token))
    throw new UsageError('TALLYRING_TOKEN must be printable ASCII');
  return token && `Bearer ${token}`;
}

/** Keeps the page's query, as the page does: it may hold a filter or a token. */
function statsUrl(page: URL, window: string | undefined): URL {
  const url = new URL(page.origin);
  url.pathname = page.pathname.replace(/(\/stats\.json)?\/*$/, '/stats.json');
  url.search = page.search;
  // The report does not name a search, so routes would be missing with no word of why.
  url.searchParams.delete('search');
  if (window !== undefined) url.searchParams.set('window', window);
  return url;
}

async function download(url: URL, headers: Record<string, string>, signal: AbortSignal) {
  // No redirect is followed, so that the credentials go only where the user said.
  const response = await fetch(url, { headers, redirect: 'manual', signal });
  const chunks = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new Error('the answer is too large to be a report');
    chunks.push(chunk);
  }
  return { response, body: Buffer.concat(chunks).toString() };
}

function explain({ status, headers, url }: Response, body: string, signedIn: boolean): string {
  const location = headers.get('location');
  if (location && URL.canParse(location, url)) {
    return `redirects to ${labelOf(new URL(location, url))}`;
  }
  if (status === 401 || status === 403) {
    const problem = signedIn ? 'refused the credentials' : 'needs credentials';
    return `${problem} (${status}): set TALLYRING_USERNAME and TALLYRING_PASSWORD, or TALLYRING_TOKEN`;
  }
  if (status === 404) return `is not a dashboard (404): ${WHERE}`;
  const isText = headers.get('content-type')?.startsWith('text/plain');
  return `answered ${status}${isText ? `: ${body.trim().slice(0, MAX_QUOTED)}` : ''}`;
}

function parseReport(body: string): Report | undefined {
  try {
    const parsed = JSON.parse(body);
    return parsed.counts && parsed.health && Array.isArray(parsed.changes) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

export function openDashboard(page: URL): Target {
  const label = labelOf(page);
  const authorization = authorizationFor(page);

  async function read(window: string | undefined, { recent } = { recent: false }) {
    const headers = {
      ...(authorization && { authorization }),
      // Shares the report that open pages get, so that the server builds no more of them.
      ...(recent && { 'cache-control': 'max-age=1' }),
    };
    const request = new AbortController();
    const answer = download(statsUrl(page, window), headers, request.signal);
    const { response, body } = await inTime(answer).catch((error) => {
      request.abort();
      throw new Error(`cannot reach ${label}: ${causeOf(error)}`);
    });
    if (!response.ok) throw new Error(`${label} ${explain(response, body, !!authorization)}`);
    const report = parseReport(body);
    if (!report) throw new Error(`${label} is not a dashboard: ${WHERE}`);
    if (!report.loop?.timeline)
      throw new Error(`${label} is of an older tallyring: use that release's command`);
    return report;
  }

  return { label, read };
}
