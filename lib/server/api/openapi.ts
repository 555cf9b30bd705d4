import { STATUS_CODES } from 'node:http';
import type { z } from 'zod';
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from 'zod-openapi';
import { ENGINE_VERSION } from '@/lib/analysis/version';
import { operations } from './operations';
import type { Operation } from './route';
import { error } from './schemas';

function contentOf(kinds: (z.ZodType | string)[]) {
  return Object.fromEntries(
    kinds.map((kind) =>
      typeof kind === 'string'
        ? [kind, { schema: { type: 'string' as const } }]
        : ['application/json', { schema: kind }],
    ),
  );
}

function describe(
  operationId: string,
  { summary, params, query, body, jsonBody, answer, open }: Operation,
): ZodOpenApiOperationObject {
  const [status, ...kinds] = answer;
  return {
    operationId,
    summary,
    security: open && [],
    requestParams: { ...(params && { path: params }), ...(query && { query }) },
    requestBody: body && {
      required: true,
      content:
        body === 'file'
          ? {
              'application/octet-stream': { schema: { type: 'string', format: 'binary' } },
              ...(jsonBody && contentOf([jsonBody])),
            }
          : contentOf([body]),
    },
    responses: {
      [status]: {
        description: STATUS_CODES[status],
        content: kinds.length > 0 ? contentOf(kinds) : undefined,
      },
      default: { description: 'An error, with a message that names the cause.', content: contentOf([error]) },
    },
  };
}

export function openApiDocument() {
  const paths: ZodOpenApiPathsObject = {};
  for (const [operationId, operation] of Object.entries<Operation>(operations)) {
    paths[operation.path] = {
      ...paths[operation.path],
      [operation.method]: describe(operationId, operation),
    };
  }
  return createDocument(
    {
      openapi: '3.1.0',
      info: { title: 'WhichFit', version: ENGINE_VERSION, license: { name: 'MIT' } },
      paths,
      // The empty choice is for a server without accounts.
      security: [{ token: [] }, {}],
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
    {
      // Answers hold more than their schemas list.
      override: ({ jsonSchema, io }) => {
        if (io === 'output' && jsonSchema.additionalProperties === false)
          delete jsonSchema.additionalProperties;
      },
    },
  );
}
