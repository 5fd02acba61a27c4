import { headers } from 'next/headers'
import type { Refusal, Result } from '@/lib/engine/refusal'
import { callerOf } from '@/lib/server/auth/session'
import { database } from '@/lib/server/database/client'
import { HTTP_STATUS, refusalFor } from '@/lib/server/operations/failure'
import type { Operation } from '@/lib/server/operations/operation'

/** The server action that calls an operation. */
export type Action<Of> =
  Of extends Operation<infer Input, infer Output> ? (input: Input) => Promise<Result<Output>> : never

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
    return { ok: false, refusal: await refusalFor(error, database(), operation.name) }
  }
}

export function refusalResponse(refusal: Refusal): Response {
  return Response.json({ refusal }, { status: HTTP_STATUS[refusal.code] })
}
