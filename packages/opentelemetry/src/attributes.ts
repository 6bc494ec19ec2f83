// A point's labels, under the names of OpenTelemetry's HTTP conventions.
import type { DataPoint } from '@opentelemetry/sdk-metrics';
import { isError } from '@tallyring/core/internal';
import { type Labels, UNMATCHED_ROUTE, withFixedLabels } from '@tallyring/core/internal/export';

type Attributes = DataPoint<unknown>['attributes'];

const METHOD = 'http.request.method';
const ROUTE = 'http.route';
const STATUS = 'http.response.status_code';
const ERROR_TYPE = 'error.type';

export const CONVENTIONAL_ATTRIBUTES = [METHOD, ROUTE, STATUS, ERROR_TYPE];

export interface FixedAttributes {
  readonly labels: Labels;
  /** The same values as the user gave them, since an attribute may be a number or a boolean. */
  readonly typed: Attributes;
}

/** What a request did not have is left out, as the conventions ask: a route, or a label's value. */
export function attributesOf(labels: Labels, fixed: FixedAttributes): Attributes {
  const attributes: Attributes = {};
  for (const [name, value] of Object.entries(withFixedLabels(labels, fixed.labels))) {
    if (value === '') continue;
    // A fixed label may have given its name up to the point's own.
    if (fixed.labels[name] === value) {
      attributes[name] = fixed.typed[name];
    } else if (name === 'method') {
      attributes[METHOD] = value;
    } else if (name === 'route') {
      if (value !== UNMATCHED_ROUTE) attributes[ROUTE] = value;
    } else if (name === 'status_code') {
      attributes[STATUS] = Number(value);
      if (isError(Number(value))) attributes[ERROR_TYPE] = value;
    } else {
      attributes[name] = value;
    }
  }
  return attributes;
}
