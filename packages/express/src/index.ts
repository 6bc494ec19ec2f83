export { countRequests } from './count-requests.ts';
export { limitRequests } from './limit-requests.ts';
export { shedLoad } from './shed-load.ts';
