import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import type { TokenScope } from '@/lib/engine/tokens/scopes'
import { storable } from '@/lib/server/core/database/storable'
import type { Call } from '@/lib/server/core/operation'
import { renewClaims } from '@/lib/server/tasks/absences'
import type { Bearer } from '@/lib/server/tokens/authenticate'
import { requireScope } from '@/lib/server/tokens/token-rights'

/** One request of a token, over REST or MCP. */
export interface ApiCall extends Bearer, Pick<Call, 'db'> {
  /** The same for every try of a write. */
  idempotencyKey: string
  /** How long to wait for drafts and gates when the request does not say. */
  defaultWait: number
  /** MCP has no idempotency keys, so a repeat looks like a new call. */
  mayBeRepeat?: true
  signal: AbortSignal
}

interface Description {
  /** Its operationId, and its name as a tool. */
  name: string
  method: 'GET' | 'POST' | 'PATCH'
  /** Each `{name}` is a field of the input. The other fields are the query of a GET, or the body. */
  path: string
  scope: TokenScope
  description: string
  /** It makes something, and answers 201. */
  creates?: true
  /** It is of no use to an agent, so it is not a tool. */
  restOnly?: true
  /** What is true of a write. Clients decide by this whether to ask their user first. */
  effects?: {
    /** It replaces or removes what someone wrote. */
    overwrites?: true
    /** The same call again has no further effect. */
    repeatable?: true
    /** What it sends text to, outside Groundplan. */
    reaches?: 'git-host' | 'search-provider'
  }
}

export interface Endpoint extends Description {
  input: z.ZodObject
  output: z.ZodType
  answer: (call: ApiCall, raw: unknown) => Promise<object>
}

export function parseRequest<Schema extends z.ZodType>(schema: Schema, raw: unknown): z.output<Schema> {
  const parsed = schema.safeParse(raw)
  if (parsed.success) return parsed.data
  const [issue] = parsed.error.issues
  const unknown = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []
  const field = [...(issue?.path ?? []), ...unknown].join('.')
  const message = unknown.length > 0 ? 'There is no such field.' : (issue?.message ?? 'That input is not valid.')
  const code = issue?.code === 'too_big' && ['string', 'array'].includes(issue.origin) ? 'too_large' : 'invalid'
  refuse(code, field ? `${field}: ${message}` : message, field ? { field } : {})
}

/** One definition gives the route, its part of the OpenAPI document, and the tool. */
export function endpoint<Fields extends z.ZodRawShape, Output extends z.ZodType<object>>({
  fields,
  run,
  ...description
}: Description & {
  fields: Fields
  output: Output
  run: (call: ApiCall, input: z.output<z.ZodObject<Fields, z.core.$strict>>) => Promise<z.output<Output>>
}): Endpoint {
  const input = z.strictObject(fields)
  return {
    ...description,
    input,
    async answer(call, raw) {
      requireScope(call.scopes, description.scope)
      const given = parseRequest(input, storable(raw ?? {}))
      if ('plan' in given && typeof given.plan === 'string') await renewClaims(call.db, call, given.plan)
      return run(call, given)
    },
  }
}

export function pathFieldsOf({ path }: Endpoint): string[] {
  return path.match(/(?<=\{)\w+/g) ?? []
}
