import { database } from '@/lib/server/core/database/client'
import { checkHealth } from '@/lib/server/monitoring/health'

export async function GET(): Promise<Response> {
  const health = await checkHealth(database())
  return Response.json(health, { status: health.ready ? 200 : 503, headers: { 'Cache-Control': 'no-store' } })
}
