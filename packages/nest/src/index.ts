export { countRequests } from './count-requests.ts';
export { limitGuard } from './limit-guard.ts';
