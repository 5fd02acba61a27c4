import { z } from 'zod'
import { LIMITS, requiredText } from '@/lib/engine/limits'
import { endpoint } from '@/lib/server/api/endpoint'
import { waitForWorker } from '@/lib/server/api/plan-calls'
import { codeSearchShape, presentFound } from '@/lib/server/api/present-evidence'
import { planUrl } from '@/lib/server/api/present-plan'
import { named, planStatusSchema } from '@/lib/server/api/shapes'
import { readTextCheck, startTextCheck } from '@/lib/server/checks/text-check'
import { searchPlans } from '@/lib/server/search/search-plans'
import { repositoryField, repositoryIdOf } from './repositories'

const foundPlan = z.object({
  id: z.string(),
  title: z.string(),
  status: planStatusSchema,
  url: z.string(),
  match: z.string().nullable().describe('The passage that matched, unless the title did.'),
})

export const searchEndpoints = [
  endpoint({
    name: 'search_plans',
    method: 'GET',
    path: '/search/plans',
    scope: 'read',
    description:
      'Finds the few plans, of any status, that best match some words or a path. Look for one before you create another.',
    fields: { text: requiredText('A search', LIMITS.titleCharacters) },
    output: named('PlanSearch', z.object({ plans: z.array(foundPlan) })),
    async run(call, { text }) {
      const { workspace } = call
      const found = await searchPlans.perform(call, { workspace, search: text })
      return {
        plans: found.map(({ key, title, status, match }) => ({
          id: key,
          title,
          status,
          url: planUrl(workspace, key),
          match: match && `${match.label}: ${match.snippet.map((part) => part.text).join('')}`,
        })),
      }
    },
  }),
  endpoint({
    name: 'search_code',
    method: 'GET',
    path: '/search/code',
    scope: 'read',
    description:
      'Finds the files that a change would touch, and its precedents: the past commits most like it. It needs no plan.',
    fields: {
      text: requiredText('The text to check', 2 * LIMITS.lineCharacters).describe('The change, in plain words.'),
      repository: repositoryField.describe('Its id or name. Not needed where the workspace has only one.'),
    },
    output: codeSearchShape,
    async run(call, { text, repository }) {
      const { id } = await startTextCheck.perform(call, { repositoryId: await repositoryIdOf(call, repository), text })
      const check = { workspace: call.workspace, checkId: id }
      return presentFound(await waitForWorker(call, async () => (await readTextCheck.perform(call, check)).evidence))
    },
  }),
]
