/**
 * Where a wrapper that is about to be put on `target` finds the method that it wraps. An inherited one is
 * looked up at each call, because `domain` and tracers replace it later.
 */
export function holderOf<Target extends object, Name extends keyof Target>(
  target: Target,
  name: Name,
): Required<Pick<Target, Name>> {
  if (!Object.hasOwn(target, name)) return Object.getPrototypeOf(target);
  return { [name]: target[name] } as Required<Pick<Target, Name>>;
}
