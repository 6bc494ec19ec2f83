// Devices post cumulative energy readings. Their deltas feed ten-second windows for each device,
// and Prometheus scrapes the latest completed window beside the server's own request metrics.
import express from 'express';
import { Gauge, Registry } from 'prom-client';
import { createTally } from 'tallyring';
import {
  createDelta,
  createMeter,
  createRunningMean,
  createWindowStore,
} from 'tallyring/aggregates';
import { countRequests } from 'tallyring/express';
import { registerTally } from 'tallyring/prometheus';

// Each device is a Prometheus series, so keep their number well below the default cap.
const maxKeys = 5000;

const tally = createTally();
const delta = createDelta(
  {
    inputValueKey: 'wattHours',
    outputValueKey: 'used',
    round: 3,
    tellFailureIfDeltaIsNegative: true,
  },
  // What a device used before this process started belongs in none of its windows.
  { firstReading: 'baseline', maxKeys },
);
const energy = createWindowStore().create({
  name: 'energy',
  size: '10s',
  expiration: '1h',
  maxKeys,
});
const lastMinute = createMeter({ window: '1m', maxKeys });
const perReading = createRunningMean({ maxKeys });

const registry = new Registry();
registerTally(tally, registry);
new Gauge({
  name: 'device_energy_watt_hours',
  help: 'Energy used in the latest completed ten-second window',
  labelNames: ['device'],
  registers: [registry],
  collect() {
    this.reset();
    for (const { key, sum } of energy.read({ last: 1, empty: 0 })) this.set({ device: key }, sum);
  },
});

const app = express();
app.get('/metrics', async (_req, res) => {
  res.set('Content-Type', registry.contentType).end(await registry.metrics());
});
app.use(countRequests(tally));

app.post('/devices/:id/readings', express.json(), async (req, res) => {
  const device = req.params.id;
  const ts = req.body?.ts ?? Date.now();
  const { outcome, data, error } = await delta.process({ originator: device, data: req.body, ts });
  if (outcome !== 'success')
    return res.status(422).json({ error: error ?? 'wattHours is missing' });

  lastMinute.add(data.used, device);
  perReading.add(data.used, device);
  const windows = energy.write({ ts, key: device, value: data.used });
  res.json({ used: data.used, window: windows?.first ?? null });
});

app.get('/devices/:id', (req, res) => {
  const key = req.params.id;
  res.json({
    lastMinute: lastMinute.read(key),
    perReading: perReading.read(key),
    windows: energy.read({ key, last: 6, empty: 0 }),
  });
});

const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1', (error) => {
  if (error) throw error;
  const url = `http://127.0.0.1:${server.address().port}`;
  console.log(`Listening on ${url}. Post a few rising readings, then look:
  curl ${url}/devices/boiler/readings -H 'content-type: application/json' -d '{"wattHours":1450}'
  curl ${url}/devices/boiler
  curl ${url}/metrics`);
});
