import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Store } from 'oxigraph';

/**
 * Oxigraph behind a loopback server. It silently keeps to `rowCap` rows, and labels blank nodes afresh in each
 * response. A test may set `intercept`, which returns true if it has dealt with a request.
 */
export async function startOxigraph(data, { rowCap = Infinity, format = 'text/turtle' } = {}) {
  const store = new Store();
  store.load(data, { format });

  function results(query) {
    const json = JSON.parse(store.query(query, { results_format: 'json' }));
    if (!json.results) return json;
    json.results.bindings = json.results.bindings.slice(0, rowCap);
    const labels = new Map();
    for (const term of json.results.bindings.flatMap(Object.values)) {
      if (term.type !== 'bnode') continue;
      if (!labels.has(term.value)) labels.set(term.value, `b${labels.size}`);
      term.value = labels.get(term.value);
    }
    return json;
  }

  const server = createServer(async (request, response) => {
    const query = new URLSearchParams(await text(request)).get('query');
    const send = (json) =>
      response.setHeader('content-type', 'application/sparql-results+json').end(JSON.stringify(json));
    endpoint.requests.push({ query, headers: request.headers });
    if (await endpoint.intercept?.({ request, response, query, send })) return;
    try {
      send(results(query));
    } catch (error) {
      response.writeHead(400).end(error.message);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const endpoint = {
    url: `http://127.0.0.1:${server.address().port}/sparql`,
    store,
    results,
    requests: [],
    intercept: undefined,
    update: async (update) => store.update(update),
    async stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return endpoint;
}
