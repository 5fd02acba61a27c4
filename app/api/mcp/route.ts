import { answerMcp } from '@/lib/server/api/mcp'
import { database } from '@/lib/server/database/client'

export function POST(request: Request): Promise<Response> {
  return answerMcp(database(), request)
}
