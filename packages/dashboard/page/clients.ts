import type { TopKeys } from '@tallyring/core';
import { append, byId, keyedRows, setShare, setText } from './dom.ts';
import { formatCount, formatSpan } from './format.ts';

const SHOWN = 10;

type Client = TopKeys['keys'][number] & { share: number };

function buildRow(row: HTMLElement) {
  const key = append(row, 'td', 'name client');
  const cell = append(row, 'td');
  const error = append(cell, 'small');
  const count = append(cell, 'span');
  return (client: Client) => {
    setText(key, client.key);
    setText(count, formatCount(client.count));
    setText(error, client.error > 0 ? `${formatCount(client.count - client.error)} to ` : '');
    setShare(key, client.share);
  };
}

const showRows = keyedRows<Client>(byId('client-rows'), (client) => client.key, buildRow);

export function showClients({ keys, spanMs }: TopKeys): void {
  const heaviest = keys[0]?.count ?? 1;
  showRows(keys.slice(0, SHOWN).map((client) => ({ ...client, share: client.count / heaviest })));
  setText(byId('clients-span'), keys.length > 0 ? `last ${formatSpan(spanMs)}` : '');
  byId('clients').hidden = keys.length === 0;
  byId('clients-note').hidden = keys.length > 0;
}
