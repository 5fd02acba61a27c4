import { useQuery, useSuspenseQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query'
import type { ReadInput, ReadName, ReadOutput } from '@/app/api/read/reads'
import { Refused, type Refusal } from '@/lib/engine/refusal'
import { reachServer } from './reach-server'
import { readKey } from './read-key'

export function fetchRead<Name extends ReadName>(name: Name, input: ReadInput<Name>): Promise<ReadOutput<Name>> {
  return reachServer(async () => {
    const response = await fetch(`/api/read/${name}?input=${encodeURIComponent(JSON.stringify(input))}`)
    const body: unknown = await response.json()
    if (!response.ok) throw new Refused((body as { refusal: Refusal }).refusal)
    return body as ReadOutput<Name>
  })
}

/** A read that the browser fetches itself. `staleTime: 'static'` keeps live messages from fetching it again. */
export function useRead<Name extends ReadName>(
  name: Name,
  input: ReadInput<Name>,
  options: Pick<
    UseQueryOptions<ReadOutput<Name>, Refused>,
    'enabled' | 'placeholderData' | 'refetchInterval' | 'staleTime'
  > = {},
): UseQueryResult<ReadOutput<Name>, Refused> {
  return useQuery({ queryKey: readKey(name, input), queryFn: () => fetchRead(name, input), ...options })
}

/** A read that the page has loaded and hydrated, so that it is there from the first render. */
export function useLoaded<Name extends ReadName>(name: Name, input: ReadInput<Name>): ReadOutput<Name> {
  return useSuspenseQuery({ queryKey: readKey(name, input), queryFn: () => fetchRead(name, input) }).data
}
