import express from 'express';
import { buildSchema, getOperationAST } from 'graphql';
import { createHandler } from 'graphql-http/lib/use/express';
import { createTally } from 'tallyring';
import { countRequests } from 'tallyring/express';
import { metricsHandler } from 'tallyring/prometheus';

// Clients choose the names of operations. Past `maxLabelValues`, the light ones are `(other)`.
const tally = createTally({ labels: ['operation'] });
const app = express();

app.get('/metrics', metricsHandler(tally));
app.get('/', (_req, res) => res.json(tally.breakdown('5m', 'operation')));
app.use(
  countRequests(tally, {
    labels: (req) => ({ operation: req.graphql?.operation }),
    // GraphQL sends a resolver's failure with a 200.
    status: (req) => req.graphql?.failed && 500,
  }),
);

app.use(
  '/graphql',
  createHandler({
    schema: buildSchema('type Query { book(id: ID!): String, stock: Int }'),
    rootValue: {
      book: ({ id }) => `Book ${id}`,
      stock: () => Promise.reject(new Error('The warehouse is not answering')),
    },
    onOperation({ raw }, { document, operationName }, result) {
      const operation = getOperationAST(document, operationName)?.name?.value;
      raw.graphql = { operation, failed: result.errors !== undefined };
    },
  }),
);

const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1', (error) => {
  if (error) throw error;
  const url = `http://127.0.0.1:${server.address().port}`;
  console.log(`${url}  (try /graphql?query=query+Stock{stock}, then / and /metrics)`);
});
