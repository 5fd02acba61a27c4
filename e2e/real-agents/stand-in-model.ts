import { EventEmitter, on, once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

export type Reply = { text: string } | { tool: string; namespace?: string; input: object }

/** One request of an agent to its model, which the test answers. */
export interface Turn {
  /** What has been added to the conversation since the model last spoke. */
  heard: string[]
  /** The whole request, as it was sent. */
  body: string
  reply: (reply: Reply) => void
}

const after = (items, isModels) => items.slice(items.findLastIndex(isModels) + 1)

function textsIn(value): string[] {
  if (typeof value === 'string') return [value]
  if (Array.isArray(value)) return value.flatMap(textsIn)
  const fields = ['text', 'content', 'output', 'error', 'parts', 'functionResponse', 'response']
  return value ? fields.flatMap((field) => textsIn(value[field])) : []
}

/** The streaming forms of the three vendors' APIs. */
const APIS = [
  {
    path: /^\/v1\/messages(\?|$)/,
    latest: ({ messages }) => after(messages, ({ role }) => role === 'assistant'),
    events(reply, id) {
      const usage = { input_tokens: 1, output_tokens: 1 }
      const [block, delta] = reply.tool
        ? [
            { type: 'tool_use', id: `toolu_${id}`, name: reply.tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
          ]
        : [
            { type: 'text', text: '' },
            { type: 'text_delta', text: reply.text },
          ]
      const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'stand-in', content: [], usage }
      return [
        { type: 'message_start', message },
        { type: 'content_block_start', index: 0, content_block: block },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: reply.tool ? 'tool_use' : 'end_turn' }, usage },
        { type: 'message_stop' },
      ]
    },
  },
  {
    path: /^\/v1\/responses$/,
    latest: ({ input }) => after(input, ({ role, type }) => role === 'assistant' || type === 'function_call'),
    events({ tool: name, namespace, input, text }, id) {
      const item = name
        ? { type: 'function_call', call_id: `call_${id}`, namespace, name, arguments: JSON.stringify(input) }
        : { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text }] }
      return [
        { type: 'response.created', response: { id: `resp_${id}` } },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id: `resp_${id}` } },
      ]
    },
  },
  {
    path: /:streamGenerateContent/,
    latest: ({ contents }) => after(contents, ({ role }) => role === 'model'),
    events({ tool: name, input: args, text }) {
      const parts = [name ? { functionCall: { name, args } } : { text }]
      return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }]
    },
  },
]

export type Model = Awaited<ReturnType<typeof startModel>>

/** A model whose every answer the test gives. It is also the agents' proxy, and forwards nothing. */
export async function startModel() {
  const emitter = new EventEmitter()
  const turns = on(emitter, 'turn')
  let count = 0
  const server = http.createServer(async (request, response) => {
    const body = await text(request)
    const api = APIS.find(({ path }) => path.test(request.url!))
    if (!api) return void response.writeHead(404).end()
    const sent = JSON.parse(body)
    function reply(answer: Reply) {
      const events = api!.events(answer, ++count)
      const lines = events.map(
        (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
      )
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(lines.join(''))
    }
    // A request with no tools is on the side, such as for a session's title.
    if (sent.tools?.length) emitter.emit('turn', { heard: textsIn(api.latest(sent)), body, reply })
    else reply({ text: 'Nothing to add.' })
  })
  server.on('connect', (_, socket) => socket.destroy())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    next: async (): Promise<Turn> => (await turns.next()).value[0],
    stop: () => server.close().closeAllConnections(),
  }
}
