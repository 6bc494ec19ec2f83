import { inspect } from 'node:util';

/** The one message for a bad option or argument: the option, what is allowed and the value given. */
export function mustBe(name: string, allowed: string, value: unknown): string {
  const shown = inspect(value, {
    depth: 0,
    maxStringLength: 80,
    maxArrayLength: 8,
    breakLength: Infinity,
  });
  return `${name} must be ${allowed}; got ${shown}`;
}

/** Refuses anything but an object of known options, so that a misspelt one is not ignored. */
export function checkOptions(name: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new TypeError(mustBe(name, 'an object', options));
  }
  for (const option of Object.keys(options)) {
    if (!known.includes(option)) {
      throw new TypeError(mustBe(`each of ${name}`, `one of ${known.join(', ')}`, option));
    }
  }
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== 'function') throw new TypeError(mustBe(name, 'a function', value));
}

export function checkName(name: string, value: unknown): string {
  if (typeof value === 'string' && value.trim() !== '') return value;
  throw new TypeError(mustBe(name, 'a string that is not blank', value));
}

export function checkChoice<Choice>(name: string, value: unknown, choices: Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  const shown = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : choice));
  throw new TypeError(mustBe(name, `${shown.slice(0, -1).join(', ')} or ${shown.at(-1)}`, value));
}
