import { once } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';
import { type Report, restartWatcher } from '@tallyring/dashboard/internal';
import { causeOf } from './errors.ts';
import { drawReport } from './screen/screen.ts';
import type { Target } from './targets/target.ts';

const REFRESH_MS = 1000;
/** An answer that is later than this gets a notice, long before the read times out. */
const LATE_MS = 2000;
/** What the keys 1 to 5 choose. */
const WINDOWS = ['1m', '5m', '15m', '1h', '24h'];
const KEYS = `q quit   window: ${WINDOWS.map((window, at) => `${at + 1} ${window}`).join('  ')}`;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Switches to the alternate screen and hides the cursor. */
const ENTER = '\x1b[?1049h\x1b[?25l';
const LEAVE = '\x1b[?25h\x1b[?1049l';
const HOME = '\x1b[H';
const ERASE_LINE = '\x1b[2K';

interface Terminal {
  input: NodeJS.ReadStream;
  output: NodeJS.WriteStream;
  colour: boolean;
  size(): { columns: number; rows: number };
}

/** Redraws until the user quits. While reads fail, the last figures stay, under a notice. */
export async function showLive(target: Target, first: Report, terminal: Terminal): Promise<void> {
  const { input, output, colour, size } = terminal;
  const quit = new AbortController();
  const restartIn = restartWatcher();
  let report = first;
  let restartedAt = restartIn(first);
  let failure: string | undefined;
  let { window } = first;
  let timer = setTimeout(refresh, REFRESH_MS);
  let reading = false;

  function draw(): void {
    if (quit.signal.aborted) return;
    const footer = input.isTTY ? KEYS : undefined;
    const lines = drawReport(report, {
      label: target.label,
      colour,
      ...size(),
      failure,
      restartedAt,
      footer,
    });
    const rows = Array.from({ length: size().rows }, (_, at) => ERASE_LINE + (lines[at] ?? ''));
    output.write(HOME + rows.join('\n'));
  }

  function fail(cause: string): void {
    failure = cause;
    draw();
  }

  async function refresh(): Promise<void> {
    if (reading) return;
    reading = true;
    clearTimeout(timer);
    const asked = window;
    const late = setTimeout(() => fail(failure ?? 'waiting for an answer'), LATE_MS);
    try {
      report = await target.read(asked, { recent: true });
      restartedAt = restartIn(report);
      failure = undefined;
      draw();
    } catch (error) {
      fail(causeOf(error));
    }
    clearTimeout(late);
    reading = false;
    if (!quit.signal.aborted) timer = setTimeout(refresh, asked === window ? REFRESH_MS : 0);
  }

  function onKey(_: unknown, { name, ctrl }: Key): void {
    if (name === 'q' || name === 'escape' || (ctrl && (name === 'c' || name === 'd'))) quit.abort();
    const chosen = WINDOWS[Number(name) - 1];
    if (!chosen) return;
    window = chosen;
    void refresh();
  }

  // On exit, so that a crash gives the screen back too. Node itself resets the raw mode.
  process.once('exit', () => output.write(LEAVE));
  for (const signal of SIGNALS) process.once(signal, () => quit.abort());
  if (input.isTTY) {
    emitKeypressEvents(input);
    input.setRawMode(true).on('keypress', onKey);
  }
  output.on('resize', draw).write(ENTER);
  draw();
  await once(quit.signal, 'abort');
}
