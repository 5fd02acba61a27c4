import { headers } from 'next/headers'
import { Refused, type Refusal, type RefusalCode, type Result } from '@/lib/engine/refusal'
import { callerOf } from '@/lib/server/auth/caller'
import { database } from '@/lib/server/database/client'
import { log } from '@/lib/server/log'
import type { Operation } from '@/lib/server/operations/operation'

const HTTP_STATUS: Record<RefusalCode, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  stale: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
}

/** Performs an operation as whoever sent this request. Next hides thrown errors, so refusals come back as values. */
export async function call<Input, Output>(operation: Operation<Input, Output>, input: Input): Promise<Result<Output>> {
  return callWith(await headers(), operation, input)
}

export async function callWith<Input, Output>(
  requestHeaders: Headers,
  operation: Operation<Input, Output>,
  input: Input,
): Promise<Result<Output>> {
  try {
    return {
      ok: true,
      value: await operation.perform({ db: database(), caller: await callerOf(requestHeaders) }, input),
    }
  } catch (error) {
    if (error instanceof Refused) return { ok: false, refusal: error.refusal }
    log.error({ err: error, operation: operation.name }, 'An operation failed')
    return { ok: false, refusal: await explainFailure() }
  }
}

async function explainFailure(): Promise<Refusal> {
  try {
    await database().$queryRaw`SELECT 1`
    return { code: 'internal', message: 'Something went wrong on the server. Try again; its log has the details.' }
  } catch {
    return {
      code: 'unavailable',
      message: 'Groundplan cannot reach its database. Try again in a moment, or tell whoever runs it.',
    }
  }
}

export function refusalResponse(refusal: Refusal): Response {
  return Response.json({ refusal }, { status: HTTP_STATUS[refusal.code] })
}
