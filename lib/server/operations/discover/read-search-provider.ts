import { z } from 'zod'
import { environment } from '@/lib/server/environment'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { webProviderOf } from '@/lib/server/providers/web-search'

export const readSearchProvider = workspaceOperation({
  name: 'readSearchProvider',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: () => Promise.resolve({ isSet: webProviderOf(environment()) !== null }),
})
