import { dehydrate, HydrationBoundary, QueryClient } from '@tanstack/react-query'
import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { readNamed, type ReadInput, type ReadName, type ReadOutput } from '@/app/api/read/reads'
import { REQUESTED_PATH_HEADER, signInReturningTo } from '@/components/accounts/return-path'
import { readKey } from '@/lib/client/read-key'
import { call } from './call'

/** The sign-in page, set to come back to the page that this request asked for. */
export async function signInPath(): Promise<string> {
  return signInReturningTo((await headers()).get(REQUESTED_PATH_HEADER) ?? '/')
}

interface Loaded<Data> {
  key: readonly unknown[]
  data: Data
}

/** A read for a page. A refusal becomes the sign-in, not-found or error page. */
export async function load<Name extends ReadName>(
  name: Name,
  input: ReadInput<Name>,
): Promise<Loaded<ReadOutput<Name>>> {
  const result = await call(readNamed(name), input)
  if (result.ok) return { key: readKey(name, input), data: result.value }
  const { code, message } = result.refusal
  if (code === 'unauthenticated') redirect(await signInPath())
  if (code === 'not_found' || code === 'forbidden' || code === 'invalid') notFound()
  throw new Error(message)
}

/**
 * Hands loaded reads to the browser's query cache. They arrive already stale and are fetched once more, because a live
 * message that came while the page was on its way found no query to refresh.
 */
export function Hydrated({ reads, children }: { reads: Loaded<unknown>[]; children: ReactNode }): ReactNode {
  const client = new QueryClient()
  for (const { key, data } of reads) client.setQueryData(key, data, { updatedAt: 1 })
  return <HydrationBoundary state={dehydrate(client)}>{children}</HydrationBoundary>
}
