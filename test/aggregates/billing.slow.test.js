import { billingSuite } from './billing.js';
import { cluster, standalone } from './deployments.js';

billingSuite('Redis', 'redis-server', standalone);
billingSuite('Valkey', 'valkey-server', standalone);
billingSuite('Redis Cluster', 'redis-server', cluster);
