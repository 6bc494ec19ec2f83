import { checkFunction, checkOptions } from '../check.ts';

/** `false` is what `condition && value` gives. */
type Nothing = false | null | undefined;

/** Each function is given the framework's own request or context, and must not be async. */
export interface RequestOptions<Request> {
  /** Runs on arrival. A request for which it is truthy is not counted. */
  ignore?: ((request: Request) => unknown) | undefined;
  /** Runs on completion and names the route. Return nothing to keep the framework's own. */
  route?: ((request: Request) => string | Nothing) | undefined;
  /** Runs on completion, after authentication, and names the client for `top`. */
  key?: ((request: Request) => string | number | readonly string[] | Nothing) | undefined;
}

const NAMES = ['ignore', 'route', 'key'] as const;

export function checkRequestOptions<Request>(options: RequestOptions<Request>): void {
  checkOptions('options', options, NAMES);
  for (const name of NAMES) {
    if (options[name] !== undefined) checkFunction(name, options[name]);
  }
}
