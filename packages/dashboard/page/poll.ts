import type { Report } from '../src/report-types.ts';
import { onViewChange, queryWith, viewParameter } from './view.ts';

const PERIOD = 1000;
const TIMEOUT = 5000;
/** A view's first answer waits for its build, which a large and busy server takes its time over. */
const FIRST_TIMEOUT = 20_000;
/** The answer may be a proxy's. */
const MAX_QUOTED = 400;

export interface Failure {
  title: string;
  advice: string;
  /** Asking again would only bring up the browser's password prompt each second. */
  final?: boolean;
  /** The address has a window or a filter that the server refuses. */
  badView?: boolean;
}

const RETRYING = 'Trying again each second.';
const LOST: Failure = { title: 'Lost the server', advice: RETRYING };
const SIGNED_OUT: Failure = { title: 'Signed out', advice: 'Reload the page to sign in again.' };

async function failureOf(response: Response): Promise<Failure> {
  const { status, type } = response;
  if (status === 401) return { ...SIGNED_OUT, final: true };
  if (status === 403 || type === 'opaqueredirect') return SIGNED_OUT;
  if (status === 400) {
    return { title: 'No such view', advice: `${(await response.text()).trim()}.`, badView: true };
  }
  if (status === 503 && response.headers.get('content-type')?.startsWith('text/plain')) {
    const reason = (await response.text()).trim().slice(0, MAX_QUOTED);
    return { title: 'No data', advice: `${reason} ${RETRYING}` };
  }
  const advice =
    status >= 500 ? RETRYING : 'The dashboard’s handler must get every path under this one.';
  return { title: 'No data', advice: `stats.json answered with status ${status}. ${advice}` };
}

/** The page searches by itself while it has all routes, so that a search costs the server nothing. */
let lacksRoutes = false;

/** From the address bar, which alone knows the prefix that a proxy may have stripped. */
export function statsUrl(): string {
  const url = new URL(location.origin);
  url.pathname = `${location.pathname.replace(/\/$/, '')}/stats.json`;
  const search = lacksRoutes ? viewParameter('search') : null;
  url.search = queryWith({ sort: null, search }).slice(1);
  return url.href;
}

async function load(
  url: string,
  timeout: number,
): Promise<{ report: Report; age: number } | Failure> {
  try {
    const response = await fetch(url, {
      // Lets the server give all open pages the same answer.
      headers: { 'cache-control': 'max-age=1' },
      redirect: 'manual',
      signal: AbortSignal.timeout(timeout),
    });
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    if (!response.ok || !isJson) return await failureOf(response);
    const report: Report = await response.json();
    if (!new URL(url).searchParams.has('search')) lacksRoutes = report.routesOmitted > 0;
    return { report, age: 1000 * Number(response.headers.get('age')) };
  } catch {
    return LOST;
  }
}

/** Loads the view's figures each second while the page is visible. */
export function poll(
  onReport: (report: Report, age: number) => void,
  onFailure: (failure: Failure) => void,
): void {
  let latest = 0;
  let asked = '';

  async function tick(turn: number): Promise<void> {
    if (turn !== latest) return;
    const started = performance.now();
    const isFirst = asked !== statsUrl();
    asked = statsUrl();
    const result = await load(asked, isFirst ? FIRST_TIMEOUT : TIMEOUT);
    if (turn !== latest) return;
    const failed = 'advice' in result;
    if (!document.hidden && !(failed && result.final)) {
      setTimeout(tick, started + PERIOD - performance.now(), turn);
    }
    if (failed) onFailure(result);
    else onReport(result.report, result.age);
  }

  const restart = () => void tick(++latest);
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) restart();
  });
  onViewChange(() => {
    // A search waits for the next tick, so that not every letter typed starts a build.
    if (asked !== statsUrl() && document.activeElement?.id !== 'search') restart();
  });
  restart();
}
