import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { endpoint, type ApiCall } from '@/lib/server/api/endpoint'
import { pageOf, pagingFields } from '@/lib/server/api/paging'
import { repositoriesShape } from '@/lib/server/api/shapes'
import { listRepositories } from '@/lib/server/repositories/browse'

export const repositoryField = z.string().max(200).optional().describe('A repository’s id or name.')

/** A workspace with one repository needs no name for it. */
export async function repositoryIdOf(call: ApiCall, wanted: string | undefined): Promise<string> {
  const all = await listRepositories.perform(call, { workspace: call.workspace })
  const [found, another] = all.filter(({ id, name }) => wanted === undefined || wanted === id || wanted === name)
  if (found && !another) return found.id
  if (all.length === 0) refuse('conflict', 'This workspace has no repository. Ask an admin to connect one.')
  const choices = all.map(({ id, name }) => `${name} (${id})`).join(', ')
  refuse('invalid', `Name one of the workspace’s repositories: ${choices}.`, { field: 'repository' })
}

export const repositoryEndpoints = [
  endpoint({
    name: 'list_repositories',
    method: 'GET',
    path: '/repositories',
    scope: 'read',
    description: 'Lists the repositories that plans can be made against, each with the commit that gates check.',
    fields: pagingFields,
    output: repositoriesShape,
    async run(call, paging) {
      const all = await listRepositories.perform(call, { workspace: call.workspace })
      const shown = all.map(({ id, name, branch, headCommit }) => ({ id, name, branch, commit: headCommit }))
      return pageOf(shown, ({ id }) => id, paging)
    },
  }),
]
