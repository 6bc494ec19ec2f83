import type { TopKeys } from '@tallyring/core';
import { formatCount, formatSpan } from '@tallyring/core/internal/format';
import type { Report } from '../src/report-types.ts';
import { append, byId, setNote, setText } from './dom.ts';
import { type Column, createTable, figureColumn } from './table.ts';

type Client = TopKeys['keys'][number];

const CONFIRMATION_MS = 1500;

/** The key itself, not the page's spelling of it. */
async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page on plain HTTP has no `clipboard`.
    function fill(event: ClipboardEvent): void {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    }
    document.addEventListener('copy', fill);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return copied;
  }
}

const clientColumn: Column<Client> = {
  heading: 'Client',
  name: ({ key }) => key,
  build(cell) {
    let text = '';
    const line = append(cell, 'div', 'line');
    const names = append(line, 'div');
    const key = append(names, 'div', 'name');
    const route = append(names, 'small', 'detail');
    const copy = Object.assign(append(line, 'button', 'copy'), { type: 'button', title: 'Copy' });
    copy.addEventListener('click', async () => {
      const copied = await copyText(text);
      byId('announcement').textContent = copied ? `Copied ${key.textContent}` : 'Could not copy';
      copy.classList.toggle('done', copied);
      setTimeout(() => copy.classList.remove('done'), CONFIRMATION_MS);
    });
    return (client) => {
      text = client.key;
      setText(key, client.key);
      setText(route, client.route ?? '');
      copy.ariaLabel = `Copy ${key.textContent}`;
    };
  },
};

function classColumn(
  heading: string,
  className: string,
  figure: (client: Client) => number,
): Column<Client> {
  return {
    heading,
    figure,
    build: (cell) => (client) => {
      setText(cell, formatCount(figure(client)));
      cell.className = figure(client) > 0 ? className : 'quiet';
    },
  };
}

const countOf = (count: number, { error }: Client) =>
  `${error > 0 ? `${formatCount(count - error)} to ` : ''}${formatCount(count)}`;

const table = createTable<Client>(
  byId('clients'),
  [
    clientColumn,
    figureColumn('Requests', ({ count }: Client) => count, countOf),
    { ...classColumn('429', 'warn', ({ refused }) => refused), title: 'Refused by a limiter' },
    {
      ...classColumn('4xx', 'warn', ({ statuses, refused }) => statuses['4xx'] - refused),
      title: 'Without 429',
    },
    classColumn('5xx', 'bad', ({ statuses }) => statuses['5xx']),
  ],
  (client) => client.key,
);

export function showClients({ top, timeline, time }: Report): void {
  const span = `last ${formatSpan(top.spanMs)}`;
  const hadRequests = timeline.some(({ start, count }) => count > 0 && start > time - top.spanMs);
  const isEmpty = top.keys.length === 0;
  table.show(top.keys);
  setText(byId('clients-span'), span);
  setNote(byId('clients-note'), isEmpty && !hadRequests ? `No clients in the ${span}.` : '');
  byId('clients-advice').hidden = !(isEmpty && hadRequests);
}
