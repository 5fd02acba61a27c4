import { database } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { answerScrape } from '@/lib/server/monitoring/answer-scrape'

export function GET(request: Request): Promise<Response> {
  return answerScrape(database(), request, environment().metricsToken)
}
