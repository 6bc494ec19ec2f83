export const WINDOWS = {
  '1m': { name: 'last minute', seconds: 60 },
  '1h': { name: 'last hour', seconds: 3600 },
} as const;
