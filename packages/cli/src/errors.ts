import { TimeoutError, withTimeout } from '@tallyring/core/internal';

/** The command was typed wrongly. */
export class UsageError extends Error {}

/** Longer than a dashboard waits for its source, so that its own explanation arrives first. */
export const TIMEOUT_MS = 6000;

const NETWORK_FAULTS: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was reset',
  UND_ERR_SOCKET: 'the connection was closed',
  ENOTFOUND: 'the host name is not known',
  ERR_SSL_WRONG_VERSION_NUMBER: 'that port does not speak TLS',
  ERR_SSL_PACKET_LENGTH_TOO_LONG: 'that port does not speak TLS',
  HPE_INVALID_CONSTANT: 'that port does not speak HTTP',
};

/** What went wrong, in words. `fetch` and `net` both wrap the error that tells. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof TimeoutError) return `no answer in ${TIMEOUT_MS / 1000} s`;
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (error instanceof TypeError && error.cause) return causeOf(error.cause);
  return NETWORK_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? error.message;
}

export const inTime = <Result>(work: Promise<Result>) => withTimeout(TIMEOUT_MS, () => work);
