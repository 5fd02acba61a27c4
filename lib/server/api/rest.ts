import { refuse } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/core/database/client'
import type { Bearer } from '@/lib/server/tokens/authenticate'
import { ENDPOINTS } from './all-endpoints'
import type { Endpoint } from './endpoint'
import { idempotencyKeyFor } from './idempotency'
import { BASE_PATH, openApiDocument } from './openapi'
import { bodyOf, queryOf } from './read-request'
import { errorResponse, withToken } from './with-token'

const DOCUMENT_PATH = `${BASE_PATH}/openapi.json`

const ROUTES = ENDPOINTS.map((endpoint) => ({
  endpoint,
  pattern: new RegExp(`^${BASE_PATH}${endpoint.path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
}))

function decoded(parts: Record<string, string> = {}): Record<string, string> {
  try {
    return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, decodeURIComponent(part)]))
  } catch {
    refuse('invalid', 'The address has a broken percent sign.')
  }
}

async function run(
  db: Database,
  bearer: Bearer,
  request: Request,
  endpoint: Endpoint,
  inPath: object,
): Promise<Response> {
  const isWrite = endpoint.method !== 'GET'
  const input: Record<string, unknown> = {
    ...queryOf(new URL(request.url)),
    ...(isWrite && (await bodyOf(request))),
    ...inPath,
  }
  // Parsing puts the fields in one order. A request that it refuses must not use its key up.
  const parsed = isWrite ? endpoint.input.safeParse(input).data : undefined
  const key = parsed ? request.headers.get('idempotency-key') : null
  // A retry may wait for longer, and is still the same request.
  const idempotencyKey = await idempotencyKeyFor(db, bearer.caller.tokenId, key, [
    endpoint.name,
    { ...parsed, wait: undefined },
  ])
  const body = await endpoint.answer({ ...bearer, db, idempotencyKey, defaultWait: 0, signal: request.signal }, input)
  return Response.json(body, { status: endpoint.creates ? 201 : 200 })
}

export async function answerRest(db: Database, request: Request): Promise<Response> {
  const { pathname } = new URL(request.url)
  const method = request.method === 'HEAD' ? 'GET' : request.method
  if (pathname === DOCUMENT_PATH && method === 'GET') return Response.json(openApiDocument())
  const here = ROUTES.filter(({ pattern }) => pattern.test(pathname))
  if (here.length === 0) {
    return errorResponse({ code: 'not_found', message: `There is no such route. ${DOCUMENT_PATH} lists them all.` })
  }
  const route = here.find(({ endpoint }) => endpoint.method === method)
  if (!route) {
    const allowed = here.map(({ endpoint }) => endpoint.method).join(', ')
    return errorResponse({ code: 'invalid', message: `This route takes only ${allowed}.` }, 405, { Allow: allowed })
  }
  return withToken(db, request, async (bearer) =>
    run(db, bearer, request, route.endpoint, decoded(route.pattern.exec(pathname)?.groups)),
  )
}
