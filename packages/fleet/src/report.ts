import { MINUTE } from '@tallyring/core/internal';

/** An outage fails every interval, and one warning a minute says as much. */
function throttledWarning(): (error: Error) => void {
  const warned = new Set<string>();
  return ({ message, cause }: Error) => {
    const kind = (cause as NodeJS.ErrnoException | undefined)?.code ?? message;
    if (warned.has(kind)) return;
    warned.add(kind);
    setTimeout(() => warned.delete(kind), MINUTE).unref();
    process.emitWarning(message, 'TallyringWarning');
  };
}

/** Passes errors to `onError`, which may throw or reject without harm. */
export function reporter(onError: (error: Error) => unknown = throttledWarning()) {
  return (error: unknown): void => {
    new Promise((resolve) => resolve(onError(error as Error))).catch(() => {});
  };
}
