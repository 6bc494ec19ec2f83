import { type RunScript, script } from './client.ts';

/**
 * Lua: `eviction()` gives the server's policy if it may evict keys that have no expiry, and whether
 * it has evicted any key. It gives `false` too where `INFO` is not allowed.
 */
export const EVICTION = `
local function info(section, field)
  local text = redis.pcall('INFO', section)
  return type(text) == 'string' and string.match(text, '\\n' .. field .. ':(%S+)') or ''
end
local function eviction()
  local policy = info('memory', 'maxmemory_policy')
  if not string.find(policy, '^allkeys') or info('memory', 'maxmemory') == '0' then return false end
  return policy, info('stats', 'evicted_keys') ~= '0'
end`;

const POLICY = script(`${EVICTION}
return { (eviction()) }`);

export const POLICY_NEEDED = 'maxmemory-policy must be noeviction or a volatile one';

/** Gives a function that, in the background and only once, reports if Redis may evict `key`. */
export function evictionCheck(
  run: RunScript,
  key: string,
  report: (error: Error) => void,
): () => void {
  let isChecked = false;
  return () => {
    if (isChecked) return;
    isChecked = true;
    run(POLICY, [key], [], { sendsSource: true }).then(
      ([policy]) => {
        if (policy) report(new Error(`Redis may evict ${key} under ${policy}: ${POLICY_NEEDED}`));
      },
      () => {
        isChecked = false;
      },
    );
  };
}
