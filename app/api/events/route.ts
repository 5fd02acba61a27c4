import { call, callWith, refusalResponse } from '@/app/_server/call'
import { readNamed } from '@/app/api/read/reads'
import { environment } from '@/lib/server/environment'
import { eventStream } from '@/lib/server/live/event-stream'

export async function GET(request: Request): Promise<Response> {
  const input = { workspace: new URL(request.url).searchParams.get('workspace') ?? '' }
  const access = await call(readNamed('workspace'), input)
  if (!access.ok) return refusalResponse(access.refusal)

  async function stillAllowed(): Promise<boolean> {
    const again = await callWith(request.headers, readNamed('workspace'), input)
    // A database that is down has revoked nothing.
    return again.ok || again.refusal.code === 'unavailable' || again.refusal.code === 'internal'
  }
  return new Response(eventStream(environment().databaseUrl, access.value.id, stillAllowed), {
    headers: {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-cache, no-transform',
      'X-Accel-Buffering': 'no',
    },
  })
}
