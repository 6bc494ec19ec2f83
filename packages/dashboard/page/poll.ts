import type { DashboardStats, ReportWindow } from '../src/report.ts';

const PERIOD = 1000;
const TIMEOUT = 5000;

export interface Failure {
  title: string;
  advice: string;
  /** Asking again would only bring up the browser's password prompt each second. */
  final?: boolean;
}

const RETRYING = 'Trying again each second.';
const LOST: Failure = { title: 'Lost the server', advice: RETRYING };
const SIGNED_OUT: Failure = { title: 'Signed out', advice: 'Reload the page to sign in again.' };

function failureOf({ status, type }: Response): Failure {
  if (status === 401) return { ...SIGNED_OUT, final: true };
  if (status === 403 || type === 'opaqueredirect') return SIGNED_OUT;
  const advice =
    status >= 500 ? RETRYING : 'The dashboard’s handler must get every path under this one.';
  return { title: 'No data', advice: `stats.json answered with status ${status}. ${advice}` };
}

/** From the address bar, which alone knows the prefix that a proxy may have stripped. */
export function statsUrl(window: ReportWindow): string {
  const query = new URLSearchParams(location.search);
  query.delete('window');
  if (window !== '1m') query.set('window', window);
  const url = new URL(location.origin);
  url.pathname = `${location.pathname.replace(/\/$/, '')}/stats.json`;
  url.search = String(query);
  return url.href;
}

async function load(window: ReportWindow): Promise<DashboardStats | Failure> {
  try {
    const response = await fetch(statsUrl(window), {
      // Lets the server give all open pages the same answer.
      headers: { 'cache-control': 'max-age=1' },
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    return response.ok && isJson ? await response.json() : failureOf(response);
  } catch {
    return LOST;
  }
}

/** Loads the figures each second while the page is visible. Gives the function that sets the window. */
export function poll(
  onStats: (stats: DashboardStats) => void,
  onFailure: (failure: Failure) => void,
): (window: ReportWindow) => void {
  let window: ReportWindow = '1m';
  let latest = 0;

  async function tick(turn: number): Promise<void> {
    if (turn !== latest) return;
    const started = performance.now();
    const result = await load(window);
    if (turn !== latest) return;
    const failed = 'advice' in result;
    if (!document.hidden && !(failed && result.final)) {
      setTimeout(tick, started + PERIOD - performance.now(), turn);
    }
    if (failed) onFailure(result);
    else onStats(result);
  }

  const restart = () => void tick(++latest);
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) restart();
  });
  restart();
  return (chosen) => {
    window = chosen;
    restart();
  };
}
