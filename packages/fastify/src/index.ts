export { countRequests } from './count-requests.ts';
export { limitRequests } from './limit-requests.ts';
export { mountHandler } from './mount-handler.ts';
export { shedLoad } from './shed-load.ts';
