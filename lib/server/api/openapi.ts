import { z } from 'zod'
import { environment } from '@/lib/server/core/environment'
import { HTTP_STATUS } from '@/lib/server/core/failure'
import { REQUESTS_A_MINUTE } from '@/lib/server/tokens/authenticate'
import { ENDPOINTS } from './all-endpoints'
import { pathFieldsOf, type Endpoint } from './endpoint'
import { KEY_PATTERN } from './idempotency'
import { errorShape, shapes } from './shapes'

export const BASE_PATH = '/api/v1'

const OVERVIEW = `Make a token in Settings → Tokens. A plan or task starts with next, which says what to call now.
Drafts and gates run after the answer, unless wait holds it. A token can make ${REQUESTS_A_MINUTE} requests a minute, as the RateLimit headers tell.
This version may gain routes, fields and values, and loses none. Unknown fields of a request are refused.`

const KEY_PARAMETER = {
  name: 'Idempotency-Key',
  in: 'header',
  description: 'A repeat with the same key changes nothing, and answers with things as they are now.',
  schema: { type: 'string', pattern: KEY_PATTERN.source },
}

function componentUri(id: string): string {
  return `#/components/schemas/${id}`
}

function responseOf(description: string, shape: z.ZodType): object {
  const id = shapes.get(shape)?.id
  if (!id) throw new Error('A response shape must be named.')
  return { description, content: { 'application/json': { schema: { $ref: componentUri(id) } } } }
}

function operationOf(endpoint: Endpoint): object {
  const { name: operationId, method, description, scope, input, output, creates } = endpoint
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: 'input' })
  const inPath = pathFieldsOf(endpoint)
  const isParameter = (name: string): boolean => method === 'GET' || inPath.includes(name)
  const fields = Object.entries(properties)
  const parameters = fields
    .filter(([name]) => isParameter(name))
    .map(([name, schema]) => ({
      name,
      in: inPath.includes(name) ? 'path' : 'query',
      required: required.includes(name),
      schema,
    }))
  const body = {
    type: 'object',
    properties: Object.fromEntries(fields.filter(([name]) => !isParameter(name))),
    required: required.filter((name) => !isParameter(name)),
    additionalProperties: false,
  }
  return {
    operationId,
    description,
    security: [{ token: [scope] }],
    parameters: method === 'GET' ? parameters : [...parameters, KEY_PARAMETER],
    requestBody:
      method === 'GET'
        ? undefined
        : { required: body.required.length > 0, content: { 'application/json': { schema: body } } },
    responses: {
      [creates ? 201 : 200]: responseOf(creates ? 'Created' : 'Done', output),
      default: responseOf(`An error. Its code is one of: ${Object.keys(HTTP_STATUS).join(', ')}.`, errorShape),
    },
  }
}

export function openApiDocument(): object {
  const paths: Record<string, object> = {}
  for (const endpoint of ENDPOINTS) {
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: operationOf(endpoint) }
  }
  // As input, objects stay open, so that a generated client bears a field that is added later.
  const { schemas } = z.toJSONSchema(shapes, { io: 'input', uri: componentUri })
  return {
    openapi: '3.1.0',
    info: { title: 'Groundplan', version: '1', description: OVERVIEW },
    servers: [{ url: environment().publicUrl + BASE_PATH }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries(
        Object.entries(schemas).map(([id, schema]) => [id, { ...schema, $id: undefined, $schema: undefined }]),
      ),
    },
  }
}
