import { headers } from 'next/headers'
import type { Refusal, Result } from '@/lib/engine/refusal'
import { callerOf } from '@/lib/server/auth/session'
import { database } from '@/lib/server/core/database/client'
import { HTTP_STATUS, refusalFor } from '@/lib/server/core/failure'
import type { Operation } from '@/lib/server/core/operation'

/** The server action that calls an operation. `authorId` is for a change that waited, and is only theirs to make. */
export type Action<Of> =
  Of extends Operation<infer Input, infer Output> ? (input: Input, authorId?: string) => Promise<Result<Output>> : never

/** Performs an operation as whoever sent this request. Next hides thrown errors, so refusals come back as values. */
export async function call<Input, Output>(
  operation: Operation<Input, Output>,
  input: Input,
  authorId?: string,
): Promise<Result<Output>> {
  return callWith(await headers(), operation, input, authorId)
}

export async function callWith<Input, Output>(
  requestHeaders: Headers,
  operation: Operation<Input, Output>,
  input: Input,
  authorId?: string,
): Promise<Result<Output>> {
  try {
    const signedIn = await callerOf(requestHeaders)
    const caller = authorId === undefined || signedIn?.id === authorId ? signedIn : null
    return { ok: true, value: await operation.perform({ db: database(), caller }, input) }
  } catch (error) {
    return { ok: false, refusal: await refusalFor(error, database(), operation.name) }
  }
}

export function refusalResponse(refusal: Refusal): Response {
  return Response.json({ refusal }, { status: HTTP_STATUS[refusal.code] })
}
