import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { SIGN_OFF_RULES } from '@/lib/engine/reviews/review'
import { endpoint, type ApiCall } from '@/lib/server/api/endpoint'
import { pageOf, pagingFields } from '@/lib/server/api/paging'
import { waitField, waitFor } from '@/lib/server/api/plan-calls'
import { named, pageShape, texts, time } from '@/lib/server/api/shapes'
import { notFound } from '@/lib/server/core/authorize'
import { listRepositories } from '@/lib/server/repositories/browse'
import { fetchRepository } from '@/lib/server/repositories/fetch'
import { UNDER_WAY } from '@/lib/server/repositories/request-sync'

const repositoryShape = named(
  'Repository',
  z.object({
    id: z.string(),
    name: z.string(),
    location: z.string().describe('Its address, or its path on the server.'),
    branch: z.string().nullable(),
    commit: z.string().nullable(),
    signOff: z.enum(SIGN_OFF_RULES).describe('When its plans need a sign-off: never, always, or from this risk up.'),
    signOffRules: z
      .array(
        z.object({
          paths: texts.describe('Patterns as in CODEOWNERS. A leading ! makes an exception.'),
          members: texts,
        }),
      )
      .describe('A plan that changes such a path also needs the sign-off of one of these members.'),
    fetching: z.boolean(),
    fetchedAt: time.nullable(),
    failure: z.string().nullable().describe('Why the last fetch failed.'),
  }),
)

async function repositoriesOf(call: ApiCall): Promise<z.output<typeof repositoryShape>[]> {
  const all = await listRepositories.perform(call, { workspace: call.workspace })
  return all.map(({ id, name, location, branch, headCommit, gatePolicy, status, fetchedAt, error }) => ({
    id,
    name,
    location,
    branch,
    commit: headCommit,
    signOff: gatePolicy.signOff ?? 'never',
    signOffRules: (gatePolicy.pathRules ?? []).map(({ paths, members }) => ({
      paths,
      members: members.map((member) => member.name),
    })),
    fetching: UNDER_WAY.includes(status),
    fetchedAt,
    failure: error,
  }))
}

export const repositoryField = z.string().max(200).describe('A repository’s id or name.').optional()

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
    output: pageShape('RepositoryPage', repositoryShape),
    run: async (call, paging) => pageOf(await repositoriesOf(call), ({ id }) => id, paging),
  }),
  endpoint({
    name: 'fetch_repository',
    method: 'POST',
    path: '/repositories/{repository}/fetch',
    scope: 'plan',
    effects: { repeatable: true },
    description: 'Fetches a repository’s new commits, so that gates and tasks see what you have pushed.',
    fields: { repository: repositoryField.unwrap(), wait: waitField.describe('Seconds to wait for the fetch.') },
    output: repositoryShape,
    async run(call, { repository, wait = call.defaultWait }) {
      const repositoryId = await repositoryIdOf(call, repository)
      await fetchRepository.perform(call, { repositoryId })
      return waitFor(
        call,
        wait,
        async () => (await repositoriesOf(call)).find(({ id }) => id === repositoryId) ?? notFound(),
        ({ fetching }) => !fetching,
      )
    },
  }),
]
