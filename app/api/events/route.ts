import { call, callWith, refusalResponse } from '@/app/_server/call'
import { jsonBody } from '@/app/_server/json-body'
import { environment } from '@/lib/server/core/environment'
import { eventStream } from '@/lib/server/live/event-stream'
import { checkAccess, reportPresence } from '@/lib/server/live/report-presence'

export async function GET(request: Request): Promise<Response> {
  const query = new URL(request.url).searchParams
  const input = { workspace: query.get('workspace') ?? '' }
  const access = await call(checkAccess, input)
  if (!access.ok) return refusalResponse(access.refusal)

  async function stillAllowed(): Promise<boolean> {
    const again = await callWith(request.headers, checkAccess, input)
    if (again.ok) return true
    // A database that is down has revoked nothing. The stream ends, and the browser comes back.
    if (again.refusal.code === 'unavailable' || again.refusal.code === 'internal')
      throw new Error(again.refusal.message)
    return false
  }
  const following = { ...access.value, planKeys: [...new Set(query.getAll('plan'))] }
  return new Response(eventStream(environment().databaseUrl, following, stillAllowed), {
    headers: {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-cache, no-transform',
      'X-Accel-Buffering': 'no',
    },
  })
}

/** A route, since an action would queue with edits and could not outlive its page. */
export async function POST(request: Request): Promise<Response> {
  const body = await jsonBody(request)
  if (!body.ok) return refusalResponse(body.refusal)
  // The operation validates its own input.
  const result = await call(reportPresence, body.value as Parameters<typeof reportPresence.perform>[1])
  return result.ok ? new Response(null, { status: 204 }) : refusalResponse(result.refusal)
}
