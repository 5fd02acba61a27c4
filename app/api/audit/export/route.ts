import { call, refusalResponse } from '@/app/_server/call'
import { callerOf } from '@/lib/server/auth/session'
import { database } from '@/lib/server/core/database/client'
import { exportAuditLog } from '@/lib/server/audit-log/read-audit-log'

type Query = Parameters<typeof exportAuditLog.perform>[1]

const CONTENT_TYPES = { csv: 'text/csv; charset=utf-8', json: 'application/json' }

export async function GET(request: Request): Promise<Response> {
  // The operation validates its own input.
  const query = { ...Object.fromEntries(new URL(request.url).searchParams), before: undefined } as Query
  const first = await call(exportAuditLog, query)
  if (!first.ok) return refusalResponse(first.refusal)

  const caller = await callerOf(request.headers)
  const encoder = new TextEncoder()
  let part = first.value
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      controller.enqueue(encoder.encode(part.text))
      if (part.next === null) controller.close()
      else part = await exportAuditLog.perform({ db: database(), caller }, { ...query, before: part.next })
    },
  })
  const day = new Date().toISOString().slice(0, 10)
  return new Response(body, {
    headers: {
      'Content-Type': CONTENT_TYPES[query.format],
      'Content-Disposition': `attachment; filename="${query.workspace}-audit-${day}.${query.format}"`,
      'Cache-Control': 'no-store',
    },
  })
}
