import { keepPreviousData, useQuery, useQueryClient, type QueryKey } from '@tanstack/react-query'
import { useMemo } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { readKey } from '@/lib/client/read-key'
import { fetchRead } from '@/lib/client/use-read'
import { isBlank, LIMITS } from '@/lib/engine/limits'
import { targetOf } from '@/lib/engine/target/target'
import { PATHS_A_LOOK_UP, type PathFact } from '@/lib/engine/units/infer-intent'

export type PathFacts = ReadonlyMap<string, PathFact>

/** A read's input travels in its address, which servers keep to 16 kB with the other headers. */
const ADDRESS_CHARACTERS = 6_000
const LONGEST_WAIT_MS = 3_000
const FRESH_MS = 30_000
const MOST_FOLDERS = 3
const MOST_COMPLETIONS = 8

function inBatches(paths: string[]): string[][] {
  const batches: string[][] = []
  for (const path of paths) {
    const last = batches.at(-1)
    const fits = last && encodeURIComponent(JSON.stringify([...last, path])).length <= ADDRESS_CHARACTERS
    if (fits && last.length < PATHS_A_LOOK_UP) last.push(path)
    else batches.push([path])
  }
  return batches
}

function factsQuery(
  { repositoryId, plan: { targetBranch } }: ReturnType<typeof usePlan>,
  typed: string[],
): { queryKey: QueryKey; queryFn: () => Promise<PathFact[]>; staleTime: number } {
  const paths = [...new Set(typed)].filter((path) => !isBlank(path) && path.length <= LIMITS.lineCharacters).sort()
  const fetchAll = async (): Promise<PathFact[]> =>
    (
      await Promise.all(
        inBatches(paths).map((some) => fetchRead('pathFacts', { repositoryId, targetBranch, paths: some })),
      )
    ).flat()
  return {
    queryKey: readKey('pathFacts', { repositoryId, targetBranch, paths }),
    queryFn: fetchAll,
    staleTime: FRESH_MS,
  }
}

function byPath(facts: PathFact[] = []): PathFacts {
  return new Map(facts.map((fact) => [fact.path, fact]))
}

/** What the repository says of these paths. A path that is missing from the answer has not been looked up yet. */
export function usePathFacts(paths: string[]): PathFacts {
  const { data } = useQuery({
    ...factsQuery(usePlan(), paths),
    enabled: paths.length > 0,
    placeholderData: keepPreviousData,
  })
  return useMemo(() => byPath(data), [data])
}

/** The same on demand. It answers nothing rather than hold an edit up, as when the connection is lost. */
export function useLookUpPaths(): (paths: string[]) => Promise<PathFacts> {
  const client = useQueryClient()
  const context = usePlan()
  return async (paths) => {
    const late = new Promise<undefined>((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))
    const facts = client.query(factsQuery(context, paths)).catch(() => undefined)
    return byPath(await Promise.race([facts, late]))
  }
}

/** The best matches, with the folders among them, so that a new file's path need not be typed whole either. */
export function completionsOf(typed: string, matches: string[]): string[] {
  const wanted = typed.trim().toLowerCase()
  const last = wanted.slice(wanted.lastIndexOf('/') + 1)
  const folders = matches.flatMap((path) =>
    [...path.matchAll(/[^/]+\//g)].flatMap(({ 0: name, index }) => {
      const folder = path.slice(0, index + name.length)
      const fits =
        name.toLowerCase().startsWith(last) &&
        folder
          .toLowerCase()
          .slice(0, index + last.length)
          .endsWith(wanted)
      return fits ? folder : []
    }),
  )
  const named = matches.filter((path) => last !== '' && path.toLowerCase().split('/').at(-1)?.startsWith(last))
  const [first, rest] = [named.slice(0, MOST_COMPLETIONS - MOST_FOLDERS), [...new Set(folders)].slice(0, MOST_FOLDERS)]
  return [...new Set([...first, ...rest, ...matches])].slice(0, MOST_COMPLETIONS)
}

export function useCompletePath(): (typed: string) => Promise<string[]> {
  const client = useQueryClient()
  const { repositoryId, plan } = usePlan()
  return async (typed) => {
    const input = { repositoryId, typed, ...targetOf(plan) }
    const queryFn = (): Promise<string[]> => fetchRead('paths', input)
    return completionsOf(typed, await client.query({ queryKey: readKey('paths', input), queryFn }).catch(() => []))
  }
}
