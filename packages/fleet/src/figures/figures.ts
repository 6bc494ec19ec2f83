import type { Row } from '../format/schema.ts';
import { eachPaced } from '../pacing.ts';
import { Totals } from './totals.ts';
import { Windows } from './windows.ts';

/** The sum of any rows, in any order: a member's changes, the archive, or the whole fleet. */
export class Figures {
  readonly totals = new Totals();
  readonly windows = new Windows();

  add(rows: Iterable<Row>): Promise<void> {
    return eachPaced(rows, (row) => {
      this.totals.add(row);
      this.windows.add(row);
    });
  }

  *rows(): Generator<Row> {
    yield* this.totals.rows();
    yield* this.windows.rows();
  }
}
