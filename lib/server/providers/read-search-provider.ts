import { z } from 'zod'
import { environment } from '@/lib/server/core/environment'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { webProviderOf } from './web-search'

export const readSearchProvider = workspaceOperation({
  name: 'readSearchProvider',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: () => Promise.resolve({ isSet: webProviderOf(environment()) !== null }),
})
