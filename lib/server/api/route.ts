import { z } from 'zod';
import { notFound, notSignedIn } from '../refusal';
import type { Services } from '../services';
import { services } from '../services/provider';
import type { Viewer } from '../viewer';
import { discardRest, jsonOf } from './bodies';
import { parseQuery, validate } from './parameters';
import { errorResponse, noContent } from './responses';

/** One method of one path: what validates its requests, and what OpenAPI says of it. */
export interface Operation {
  method: 'get' | 'post' | 'patch' | 'delete';
  path: string;
  summary: string;
  params?: z.ZodObject;
  query?: z.ZodObject;
  /** JSON, or the bytes of a file. */
  body?: z.ZodType | 'file';
  /** JSON that the route takes in place of a file, and checks itself. */
  jsonBody?: z.ZodType;
  /** The status and content of success. A string is a media type other than JSON. */
  answer: [status: number, ...content: (z.ZodType | string)[]];
  /** Needs no viewer. */
  open?: true;
}

type Parsed<Op, Part extends string> =
  Op extends Record<Part, infer Schema extends z.ZodType> ? z.output<Schema> : undefined;

interface Call<Op extends Operation> {
  request: Request;
  services: Services;
  viewer: Op extends { open: true } ? undefined : Viewer;
  params: Parsed<Op, 'params'>;
  query: Parsed<Op, 'query'>;
  body: Parsed<Op, 'body'>;
}

/**
 * Work fails in many ways when its dataset is deleted under it: a row or a copy of the file is gone. So after any
 * such failure the route's subject is looked for again, and if it has gone, that is the cause.
 */
async function causeOf(
  error: unknown,
  { path }: Operation,
  viewer?: Viewer,
  params?: { id?: unknown },
): Promise<unknown> {
  if (!viewer || typeof params?.id !== 'string' || (error as Error)?.name === 'Refusal') return error;
  return services()
    .assertExists(viewer, path.split('/')[2], params.id)
    .then(
      () => error,
      (refusal) => (refusal.name === 'Refusal' ? refusal : error),
    );
}

/** Makes a Next route handler that identifies the viewer, validates the request and gives errors their one shape. */
export function route<const Op extends Operation>(
  operation: Op,
  handle: (call: Call<Op>) => Promise<Response>,
) {
  return async (request: Request, context: { params: Promise<unknown> }): Promise<Response> => {
    const { params, query, body, open } = operation;
    try {
      const call = {
        request,
        services: services(),
        viewer: open ? undefined : ((await services().identify(request.headers)) ?? notSignedIn()),
        params: params && (params.safeParse(await context.params).data ?? notFound('item')),
        query: query && parseQuery(query, new URL(request.url).searchParams),
        body: body instanceof z.ZodType ? validate(body, await jsonOf(request)) : undefined,
      };
      return await handle(call as Call<Op>).catch(async (error) => {
        throw await causeOf(error, operation, call.viewer, call.params);
      });
    } catch (error) {
      // Nobody is left to tell.
      if (request.signal.aborted) return noContent();
      await discardRest(request);
      return errorResponse(error);
    }
  };
}
