import type { IncomingHttpHeaders } from 'node:http'
import type { Forge, Habits } from './forge'

export interface Call {
  forge: Forge
  /** The repository's page. */
  page: string
  url: URL
  body: Record<string, string>
  /** What the route's pattern captured. */
  parts: string[]
}

export interface Answer {
  status?: number
  headers?: Record<string, string>
  body: unknown
}

/** One host's API, as its published description has it. */
export interface Face extends Habits {
  project: string
  root: string
  issuePage: string
  tokenIn: (headers: IncomingHttpHeaders) => string | undefined
  refusals: Record<'token' | 'permission' | 'missing', object>
  routes: [RegExp, (call: Call) => Answer | Promise<Answer>][]
}

/** Far fewer than are asked for, so that every list has pages. */
const PAGE_SIZE = 2

export function pageOf({ url }: Call, items: unknown[], wrap = (page: unknown[]): unknown => page): Answer {
  const page = Number(url.searchParams.get('page') ?? 1)
  const next = new URL(url)
  next.searchParams.set('page', String(page + 1))
  const headers: Record<string, string> = page * PAGE_SIZE < items.length ? { link: `<${next.href}>; rel="next"` } : {}
  return { headers, body: wrap(items.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)) }
}

export const latestFirst = ({ pulls }: Forge) => pulls.toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt))
