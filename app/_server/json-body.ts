import { Refused, type Result } from '@/lib/engine/refusal'
import { bodyOf } from '@/lib/server/api/read-request'

/** A JSON object of bounded size, since Next limits no route's body. No other site can send this content type. */
export async function jsonBody(request: Request): Promise<Result<object>> {
  if (request.headers.get('content-type')?.split(';')[0] === 'application/json') {
    try {
      return { ok: true, value: await bodyOf(request) }
    } catch (error) {
      if (error instanceof Refused) return { ok: false, refusal: error.refusal }
    }
  }
  return { ok: false, refusal: { code: 'invalid', message: 'Send a JSON object.' } }
}
