import { answerMcp } from '@/lib/server/api/mcp'
import { database } from '@/lib/server/core/database/client'

export function POST(request: Request): Promise<Response> {
  return answerMcp(database(), request)
}
