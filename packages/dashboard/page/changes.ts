import type { Change } from '@tallyring/changes';
import {
  countRelated,
  formatCalm,
  formatChangeFigures,
  formatChangeTimes,
  formatLabels,
  formatSubject,
  type Incident,
  incidentsOf,
} from '@tallyring/changes/internal/words';
import { formatSpan, plural } from '@tallyring/core/internal/format';
import type { Report } from '../src/report-types.ts';
import { LABEL_PREFIX } from '../src/view-parameters.ts';
import { append, byId, keyedChildren, type Show, setNote, setText } from './dom.ts';
import { linkToView } from './view.ts';

const SHOWN_AT_FIRST = 5;
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** One subject's changes at one time, the most serious first. */
interface Row {
  key: string;
  changes: Incident;
  now: number;
  /** Where the window begins. */
  from: number;
}

function rowsOf(changes: readonly Change[], now: number, from: number): Row[] {
  const seen = new Map<string, number>();
  return incidentsOf(changes).map((incident) => {
    // Not by its start, which becomes coarser with age: the row may have the focus.
    const [{ kind, method, route, labels }] = incident;
    const name = JSON.stringify([route === null && kind, method, route, labels]);
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return { key: `${seen.get(name)} ${name}`, changes: incident, now, from };
  });
}

function windowFor(age: number): string {
  const minutes = [5, 15, 60].find((length) => age < (length - 2) * MINUTE);
  if (minutes === undefined && age >= 60 * MINUTE) return '24h';
  return minutes === undefined || minutes === 60 ? '1h' : `${minutes}m`;
}

/** It opens the subject, in a window that holds the change's start. */
function buildSubjectLink(parent: HTMLElement) {
  const link = append(parent, 'a', 'route');
  const methodText = append(link, 'span', 'method');
  link.append(' ');
  const nameText = append(link, 'span', 'name');
  return (change: Change, window: string | undefined) => {
    const { method, route, labels = {} } = change;
    const values = formatLabels(change);
    setNote(methodText, method ?? '');
    setText(
      nameText,
      route === null ? formatSubject(change) : route + (values && ` for ${values}`),
    );
    linkToView(link, {
      ...(route !== null && { method, route }),
      ...Object.fromEntries(
        Object.entries(labels).map(([name, value]) => [LABEL_PREFIX + name, value]),
      ),
      ...(window && { window }),
      search: null,
    });
  };
}

function buildLine(line: HTMLElement): Show<Row> {
  line.classList.add('change');
  const showKinds = keyedChildren<Change>(
    append(line, 'span', 'kinds'),
    'span',
    ({ kind }) => kind,
    (mark) =>
      ({ kind, end }) => {
        setText(mark, kind);
        mark.className = `kind ${end === null ? 'lasting' : 'ended'}`;
      },
  );
  const showSubject = buildSubjectLink(line);
  const showFigures = keyedChildren<Change>(
    append(line, 'span', 'change-figures'),
    'strong',
    ({ kind }) => kind,
    (figures) => (change) => setText(figures, formatChangeFigures(change)),
  );
  const when = append(line, 'span', 'when');
  const times = append(when, 'span');
  const age = append(when, 'small');
  return ({ changes, now, from }) => {
    const start = Math.min(...changes.map((change) => change.start));
    const last = Math.max(...changes.map((change) => change.end ?? Infinity));
    const end = last === Infinity ? null : last;
    showKinds(changes);
    showSubject(changes[0], start < from ? windowFor(now - start) : undefined);
    showFigures(changes);
    setText(times, formatChangeTimes({ start, end }, now));
    setText(
      age,
      end === null ? ` for ${formatSpan(now - start)}` : ` ended ${formatSpan(now - end)} ago`,
    );
  };
}

function buildRow(row: HTMLElement): Show<Row> {
  const showLine = buildLine(append(row, 'div'));
  const details = append(row, 'details');
  const summary = append(details, 'summary');
  const showRelated = keyedChildren<Row>(
    append(details, 'div'),
    'div',
    ({ key }) => key,
    buildLine,
  );
  const rest = append(details, 'p', 'note');
  return (shown) => {
    showLine(shown);
    const whole = shown.changes.find(({ related }) => related);
    const { related = [], relatedCount = 0 } = whole ?? {};
    details.hidden = !whole;
    setText(summary, whole ? countRelated(whole) : '');
    showRelated(rowsOf(related, shown.now, shown.from));
    setNote(
      rest,
      relatedCount > related.length ? `And ${relatedCount - related.length} more.` : '',
    );
  };
}

const showRows = keyedChildren<Row>(byId('change-rows'), 'li', (row) => row.key, buildRow);
const more = byId('more-changes');
let rows: Row[] = [];

function showList(): void {
  const expanded = more.ariaExpanded === 'true';
  showRows(expanded ? rows : rows.slice(0, SHOWN_AT_FIRST));
  more.hidden = rows.length <= SHOWN_AT_FIRST;
  setText(
    more,
    expanded ? 'Show fewer' : `Show ${plural(rows.length - SHOWN_AT_FIRST, 'more change')}`,
  );
}

more.addEventListener('click', () => {
  more.ariaExpanded = String(more.ariaExpanded !== 'true');
  showList();
});

export function showChanges(report: Report): void {
  const { changes, earlierChanges, time, startTime, timeline, stepMs, health } = report;
  rows = rowsOf([...changes, ...earlierChanges], time, timeline[0]?.start ?? time);
  showList();
  const [counted, searched] = [time - startTime, Math.max(HOUR, stepMs * timeline.length)];
  const reach = searched > HOUR ? `last ${timeline.length} h` : 'last hour';
  setText(
    byId('changes-span'),
    counted < searched - MINUTE ? `only ${formatSpan(counted)} of history` : reach,
  );
  byId('changes').classList.toggle(
    'alarmed',
    changes.some(({ end }) => end === null),
  );
  const note = health.outdated
    ? 'Not known while the fleet’s figures are outdated.'
    : formatCalm(counted, searched);
  setNote(byId('changes-note'), rows.length === 0 ? note : '');
}
