// The check fails if it stops refusing one of these, since the comment beside it is then unused.

Response.json({}); // eslint-disable-line baseline/use-baseline
new URL(location).searchParams.size; // eslint-disable-line baseline/use-baseline
Object.groupBy([], String); // eslint-disable-line baseline/use-baseline
