import { randomBytes } from 'node:crypto';

// A key shared for this run alone: real TLS, with no certificate to keep or to expire.
const psk = randomBytes(32);
const common = { ciphers: 'PSK-AES128-GCM-SHA256', maxVersion: 'TLSv1.2' };

export const serverTls = { ...common, pskCallback: () => psk };
export const clientTls = {
  ...common,
  pskCallback: () => ({ psk, identity: 'test' }),
  checkServerIdentity() {},
};
