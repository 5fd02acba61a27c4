import { realpath } from 'node:fs/promises'
import { isAbsolute } from 'node:path'
import { z } from 'zod'
import type { BoardClient } from '@/lib/cli/board-client'
import { refuse } from '@/lib/engine/refusal'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import { runGit } from '@/lib/repo/git/run-git'
import { listRemoteUrls } from '@/lib/repo/git/work-tree'
import { listOf } from '@/lib/text/wording'

const repositorySchema = z.object({
  id: z.string(),
  name: z.string(),
  location: z.string(),
  branch: z.string().nullable(),
  commit: z.string().nullable(),
  signOff: z.string(),
  // A board of an earlier release has none.
  signOffRules: z.array(z.object({ paths: z.array(z.string()) })).default([]),
})
export type BoardRepository = z.output<typeof repositorySchema>

const pageSchema = z.object({ items: z.array(repositorySchema), nextCursor: z.string().nullable() })

async function listAll(call: BoardClient, cursor?: string): Promise<BoardRepository[]> {
  const query = new URLSearchParams({ limit: '200', ...(cursor && { cursor }) })
  const { items, nextCursor } = await call(`/repositories?${query.toString()}`, pageSchema)
  return nextCursor === null ? items : [...items, ...(await listAll(call, nextCursor))]
}

/** The same for a repository's https and ssh addresses. */
async function placeOf(location: string): Promise<string> {
  const place = isAbsolute(location)
    ? await realpath(location).catch(() => location)
    : location.toLowerCase().replace(/^(?:[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?|(?:[^/@]*@)?([^/:]+):)\/?/, '$1$2/')
  return place.replace(/\/?(?:\.git)?\/*$/, '')
}

async function filtered<Item>(items: Item[], test: (item: Item) => Promise<unknown>): Promise<Item[]> {
  const kept: Item[] = []
  for (const item of items) if (await test(item)) kept.push(item)
  return kept
}

/**
 * The board's repository that a work tree is a clone of, or null. It is never guessed, since one person's hook runs in
 * every project that they work on, and the others' plans are none of this team's business.
 */
export async function findRepository(call: BoardClient, root: string, named?: string): Promise<BoardRepository | null> {
  const all = await listAll(call)
  if (named !== undefined) {
    const found = all.find(({ id, name }) => named === id || named === name)
    return found ?? refuse('invalid', `The board has no repository “${named}”. Correct the hook’s --repository.`)
  }
  const places = await Promise.all([root, ...(await listRemoteUrls(root))].map(placeOf))
  const byPlace = await filtered(all, async ({ location }) => places.includes(await placeOf(location)))
  // A fork, or a host under an ssh alias, has another address but the same commits.
  const same =
    byPlace.length > 0 ? byPlace : await filtered(all, async ({ commit }) => commit && findCommit(root, commit))
  if (same.length < 2) return same[0] ?? null
  const current = (await runGit({ gitDir: root, args: ['branch', '--show-current'] })).toString().trim()
  const [found, another] = same.filter(({ branch }) => branch === current)
  if (found && !another) return found
  const names = listOf(same.map(({ name }) => `“${name}”`))
  refuse('invalid', `The board has this repository as ${names}. Give the hook one of them with --repository.`)
}
