import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import type { ProviderKind } from '@/lib/engine/llm/request'

export const MODEL_KEY = 'only-the-admin-knows'
export const MODEL = 'test-model'

/** What the model says, an HTTP status, a body that is no part of the protocol, or nothing ever. */
export type Reply =
  | { says: string | object; cutOff?: boolean; declines?: boolean }
  | number
  | { raw: string; status?: number }
  | 'silence'

const ERROR_TYPES = {
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
}

/** Both providers' schema modes take closed objects only, and none of these limits. */
function isStrict(schema): boolean {
  if (['maxLength', 'maxItems', 'minimum', 'maximum', 'default'].some((word) => word in schema)) return false
  if (schema.type === 'array') return isStrict(schema.items)
  if (schema.type !== 'object') return true
  const properties = Object.entries(schema.properties)
  return (
    schema.additionalProperties === false &&
    properties.every(([name, each]) => schema.required.includes(name) && isStrict(each))
  )
}

const PROTOCOLS = {
  anthropic: {
    path: '/v1/messages',
    keyIn: (headers) => headers['x-api-key'],
    schemaIn: (body) => body.output_config?.format?.schema,
    isWellFormed: (headers, body) =>
      headers['anthropic-version'] === '2023-06-01' && body.max_tokens > 0 && body.messages[0].role === 'user',
    textsIn: (body) => [...body.system, ...body.messages.flatMap(({ content }) => content)].map(({ text }) => text),
    error: (type, message) => ({ type: 'error', error: { type, message } }),
    answer: (text, { cutOff, declines }) => ({
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model: MODEL,
      content: [{ type: 'text', text }],
      stop_reason: declines ? 'refusal' : cutOff ? 'max_tokens' : 'end_turn',
      stop_sequence: null,
      usage: { input_tokens: 1, output_tokens: 1 },
    }),
  },
  'openai-compatible': {
    path: '/v1/chat/completions',
    keyIn: (headers) => headers.authorization?.replace(/^Bearer /, ''),
    schemaIn: (body) => body.response_format?.json_schema?.schema,
    isWellFormed: (_headers, body) => body.messages.map(({ role }) => role).join() === 'system,user',
    textsIn: (body) => body.messages.map(({ content }) => content),
    error: (type, message) => ({ error: { message, type, param: null, code: null } }),
    answer: (content, { cutOff, declines }) => ({
      id: 'chatcmpl-1',
      object: 'chat.completion',
      created: 1,
      model: MODEL,
      choices: [
        {
          index: 0,
          message: { role: 'assistant', content },
          finish_reason: declines ? 'content_filter' : cutOff ? 'length' : 'stop',
        },
      ],
      usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
    }),
  },
}

/** A loopback provider. It holds each request to its protocol, then gives the next of `replies`. */
export async function startModelServer(kind: ProviderKind, { hasSchemaMode = true, needsKey = true } = {}) {
  const protocol = PROTOCOLS[kind]
  const replies: Reply[] = []
  const received: { headers: IncomingHttpHeaders; body; texts: string[]; schema; isOpen: boolean }[] = []
  const server = createServer(async (request, response) => {
    const { headers } = request
    const body = (await json(request)) as { model: string }
    const schema = protocol.schemaIn(body)
    const call = { headers, body, texts: protocol.textsIn(body), schema, isOpen: true }
    received.push(call)
    response.on('close', () => (call.isOpen = false))
    const send = (status: number, payload: object) =>
      response.writeHead(status, { 'content-type': 'application/json', location: '/v2' }).end(JSON.stringify(payload))
    const fail = (status: number) =>
      send(status, protocol.error(ERROR_TYPES[status] ?? 'invalid_request_error', `No: ${protocol.keyIn(headers)}`))

    if (request.method !== 'POST' || request.url !== protocol.path || body.model !== MODEL) return fail(404)
    if (needsKey && protocol.keyIn(headers) !== MODEL_KEY) return fail(401)
    if (!protocol.isWellFormed(headers, body) || (schema && !(hasSchemaMode && isStrict(schema)))) return fail(400)
    const reply = replies.shift() ?? 500
    if (reply === 'silence') return
    if (typeof reply === 'number') return fail(reply)
    if ('raw' in reply) return response.writeHead(reply.status ?? 200).end(reply.raw)
    send(200, protocol.answer(typeof reply.says === 'string' ? reply.says : JSON.stringify(reply.says), reply))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const stop = () => {
    server.closeAllConnections()
    server.close()
  }
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, replies, received, stop }
}
