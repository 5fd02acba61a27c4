import type { z } from 'zod'
import { serviceFetch } from '@/lib/server/core/outbound/routed-fetch'

export interface Question<Answer> {
  /** As people know the provider. */
  name: string
  url: URL
  headers?: Record<string, string>
  answer: z.ZodType<Answer>
  /** What a status means for this provider, with the next step. */
  refusals: Record<number, string>
  timeoutMs: number
}

/** `fetch` refuses an address that holds credentials, so they move to a header. */
function withoutCredentials(given: URL): { url: URL; headers: Record<string, string> } {
  const url = new URL(given)
  if (url.username === '') return { url, headers: {} }
  const pair = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`
  url.username = url.password = ''
  return { url, headers: { Authorization: `Basic ${Buffer.from(pair).toString('base64')}` } }
}

function describeStatus(name: string, status: number): string {
  if (status === 429) return `${name} is limiting requests. Wait a little, then run the check again.`
  if (status >= 300 && status < 400) return `${name} redirected the request. Set the address that it redirects to.`
  return `${name} answered with status ${status}. Run the check again later.`
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return null
  }
}

/** GETs JSON. Every failure is an error whose message is fit to show, and holds neither address nor key. */
export async function askProvider<Answer>(question: Question<Answer>): Promise<Answer> {
  const { name, timeoutMs } = question
  const signal = AbortSignal.timeout(Math.ceil(timeoutMs))
  let status: number, text: string
  try {
    const { url, headers } = withoutCredentials(question.url)
    // A redirect would carry the key to another host.
    const response = await serviceFetch(url, {
      headers: { Accept: 'application/json', ...headers, ...question.headers },
      redirect: 'manual',
      signal,
    })
    status = response.status
    text = await response.text()
  } catch (cause) {
    const message = signal.aborted
      ? `${name} did not answer in time. Run the check again.`
      : `${name} could not be reached. Check its address and the network, then run the check again.`
    throw new Error(message, { cause })
  }
  if (status !== 200) throw new Error(question.refusals[status] ?? describeStatus(name, status))
  const parsed = question.answer.safeParse(parseJson(text))
  if (!parsed.success) throw new Error(`${name} answered with something other than search results. Check its address.`)
  return parsed.data
}
